/** Makes a battlefield of bare terrain: a beacon, two squads as far from it as each other, and cover between. */
import type { Furniture, Placement } from "takeback";
import { bearing, distance, floorsOf, type Graph, linksFrom, reachable, type Terrain } from "takeback/space";
import { barricade, beacon, camp, UNITS } from "./kinds.ts";

type Random = () => number;

/** The cost of the march to the beacon: a turn and a half, as on the game's own levels. */
const MARCH = { longest: 8, shortest: 3 };
const SQUAD = [...UNITS, camp];
const NODES_PER_BARRICADE = 14;
const TRIES = 30;

interface Field {
  readonly middle: number;
  readonly bases: readonly [number, number];
  /** How far apart the bases are. */
  readonly gap: number;
}

export function furnish(terrain: Terrain, random: Random): Furniture {
  const { graph } = terrain;
  const { middle, bases } = bestField(terrain, random);
  const taken = new Set([middle, ...linksFrom(graph, middle).keys()]);
  const squads = ["blue", "red"].flatMap((side, index) => {
    const room = [...reachable(graph, bases[index] ?? middle, MARCH.longest).keys()].filter(
      (node) => !taken.has(node),
    );
    return SQUAD.map(({ name }, rank): Placement => {
      const at = room[rank];
      if (at === undefined) throw new Error("A skirmish needs room for two squads.");
      taken.add(at);
      return { kind: name, at, side, facing: bearing(graph, at, middle) };
    });
  });
  const cover = coverFor(graph, middle, taken, random).map((at) => ({ kind: barricade.name, at }));
  return { placements: [...squads, { kind: beacon.name, at: middle }, ...cover], routes: {} };
}

/** Of some random places for the beacon, the one that lets the squads start furthest apart. */
function bestField(terrain: Terrain, random: Random): Field {
  const { graph } = terrain;
  const floor = floorsOf(terrain);
  const fields = Array.from({ length: TRIES }, () => floor[Math.floor(random() * floor.length)])
    .flatMap((middle) => (middle === undefined ? [] : fieldsAround(graph, middle, random)))
    .sort((a, b) => b.gap - a.gap);
  if (fields[0]) return fields[0];
  throw new Error(`A skirmish needs two walks of at least ${MARCH.shortest} steps to one place.`);
}

function fieldsAround(graph: Graph, middle: number, random: Random): Field[] {
  const costs = [...reachable(graph, middle, MARCH.longest)];
  const fields: Field[] = [];
  for (let march = MARCH.shortest; march <= MARCH.longest; march++) {
    const ring = costs.flatMap(([node, cost]) => (Math.ceil(cost) === march ? [node] : []));
    const first = ring[Math.floor(random() * ring.length)];
    if (first === undefined) continue;
    const [second = first] = ring.sort((a, b) => distance(graph, first, b) - distance(graph, first, a));
    const gap = distance(graph, first, second);
    if (gap > MARCH.shortest) fields.push({ middle, bases: [first, second], gap });
  }
  return fields;
}

/** Each stands alone with open floor for two steps all round, so that none can close a way. */
function coverFor(graph: Graph, middle: number, taken: Set<number>, random: Random): number[] {
  const nodes = [...reachable(graph, middle, MARCH.longest - 1).keys()];
  const isOpen = (node: number): boolean => linksFrom(graph, node).size === graph.maxDegree;
  const cover: number[] = [];
  for (let tries = 0; tries < nodes.length && cover.length * NODES_PER_BARRICADE < nodes.length; tries++) {
    const at = nodes[Math.floor(random() * nodes.length)] ?? middle;
    const near = [at, ...linksFrom(graph, at).keys()];
    if (near.some((node) => taken.has(node) || !isOpen(node))) continue;
    for (const node of near) taken.add(node);
    cover.push(at);
  }
  return cover;
}
