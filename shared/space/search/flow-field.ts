import { checkedGoals, checkNode, type Graph } from "../graph.ts";
import { reversed } from "../graphs/reversed.ts";
import { checkBlocked, isBarred } from "./barrier.ts";
import { flood } from "./flood.ts";
import { type Limits, type Path, unreachable } from "./path.ts";
import { checkGraph } from "./regions.ts";
import { borrowWorkspace, returnWorkspace } from "./workspace.ts";

export interface FlowOptions extends Limits {
  /** Nodes from which the goal costs more than this are left out. */
  readonly maxCost?: number | undefined;
}

/** The cheapest way to the nearest goal from everywhere: one search, for any number of actors. */
export interface FlowField {
  /** Infinity where no goal can be reached. */
  cost(node: number): number;
  /** The step to take. Undefined at a goal, and where none can be reached. */
  next(node: number): number | undefined;
  pathFrom(node: number): Path;
}

/** A step is stored as its node plus this. That leaves 1 for a goal, and 0 for a node that was not reached. */
const STEP_BIAS = 2;

export function flowField(
  graph: Graph,
  to: number | readonly number[],
  options: FlowOptions = {},
): FlowField {
  const { blocked, maxNodes, maxCost = Infinity } = options;
  const goals = checkedGoals(graph, to);
  checkBlocked(blocked);
  checkGraph(graph);

  const backwards = reversed(graph);
  // Left as zeros, which the system hands out page by page, so that a small field on a large map costs little.
  const costs = new Float64Array(graph.size);
  const steps = new Int32Array(graph.size);
  const workspace = borrowWorkspace(backwards);
  // One may set out from a blocked node, so it gets a way to the goal, but no way leads through it.
  const barred = blocked && ((node: number, before: number) => isBarred(graph, before, node, blocked));
  const visit = (node: number, cost: number): boolean => {
    costs[node] = cost;
    steps[node] = (workspace.parents[node] ?? -1) + STEP_BIAS;
    return true;
  };
  const starts = goals.filter((goal) => graph.weight(goal) !== Infinity);
  flood(backwards, workspace, { starts, maxCost, maxNodes, barred, visit });
  returnWorkspace(backwards, workspace);
  return fieldOf(graph, costs, steps);
}

function fieldOf(graph: Graph, costs: Float64Array, steps: Int32Array): FlowField {
  const cost = (node: number): number => {
    checkNode(graph, node, "The node");
    return steps[node] === 0 ? Infinity : (costs[node] ?? Infinity);
  };
  const next = (node: number): number | undefined => {
    checkNode(graph, node, "The node");
    const step = (steps[node] ?? 0) - STEP_BIAS;
    return step < 0 ? undefined : step;
  };
  const pathFrom = (start: number): Path => {
    if (cost(start) === Infinity) return unreachable();
    const nodes = [start];
    for (let node = next(start); node !== undefined; node = next(node)) nodes.push(node);
    return { status: "found", nodes, cost: cost(start) };
  };
  return { cost, next, pathFrom };
}
