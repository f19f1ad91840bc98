import { checkAmount, checkGoals, checkNode, type Graph, type NodeSet } from "../graph.ts";
import { checkBlocked } from "./barrier.ts";

export interface Path {
  /** A partial path is the best on offer when the search ran into `maxNodes`, or settled for `closest`. */
  readonly status: "found" | "partial" | "unreachable";
  /** Every node on the way, the start first. Empty when unreachable. */
  readonly nodes: number[];
  /** Infinity when unreachable. */
  readonly cost: number;
}

export interface Limits {
  /** Nodes that may not be entered, nor slipped between diagonally, such as shut doors. The start is exempt. */
  readonly blocked?: NodeSet | undefined;
  /** How many nodes the search may expand before it settles for what it has. */
  readonly maxNodes?: number | undefined;
}

export interface PathOptions extends Limits {
  /** Stop within this straight-line distance of a goal, which may then be blocked or a wall. */
  readonly within?: number | undefined;
  /** If no goal can be reached, go as near to one as possible. */
  readonly closest?: boolean | undefined;
}

/** Whatever can be asked for a path. Given several goals, it heads for the one that is cheapest to reach. */
export interface Seeker {
  seek(graph: Graph, from: number, to: number | readonly number[], options?: PathOptions): Path;
}

export const NO_OPTIONS: PathOptions = {};

export function unreachable(): Path {
  return { status: "unreachable", nodes: [], cost: Infinity };
}

export function checkQuery(
  graph: Graph,
  from: number,
  to: number | readonly number[],
  { blocked, maxNodes, within }: PathOptions,
): void {
  checkNode(graph, from, "The start");
  checkGoals(graph, to);
  checkBlocked(blocked);
  if (maxNodes !== undefined) checkAmount(maxNodes, "maxNodes");
  if (within !== undefined) checkAmount(within, "within");
}
