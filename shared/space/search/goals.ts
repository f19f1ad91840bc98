import { checkAmount, type Graph, type Heuristic, type Position, tableOf } from "../graph.ts";
import { Grid, isPatched } from "../graphs/grid.ts";
import { LinkGraph } from "../graphs/link-graph.ts";
import { zero } from "../heuristics.ts";
import { ROUNDING } from "./frontier.ts";
import { NodeIndex } from "./node-index.ts";
import type { PathOptions } from "./path.ts";
import { regionsOf } from "./regions.ts";

/** With more goals than this, estimating the way to each costs more than it saves. */
const MAX_HEURISTIC_GOALS = 32;
/** Looking at this many nodes in range of the goals is cheap under any cap. */
const ALWAYS_LISTED = 1024;
/** By a grid's directions: the most that its heuristic charges for a straight line of length 1, rounded up. */
const STRETCH = { 4: 1.4143, 6: 1.1548, 8: 1.0824 };

/** A goal, as the heuristic sees it. */
export interface HeuristicGoal {
  readonly position: Position;
  /** How much of the estimate is saved by stopping within range, at most. */
  readonly slack: number;
}

/** Where a search may end, and how far off that seems to be. */
export class Goals {
  /**
   * The nodes at which the search may end, less those that are known to be out of reach. Undefined if
   * `within` takes in so many that listing them would be more work than the search is allowed.
   */
  readonly ends: ReadonlySet<number> | undefined;
  /** What the estimate aims at. None means no estimate. */
  readonly heuristicGoals: HeuristicGoal[] = [];
  private readonly graph: Graph;
  private readonly heuristic: Heuristic;
  private readonly nodes: readonly number[];
  private readonly within: number;
  private nodeIndex: NodeIndex | undefined;

  constructor(graph: Graph, heuristic: Heuristic, from: number, to: readonly number[], options: PathOptions) {
    const { within = 0, maxNodes = Infinity, blocked } = options;
    const regions = isPatched(graph) ? undefined : regionsOf(graph);
    const canEnd = (node: number): boolean =>
      regions?.[node] === regions?.[from] &&
      graph.weight(node) !== Infinity &&
      (node === from || !blocked?.has(node));
    this.graph = graph;
    this.heuristic = heuristic;
    this.nodes = to.slice();
    this.within = within;
    const ranges = rangesOf(graph, to, within, Math.max(ALWAYS_LISTED, Math.min(maxNodes, graph.size)));
    if (ranges) {
      this.ends = this.aimAtRanges(ranges, canEnd);
      // A search for the closest node has no end, but should look in the right direction first.
      if (this.ends.size === 0) this.aimAtAll(0);
    } else if (heuristic === graph.heuristic) {
      this.aimAtAll(slackOver(graph, within));
    }
    if (this.heuristicGoals.length > MAX_HEURISTIC_GOALS || heuristic === zero) this.heuristicGoals = [];
  }

  /** Whether the search may end at a node that it has reached. */
  isEnd(node: number): boolean {
    return this.ends ? this.ends.has(node) : this.distance(node, this.within + ROUNDING) < Infinity;
  }

  /** A lower bound on the cost from a node to the nearest end. */
  estimate(node: number): number {
    const { heuristicGoals } = this;
    if (heuristicGoals.length === 0) return 0;
    const here = this.graph.position(node);
    let least = Infinity;
    for (const { position, slack } of heuristicGoals) {
      const guess = this.guess(here, position) - slack;
      if (guess < least) least = guess;
    }
    return Math.max(least, 0);
  }

  /** The straight line to the nearest goal, by which a path that falls short is judged. Infinity beyond `range`. */
  distance(node: number, range: number): number {
    this.nodeIndex ??= new NodeIndex(this.graph, this.nodes);
    return this.nodeIndex.distanceFrom(node, range);
  }

  private guess(from: Position, to: Position): number {
    const guess = this.heuristic(from, to);
    if (!(guess >= 0)) checkAmount(guess, "A heuristic's guess");
    return guess;
  }

  /** Returns the ends. */
  private aimAtRanges(ranges: readonly number[][], canEnd: (node: number) => boolean): Set<number> {
    const all = new Set<number>();
    this.nodes.forEach((goal, index) => {
      const position = this.graph.position(goal);
      const ends = ranges[index]?.filter(canEnd) ?? [];
      let slack = 0;
      for (const end of ends) {
        all.add(end);
        slack = Math.max(slack, this.guess(this.graph.position(end), position));
      }
      if (ends.length > 0) this.heuristicGoals.push({ position, slack });
    });
    return all;
  }

  private aimAtAll(slack: number): void {
    if (slack === Infinity) return;
    for (const goal of this.nodes) this.heuristicGoals.push({ position: this.graph.position(goal), slack });
  }
}

const nodeIndexOf = /* @__PURE__ */ tableOf(
  (graph: Graph) => new NodeIndex(graph, new Array<number>(graph.size).keys()),
);

/** The nodes in range of each goal, or undefined if that means looking at more than `limit` in all. */
function rangesOf(
  graph: Graph,
  to: readonly number[],
  within: number,
  limit: number,
): number[][] | undefined {
  if (within === 0) return to.map((goal) => [goal]);
  if (graph instanceof Grid) {
    return to.length * graph.cellsAround(within) > limit
      ? undefined
      : to.map((goal) => graph.around(goal, within));
  }
  const ranges: number[][] = [];
  let left = limit;
  for (const goal of to) {
    const range = nodeIndexOf(graph).around(goal, within + ROUNDING, left);
    if (!range) return undefined;
    ranges.push(range);
    left -= range.length;
  }
  return ranges;
}

/** The most that a graph's own heuristic estimates for a straight line. Infinity if that is not known. */
function slackOver(graph: Graph, length: number): number {
  if (length === Infinity) return Infinity;
  if (graph instanceof Grid) return length * graph.lightest * STRETCH[graph.maxDegree];
  if (graph instanceof LinkGraph) return graph.heuristic({ x: 0, y: 0, z: 0 }, { x: length, y: 0, z: 0 });
  return Infinity;
}
