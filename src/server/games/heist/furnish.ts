/** Makes a heist of bare terrain: a way in, the loot a long walk off, an exit as far again, and guards between. */
import type { Furniture, Placement } from "takeback";
import { bearing, bestSeeker, distance, floorsOf, linksFrom, reachable, type Terrain } from "takeback/space";
import { GUARD_SIGHT } from "./security.ts";

type Random = () => number;

/** Steps from the start to the loot, and from there to the exit: six or seven turns each, with no detours. */
const LEG = { longest: 42, slack: 5, shortest: 5 };
const CREW = 4;
const STEPS_PER_GUARD = 16;
const STEPS_BETWEEN_DOORS = 7;
const BEAT_STEPS = 9;
const TRIES = 30;

export function furnish(terrain: Terrain, random: Random): Furniture {
  const { start, loot, exit } = bestJob(terrain, random);
  const { graph } = terrain;
  const way = [...bestSeeker.seek(graph, start, loot).nodes, ...bestSeeker.seek(graph, loot, exit).nodes];
  const crew = [...reachable(graph, start, CREW).keys()].filter((node) => node !== exit).slice(0, CREW);
  const taken = new Set([...crew, loot, exit, ...linksFrom(graph, exit).keys()]);
  const doors = doorways(terrain, way, taken);
  const beats = patrolBeats(terrain, way, crew, new Set([...taken, ...doors]), random);

  const guards = beats.map(([at = 0, next = 0], index): Placement => {
    return { kind: "guard", at, facing: bearing(graph, at, next), route: `beat${index + 1}` };
  });
  return {
    placements: [
      ...crew.map((at) => ({ kind: "thief", at })),
      ...doors.map((at) => ({ kind: "door", at })),
      { kind: "loot", at: loot },
      { kind: "exit", at: exit },
      ...guards,
    ],
    routes: Object.fromEntries(
      beats.map((beat, index) => [
        `beat${index + 1}`,
        { waypoints: [beat[0], beat.at(-1)].map((at = 0) => ({ at, wait: 2 })) },
      ]),
    ),
  };
}

interface Job {
  readonly start: number;
  readonly loot: number;
  readonly exit: number;
  /** The shorter of its two legs. */
  readonly steps: number;
}

/** Tries random starts until one has room for a full job. On a small map, the roomiest will do. */
function bestJob(terrain: Terrain, random: Random): Job {
  const floor = floorsOf(terrain);
  let best: Job | undefined;
  for (
    let tries = 0;
    tries < TRIES && floor.length > 0 && (best?.steps ?? 0) < LEG.longest - LEG.slack;
    tries++
  ) {
    const job = jobFrom(terrain, pick(floor, random), random);
    if (job && job.steps > (best?.steps ?? 0)) best = job;
  }
  if (best && best.steps >= LEG.shortest) return best;
  throw new Error(`A heist needs a walk of at least ${LEG.shortest} steps, and room for a crew at its exit.`);
}

function jobFrom({ graph }: Terrain, start: number, random: Random): Job | undefined {
  const fromStart = reachable(graph, start, LEG.longest);
  const loot = pick(farthest(fromStart), random);
  const fromLoot = reachable(graph, loot, LEG.longest);
  // The whole crew must fit on and next to the exit.
  const roomy = new Map([...fromLoot].filter(([node]) => linksFrom(graph, node).size >= CREW - 1));
  if (roomy.size === 0) return undefined;
  const exits = farthest(roomy);
  const elsewhere = exits.filter((node) => (fromStart.get(node) ?? Infinity) > LEG.longest / 3);
  const exit = pick(elsewhere.length > 0 ? elsewhere : exits, random);
  return { start, loot, exit, steps: Math.min(fromStart.get(loot) ?? 0, fromLoot.get(exit) ?? 0) };
}

function farthest(distances: ReadonlyMap<number, number>): number[] {
  const most = Math.max(...distances.values());
  const least = most - Math.min(LEG.slack, most / 8);
  return [...distances].flatMap(([node, steps]) => (steps >= least ? [node] : []));
}

/** Gaps in walls along the way: nodes with two neighbours, in a straight line. */
function doorways({ graph }: Terrain, way: readonly number[], taken: ReadonlySet<number>): number[] {
  const doors = new Set<number>();
  let lastStep = -Infinity;
  for (const [step, node] of way.entries()) {
    const [before = node, after = node, ...more] = linksFrom(graph, node).keys();
    const isGap = more.length === 0 && bearing(graph, before, node) === bearing(graph, node, after);
    const crowded = taken.has(node) || doors.has(before) || doors.has(after);
    if (!isGap || crowded || step - lastStep < STEPS_BETWEEN_DOORS) continue;
    doors.add(node);
    lastStep = step;
  }
  return [...doors];
}

/** Walks that come near the way, meet no other, and from which the crew cannot be seen at the start. */
function patrolBeats(
  { graph }: Terrain,
  way: readonly number[],
  crew: readonly number[],
  taken: Set<number>,
  random: Random,
): number[][] {
  const overlooksCrew = (node: number): boolean =>
    crew.some((thief) => distance(graph, thief, node) <= GUARD_SIGHT + 1);
  const wanted = Math.ceil(way.length / STEPS_PER_GUARD);
  const beats: number[][] = [];
  for (let guard = 0; guard < wanted; guard++) {
    const anchor = way[Math.floor(((guard + 1) * way.length) / (wanted + 1))] ?? 0;
    const nearby = [...reachable(graph, anchor, BEAT_STEPS).keys()];
    for (let tries = 0; tries < TRIES; tries++) {
      const from = pick(nearby, random);
      const to = pick(farthest(reachable(graph, from, BEAT_STEPS)), random);
      const beat = bestSeeker.seek(graph, from, to).nodes;
      if (beat.length < 2 || beat.some((node) => taken.has(node) || overlooksCrew(node))) continue;
      for (const node of beat) taken.add(node);
      beats.push(beat);
      break;
    }
  }
  return beats;
}

function pick(nodes: ArrayLike<number>, random: Random): number {
  return nodes[Math.floor(random() * nodes.length)] ?? 0;
}
