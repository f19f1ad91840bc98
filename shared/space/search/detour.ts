import { type Graph, linksFrom, type NodeSet } from "../graph.ts";
import { isBarred } from "./barrier.ts";
import { flood } from "./flood.ts";
import type { Path } from "./path.ts";
import { borrowWorkspace, returnWorkspace } from "./workspace.ts";

/**
 * Follows a route that was planned on bare terrain, stepping round whatever blocks it. It ends before the
 * first obstacle that it cannot pass with what is left of `maxNodes`. A cheaper way may exist, so the path
 * is partial even if it gets to the route's end.
 */
export function withDetours(
  graph: Graph,
  route: readonly number[],
  blocked: NodeSet,
  maxNodes: number,
): Path {
  const places = new Map(route.map((node, place) => [node, place]));
  const barred = (from: number, to: number): boolean => isBarred(graph, from, to, blocked);
  let nodesLeft = maxNodes;

  /** The cheapest way to any later node of the route. Empty if none was found. */
  const rejoin = (start: number, place: number): number[] => {
    const workspace = borrowWorkspace(graph);
    let way: number[] = [];
    const visit = (node: number): boolean => {
      if ((places.get(node) ?? -1) > place) way = workspace.trail(node).slice(1);
      else nodesLeft--;
      return way.length === 0;
    };
    flood(graph, workspace, { starts: [start], maxCost: Infinity, maxNodes: nodesLeft, barred, visit });
    returnWorkspace(graph, workspace);
    return way;
  };

  const walk = route.slice(0, 1);
  for (let place = 0; place < route.length - 1; ) {
    const here = route[place] ?? 0;
    const next = route[place + 1] ?? 0;
    const way = barred(here, next) ? rejoin(here, place) : [next];
    for (const node of way) walk.push(node);
    place = places.get(way.at(-1) ?? -1) ?? Infinity;
  }
  const nodes = withoutLoops(walk);
  return { status: "partial", nodes, cost: costAlong(graph, nodes) };
}

/** A detour may begin by going back the way that the route came. */
function withoutLoops(walk: readonly number[]): number[] {
  const lastVisits = new Map(walk.map((node, index) => [node, index]));
  const nodes: number[] = [];
  for (let index = 0; index < walk.length; index++) {
    const node = walk[index] ?? 0;
    nodes.push(node);
    index = lastVisits.get(node) ?? index;
  }
  return nodes;
}

function costAlong(graph: Graph, nodes: readonly number[]): number {
  let cost = 0;
  for (let index = 1; index < nodes.length; index++) {
    cost += linksFrom(graph, nodes[index - 1] ?? 0).get(nodes[index] ?? 0) ?? Infinity;
  }
  return cost;
}
