import { type Graph, type NodeSet, shown } from "../graph.ts";
import { SquareGrid } from "../graphs/square-grid.ts";

/** Whether `blocked` forbids a step along a link: it enters a blocked node, or slips diagonally between two. */
export function isBarred(graph: Graph, from: number, to: number, blocked: NodeSet): boolean {
  return blocked.has(to) || slipsBetween(graph, from, to, blocked);
}

export function slipsBetween(graph: Graph, from: number, to: number, blocked: NodeSet): boolean {
  if (!(graph instanceof SquareGrid)) return false;
  const across = (to % graph.width) - (from % graph.width);
  const diagonal = across !== 0 && across !== to - from;
  return diagonal && blocked.has(from + across) && blocked.has(to - across);
}

/** The index of the first node of a path that cannot be stepped on, or -1 if the path is clear. */
export function firstBarred(graph: Graph, nodes: readonly number[], blocked: NodeSet): number {
  for (let index = 1; index < nodes.length; index++) {
    if (isBarred(graph, nodes[index - 1] ?? 0, nodes[index] ?? 0, blocked)) return index;
  }
  return -1;
}

export function checkBlocked(blocked: NodeSet | undefined): void {
  if (blocked && typeof blocked.has !== "function") {
    throw new RangeError(`blocked must have a method has(node), as a Set does, but is ${shown(blocked)}.`);
  }
}
