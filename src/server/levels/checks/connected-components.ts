/** Reachability on a terrain with some nodes blocked, by strongly connected components. */
import {
  type Graph,
  isBarred,
  linksFrom,
  type NodeSet,
  type Terrain,
} from "../../../../shared/space/index.ts";

export class Reachability {
  /** The terrain's own, or what a kind's costs make of it. */
  readonly graph: Graph;
  /** Whether the terrain has links that lead one way only. */
  readonly oneWay: boolean;
  readonly #blocked: NodeSet;
  #regions: Int32Array | undefined;

  constructor({ data }: Terrain, graph: Graph, blocked: NodeSet) {
    this.graph = graph;
    this.oneWay = data.shape === "waypoints" && data.links.some(({ oneWay }) => oneWay);
    this.#blocked = blocked;
  }

  isOpen(node: number): boolean {
    return this.graph.weight(node) < Infinity && !this.#blocked.has(node);
  }

  /** Whether each of two open nodes can be walked to from the other. */
  areConnected(a: number, b: number): boolean {
    this.#regions ??= this.#findRegions();
    return this.#regions[a] === this.#regions[b];
  }

  /** Whether any of the goals can be walked to. */
  canReach(from: number, goals: readonly number[]): boolean {
    if (goals.some((goal) => this.areConnected(from, goal))) return true;
    const reached = this.oneWay ? reachableFrom(this.graph, [from], this.#blocked) : [];
    return goals.some((goal) => reached[goal]);
  }

  /** Kosaraju's algorithm: taken in this order, no flood can leave its region by a one-way link. */
  #findRegions(): Int32Array {
    const { graph } = this;
    const regions = new Int32Array(graph.size);
    const flood = floodFiller(graph, this.#blocked, regions);
    for (const node of this.oneWay ? this.#reversePostorder() : regions.keys()) {
      if (regions[node] === 0 && this.isOpen(node)) flood([node], node + 1);
    }
    return regions;
  }

  /** The reverse of the order in which a depth-first search against the links is done with the nodes. */
  #reversePostorder(): number[] {
    const { graph } = this;
    const sources = Array.from({ length: graph.size }, (): number[] => []);
    const open = [...sources.keys()].filter((node) => this.isOpen(node));
    for (const node of open) for (const next of linksFrom(graph, node).keys()) sources[next]?.push(node);
    const seen = new Set<number>();
    const done: number[] = [];
    for (const root of open) {
      const path = seen.has(root) ? [] : [root];
      for (let node = path.at(-1); node !== undefined; node = path.at(-1)) {
        seen.add(node);
        const source = sources[node]?.pop();
        if (source === undefined) done.push(path.pop() ?? node);
        else if (!seen.has(source)) path.push(source);
      }
    }
    return done.reverse();
  }
}

/** 1 for each node that can be walked to from any of the starts. */
export function reachableFrom(graph: Graph, starts: readonly number[], blocked: NodeSet): Int32Array {
  const reached = new Int32Array(graph.size);
  floodFiller(graph, blocked, reached)(starts, 1);
  return reached;
}

/** A function that gives a label to all that can be walked to from its starts and has none yet. */
function floodFiller(
  graph: Graph,
  blocked: NodeSet,
  labels: Int32Array,
): (starts: readonly number[], label: number) => void {
  const [nodes, costs] = [new Int32Array(graph.maxDegree), new Float64Array(graph.maxDegree)];
  return (starts, label) => {
    const pending = [...starts];
    for (const start of starts) labels[start] = label;
    for (let node = pending.pop(); node !== undefined; node = pending.pop()) {
      const count = graph.neighbours(node, nodes, costs);
      for (let link = 0; link < count; link++) {
        const next = nodes[link] ?? node;
        if (labels[next] || isBarred(graph, node, next, blocked)) continue;
        labels[next] = label;
        pending.push(next);
      }
    }
  };
}
