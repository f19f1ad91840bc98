import { checkAmount, checkNode, type Graph, type Heuristic, type Position } from "../graph.ts";
import { euclidean, scaled } from "../heuristics.ts";

export interface Place {
  readonly position: Position;
  readonly weight: number;
}

export interface Link {
  readonly from: number;
  readonly to: number;
  /** By default, the link's length times the weight of the place that it enters. */
  readonly cost?: number | undefined;
}

/** Any places and one-way links, packed so that the links of one node lie side by side. */
export class LinkGraph implements Graph {
  readonly size: number;
  readonly maxDegree: number;
  readonly heuristic: Heuristic;
  private readonly places: readonly Place[];
  /** The links of node n are those from `firstLink[n]` up to `firstLink[n + 1]`. */
  private readonly firstLink: Int32Array;
  private readonly targets: Int32Array;
  private readonly costs: Float64Array;

  constructor(places: readonly Place[], links: readonly Link[]) {
    places.forEach(checkPlace);
    this.places = places;
    this.size = places.length;
    const open = links
      .map((link) => this.measure(link))
      .filter((link) => link.cost !== Infinity)
      .sort((a, b) => a.from - b.from);
    this.targets = Int32Array.from(open, (link) => link.to);
    this.costs = Float64Array.from(open, (link) => link.cost);

    const degrees = new Int32Array(this.size);
    for (const { from } of open) degrees[from] = (degrees[from] ?? 0) + 1;
    this.maxDegree = degrees.reduce((most, degree) => Math.max(most, degree), 0);
    this.firstLink = new Int32Array(this.size + 1);
    degrees.forEach((degree, node) => {
      this.firstLink[node + 1] = (this.firstLink[node] ?? 0) + degree;
    });

    // One cheap link, such as a teleporter, lowers what any stretch of distance is sure to cost.
    let cheapestRate = Infinity;
    for (const { cost, length } of open) {
      if (length > 0) cheapestRate = Math.min(cheapestRate, cost / length);
    }
    this.heuristic = scaled(euclidean, cheapestRate === Infinity ? 1 : cheapestRate);
  }

  position(node: number): Position {
    const place = this.places[node];
    if (!place) throw new RangeError(`There is no node ${node} in a graph of ${this.size}.`);
    return place.position;
  }

  weight(node: number): number {
    return this.places[node]?.weight ?? Infinity;
  }

  neighbours(node: number, nodes: Int32Array, costs: Float64Array): number {
    const first = this.firstLink[node] ?? 0;
    const count = (this.firstLink[node + 1] ?? first) - first;
    for (let link = 0; link < count; link++) {
      nodes[link] = this.targets[first + link] ?? 0;
      costs[link] = this.costs[first + link] ?? 0;
    }
    return count;
  }

  private measure({ from, to, cost }: Link): { from: number; to: number; cost: number; length: number } {
    checkNode(this, from, "The start of a link");
    checkNode(this, to, "The end of a link");
    if (cost !== undefined) checkAmount(cost, `The cost of the link from ${from} to ${to}`);
    const length = euclidean(this.position(from), this.position(to));
    const walled = this.weight(from) === Infinity || this.weight(to) === Infinity;
    return { from, to, length, cost: walled ? Infinity : (cost ?? length * this.weight(to)) };
  }
}

function checkPlace({ position, weight }: Place, node: number): void {
  checkAmount(weight, `The weight of node ${node}`);
  const { x, y, z } = position;
  if (![x, y, z].every(Number.isFinite)) {
    throw new RangeError(`The position of node ${node} must be finite, but is (${x}, ${y}, ${z}).`);
  }
}
