import type { Graph, Heuristic, Position } from "../graph.ts";
import { Grid } from "../graphs/grid.ts";
import { euclidean, zero } from "../heuristics.ts";
import { ROUNDING } from "./frontier.ts";
import type { PathOptions } from "./path.ts";
import { regionsOf } from "./survey.ts";

/** With more goals than this, guessing the way to each costs more than it saves. */
const MAX_BEACONS = 32;

/** A goal, as the heuristic sees it. */
export interface Beacon {
  readonly position: Position;
  /** How much of the guess is saved by stopping within range, at most. */
  readonly slack: number;
}

/** Where a search may end, and how far off that seems to be. */
export class Goals {
  /** The nodes at which the search may end, less those that are known to be out of reach. */
  readonly ends = new Set<number>();
  /** What the estimate aims at. None means no estimate. */
  readonly beacons: Beacon[] = [];
  private readonly graph: Graph;
  private readonly heuristic: Heuristic;
  private readonly positions: readonly Position[];

  constructor(graph: Graph, heuristic: Heuristic, from: number, to: readonly number[], options: PathOptions) {
    const { within = 0, blocked } = options;
    const regions = regionsOf(graph);
    const canEnd = (node: number): boolean =>
      regions[node] === regions[from] &&
      graph.weight(node) !== Infinity &&
      (node === from || !blocked?.has(node));
    this.graph = graph;
    this.heuristic = heuristic;
    this.positions = to.map((goal) => graph.position(goal));
    for (const goal of to) {
      const position = graph.position(goal);
      const ends = (within > 0 ? around(graph, goal, within) : [goal]).filter(canEnd);
      let slack = 0;
      for (const end of ends) {
        this.ends.add(end);
        slack = Math.max(slack, heuristic(graph.position(end), position));
      }
      if (ends.length > 0) this.beacons.push({ position, slack });
    }
    // A search for the closest node has no end, but should look in the right direction first.
    if (this.ends.size === 0) this.beacons = this.positions.map((position) => ({ position, slack: 0 }));
    if (this.beacons.length > MAX_BEACONS || heuristic === zero) this.beacons = [];
  }

  /** A lower bound on the cost from a node to the nearest end. */
  estimate(node: number): number {
    const { beacons } = this;
    if (beacons.length === 0) return 0;
    const here = this.graph.position(node);
    let least = Infinity;
    for (const { position, slack } of beacons) {
      least = Math.min(least, this.heuristic(here, position) - slack);
    }
    return Math.max(least, 0);
  }

  /** The straight line from a node to the nearest goal, by which a path that falls short is judged. */
  distance(node: number): number {
    const here = this.graph.position(node);
    let least = Infinity;
    for (const position of this.positions) least = Math.min(least, euclidean(here, position));
    return least;
  }
}

function around(graph: Graph, centre: number, range: number): number[] {
  if (graph instanceof Grid) return graph.around(centre, range);
  const position = graph.position(centre);
  const found: number[] = [];
  for (let node = 0; node < graph.size; node++) {
    if (euclidean(graph.position(node), position) <= range + ROUNDING) found.push(node);
  }
  return found;
}
