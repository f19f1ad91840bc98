import { type Graph, tableOf } from "../graph.ts";
import { Grid } from "../graphs/grid.ts";
import { Frontier } from "./frontier.ts";

const LAST_MARK = 2 ** 30 - 4;
const MAX_SPARES = 3;

/**
 * The scratch memory of one search. Nothing is cleared between searches: each search has marks of its own, higher than
 * all earlier ones, so a short search on a large map costs no more than on a small one.
 */
export class Workspace {
  readonly frontier: Frontier;
  readonly costs: Float64Array;
  readonly parents: Int32Array;
  /** `waiting` or `waiting + 1` (expanded) for the nodes that this search has reached; lower for the rest. */
  readonly marks: Int32Array;
  waiting = 0;
  /** The nodes that this search has reached, in the order in which it first did. */
  readonly reached: Int32Array;
  reachedCount = 0;
  /** On a square grid, the directions from each reached node that are not worth a look. */
  readonly detours: Uint8Array;
  /** Buffers for `graph.neighbours`. */
  readonly linkNodes: Int32Array;
  readonly linkCosts: Float64Array;

  constructor({ size, maxDegree }: Pick<Graph, "size" | "maxDegree">) {
    this.frontier = new Frontier(size);
    this.detours = new Uint8Array(size);
    this.costs = new Float64Array(size);
    this.parents = new Int32Array(size);
    this.marks = new Int32Array(size);
    this.reached = new Int32Array(size);
    this.linkNodes = new Int32Array(maxDegree);
    this.linkCosts = new Float64Array(maxDegree);
  }

  begin(): void {
    if (this.waiting >= LAST_MARK) {
      this.marks.fill(0);
      this.waiting = 0;
    }
    this.waiting += 2;
    this.reachedCount = 0;
    this.frontier.clear();
  }

  hasReached(node: number): boolean {
    return (this.marks[node] ?? 0) >= this.waiting;
  }

  costTo(node: number): number {
    return this.hasReached(node) ? (this.costs[node] ?? 0) : Infinity;
  }

  /** Records a better way to a node, and queues it. A start has the parent -1. */
  reach(node: number, parent: number, cost: number, key: number): void {
    this.costs[node] = cost;
    this.frontier.key = key;
    this.enqueue(node, parent);
  }

  /** The rest of `reach`, for a loop that sets the cost and the key itself. */
  enqueue(node: number, parent: number): void {
    if (!this.hasReached(node)) this.reached[this.reachedCount++] = node;
    this.marks[node] = this.waiting;
    this.parents[node] = parent;
    this.frontier.push(node);
  }

  /** Takes the best waiting node, or returns -1 when none is left. */
  next(): number {
    for (;;) {
      const node = this.frontier.pop();
      if (node < 0) return node;
      if (this.marks[node] !== this.waiting) continue;
      this.marks[node] = this.waiting + 1;
      return node;
    }
  }

  /** The way to a reached node, start first. */
  trail(end: number): number[] {
    let length = 0;
    for (let node = end; node >= 0; node = this.parents[node] ?? -1) length++;
    const nodes = new Array<number>(length);
    for (let node = end; node >= 0; node = this.parents[node] ?? -1) nodes[--length] = node;
    return nodes;
  }
}

const pools = /* @__PURE__ */ tableOf((): Workspace[] => []);

/** A grid and its patched copies share theirs. */
function sparesOf(graph: Graph): Workspace[] {
  return pools((graph instanceof Grid && graph.original) || graph);
}

/** Workspaces are pooled rather than shared, so that searches can overlap, and one can run inside another. */
export function borrowWorkspace(graph: Graph): Workspace {
  const workspace = sparesOf(graph).pop() ?? new Workspace(graph);
  workspace.begin();
  return workspace;
}

/** A workspace that is never returned, after a throw say, is just garbage. */
export function returnWorkspace(graph: Graph, workspace: Workspace): void {
  const spares = sparesOf(graph);
  if (spares.length < MAX_SPARES) spares.push(workspace);
}
