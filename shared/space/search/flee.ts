import { checkList, checkNode, type Graph, type NodeSet } from "../graph.ts";
import { checkBlocked, isBarred } from "./barrier.ts";
import { flood } from "./flood.ts";
import { ROUNDING } from "./frontier.ts";
import { NodeIndex } from "./node-index.ts";
import { type Limits, type Path, unreachable } from "./path.ts";
import { checkGraph, regionsOf } from "./regions.ts";
import { borrowWorkspace, returnWorkspace } from "./workspace.ts";

export interface FleeOptions extends Limits {
  /** The most that the flight may cost. */
  readonly maxCost: number;
  /** The graph that each threat walks on, where it is not the one that is fled on. All have the same nodes. */
  readonly threatGraphs?: readonly Graph[];
}

/**
 * The way to the node that the nearest threat would take longest to walk to, never through a threat.
 * Whoever is cornered gets a path of one node. Threats are assumed to get past `blocked`.
 */
export function flee(graph: Graph, from: number, threats: readonly number[], options: FleeOptions): Path {
  checkNode(graph, from, "The start");
  checkList(threats, "The threats");
  checkBlocked(options.blocked);
  for (const threat of threats) checkNode(graph, threat, "A threat");
  const packs = byGraph(graph, threats, options.threatGraphs);
  checkGraph(graph);
  if (graph.weight(from) === Infinity) return unreachable();

  const { maxCost, maxNodes } = options;
  const occupied = new Set(threats);
  const blocked: NodeSet = { has: (node) => occupied.has(node) || (options.blocked?.has(node) ?? false) };
  const barred = (node: number, next: number): boolean => isBarred(graph, node, next, blocked);
  const refuges = new Set<number>();
  const workspace = borrowWorkspace(graph);
  const visit = (node: number): boolean => {
    refuges.add(node);
    return true;
  };
  flood(graph, workspace, { starts: [from], maxCost, barred, maxNodes, visit });

  const safest = hardestToReach(refuges, packs, maxNodes);
  const end = farthestInLine(graph, safest, threats) ?? from;
  const path: Path = { status: "found", nodes: workspace.trail(end), cost: workspace.costTo(end) };
  returnWorkspace(graph, workspace);
  return path;
}

function byGraph(
  graph: Graph,
  threats: readonly number[],
  graphs: readonly Graph[] = [],
): Map<Graph, number[]> {
  checkList(graphs, "threatGraphs");
  const packs = new Map<Graph, number[]>();
  threats.forEach((threat, index) => {
    const own = graphs[index] ?? graph;
    if (own.size !== graph.size)
      throw new RangeError(
        `The graph of threat ${index} has ${own.size} nodes, but must have ${graph.size}.`,
      );
    const pack = packs.get(own) ?? [];
    packs.set(own, pack);
    pack.push(threat);
  });
  return packs;
}

/** The refuges that the threats do not reach within the budget, or else those that they reach last. */
function hardestToReach(
  refuges: ReadonlySet<number>,
  packs: ReadonlyMap<Graph, readonly number[]>,
  maxNodes: number | undefined,
): number[] {
  const arrivals = new Map<number, number>();
  for (const [graph, threats] of packs) {
    const regions = regionsOf(graph);
    const sheltering = new Set(Array.from(refuges, (node) => regions[node]));
    const starts = threats.filter((threat) => sheltering.has(regions[threat]));
    let left = refuges.size;
    const visit = (node: number, cost: number): boolean => {
      if (!refuges.has(node)) return true;
      arrivals.set(node, Math.min(cost, arrivals.get(node) ?? Infinity));
      return --left > 0;
    };
    const workspace = borrowWorkspace(graph);
    flood(graph, workspace, { starts, maxCost: Infinity, maxNodes, visit });
    returnWorkspace(graph, workspace);
  }
  const arrivalAt = (node: number): number => arrivals.get(node) ?? Infinity;
  const latest = [...refuges].reduce((most, node) => Math.max(most, arrivalAt(node)), 0);
  return [...refuges].filter((node) => arrivalAt(node) >= latest - ROUNDING);
}

/** Ties go to the earlier node, which is the cheaper one to run to. */
function farthestInLine(graph: Graph, nodes: number[], threats: readonly number[]): number | undefined {
  const dangers = new NodeIndex(graph, threats);
  let best: number | undefined;
  let bestDistance = -1;
  for (const node of nodes) {
    const distance = dangers.distanceFrom(node);
    if (distance > bestDistance + ROUNDING) [best, bestDistance] = [node, distance];
  }
  return best;
}
