/**
 * A terrain as one kind of walker finds it. The result is an ordinary grid or link graph, in which barred ground is
 * wall. So every search works on it unchanged, and its heuristic is scaled to its own cheapest step.
 */

import { checkObject, type Graph, shown } from "../graph.ts";
import { Grid } from "../graphs/grid.ts";
import { HexGrid } from "../graphs/hex-grid.ts";
import { LinkGraph } from "../graphs/link-graph.ts";
import { SquareGrid } from "../graphs/square-grid.ts";
import type { Cell } from "./cells.ts";
import type { HexData, SquareData, WaypointData } from "./data.ts";
import { type GroundMap, groundMapOf } from "./ground-map.ts";
import { exitsFrom, namesIn } from "./surfaces.ts";
import type { Terrain } from "./terrain.ts";

/**
 * What a step's cost is multiplied by, for each surface that it may enter and each kind of link that it may follow.
 * Infinity bars the way, and a name that is left out counts as 1. `floor` stands for ground with no surface, and
 * `link` for a waypoint link with no kind.
 */
export type Costs = Readonly<Record<string, number>>;

export const PLAIN_FLOOR = "floor";
export const PLAIN_LINK = "link";

/** Beyond these, sums of steps are lost in a search's rounding. */
const FACTORS = { least: 0.001, most: 1_000_000 } as const;

interface Derived {
  /** Spares each step of a walk the making of a key. */
  readonly byObject: WeakMap<Costs, Graph>;
  readonly byFactors: Map<string, Graph>;
}

const derived = new WeakMap<Terrain, Derived>();

/**
 * The graph to search for a walker with these costs, which must not change afterwards. It is built once per terrain
 * for all equal costs, and is the terrain's own if they name nothing that is there.
 */
export function graphFor(terrain: Terrain, costs: Costs | undefined): Graph {
  if (costs === undefined) return terrain.graph;
  const cache: Derived = derived.get(terrain) ?? { byObject: new WeakMap(), byFactors: new Map() };
  const known = cache.byObject.get(costs);
  if (known) return known;
  checkCosts(costs, "a walker");
  const ground = groundMapOf(terrain);
  const graph = ground ? patchedGraph(ground, costs) : sharedGraph(terrain, costs, cache);
  cache.byObject.set(costs, graph);
  derived.set(terrain, cache);
  return graph;
}

export function checkCosts(costs: Costs, owner: string): void {
  checkObject(costs, `The costs of ${owner}`);
  const { least, most } = FACTORS;
  for (const [name, factor] of Object.entries(costs)) {
    if (factor === Infinity || (typeof factor === "number" && factor >= least && factor <= most)) continue;
    throw new RangeError(
      `The cost of "${name}" to ${owner} must be from ${least} to ${most}, or Infinity to bar it, but is ${shown(factor)}.`,
    );
  }
}

function sharedGraph(terrain: Terrain, costs: Costs, { byFactors }: Derived): Graph {
  const factors = factorsOn(terrain, costs);
  const key = JSON.stringify([...factors].map(([name, factor]) => [name, String(factor)]));
  const graph = byFactors.get(key) ?? build(terrain, factors);
  byFactors.set(key, graph);
  return graph;
}

/** For ground that has changed: the walker's graph of the base, with the same cells changed. */
function patchedGraph(ground: GroundMap, costs: Costs): Graph {
  const { base, terrain } = ground;
  const grid = graphFor(base, costs);
  const factors = new Map(Object.entries(costs));
  const factorOf = ({ surface = PLAIN_FLOOR }: Cell): number => factors.get(surface) ?? 1;
  const changes = [...ground.cells()];
  const isUsual = grid === base.graph && changes.every(([, cell]) => factorOf(cell) === 1);
  if (isUsual || !(grid instanceof Grid) || base.data.shape === "waypoints") return terrain.graph;
  const cells = changes.map(([node, cell]): [number, Cell] => {
    const weight = times(cell.weight ?? 1, factorOf(cell));
    if (cell.ground !== "floor") return [node, cell];
    return [node, weight === Infinity ? { ...cell, ground: "wall" } : { ...cell, weight }];
  });
  const patch = { grid, cells };
  return base.data.shape === "square" ? new SquareGrid(base.data, patch) : new HexGrid(base.data, patch);
}

type Factors = ReadonlyMap<string, number>;

/** Those that can make a difference on this terrain, in an order that does not depend on the costs. */
function factorsOn({ data }: Terrain, costs: Costs): Factors {
  const { surfaces, linkKinds } = namesIn(data);
  const names = [PLAIN_FLOOR, ...surfaces, ...(data.shape === "waypoints" ? [PLAIN_LINK, ...linkKinds] : [])];
  const given = new Map(Object.entries(costs));
  return new Map(
    names.map((name) => [name, given.get(name) ?? 1] as const).filter(([, factor]) => factor !== 1),
  );
}

function build(terrain: Terrain, factors: Factors): Graph {
  const { data } = terrain;
  if (factors.size === 0) return terrain.graph;
  if (data.shape === "waypoints") return linkGraph(terrain, data, factors);
  const grid = cellsFor(data, factors);
  return data.shape === "square" ? new SquareGrid({ ...data, ...grid }) : new HexGrid({ ...data, ...grid });
}

function cellsFor(data: SquareData | HexData, factors: Factors): { cells: string; weights: number[] } {
  const cells = [...data.cells];
  const weights = cells.map((cell, node) => {
    const factor = factors.get(data.surfaces?.[node] ?? PLAIN_FLOOR) ?? 1;
    if (factor < Infinity) return (data.weights?.[node] ?? 1) * factor;
    if (cell === ".") cells[node] = "#";
    return 1;
  });
  return { cells: cells.join(""), weights };
}

function linkGraph(terrain: Terrain, { points }: WaypointData, factors: Factors): Graph {
  const { graph } = terrain;
  const entering = (node: number): number => factors.get(points[node]?.surface ?? PLAIN_FLOOR) ?? 1;
  const places = points.map((_, node) => ({
    position: graph.position(node),
    weight: times(graph.weight(node), entering(node)),
  }));
  const links = points.flatMap((_, from) =>
    exitsFrom(terrain, from).map(({ to, kind = PLAIN_LINK, cost }) => ({
      from,
      to,
      cost: times(cost, entering(to) * (factors.get(kind) ?? 1)),
    })),
  );
  return new LinkGraph(places, links);
}

/** What is barred stays so even where it would be free. */
function times(cost: number, factor: number): number {
  return factor === Infinity ? Infinity : cost * factor;
}
