import { checkAmount, checkPoint, type Graph, tableOf } from "./graph.ts";
import { Grid } from "./graphs/grid.ts";
import { flatDistance } from "./heuristics.ts";
import type { Point } from "./terrain/data.ts";

/** The side of a bucket, in units of length. */
const BUCKET = 4;

const keyOf = (column: number, row: number): number => column * 2 ** 20 + row;
const bucketOf = (coordinate: number): number => Math.floor(coordinate / BUCKET);

/** A spatial index: the nodes that are not walls, by the square bucket that they lie in. */
const bucketsOf = tableOf((graph: Graph) => {
  const buckets = new Map<number, number[]>();
  for (let node = 0; node < graph.size; node++) {
    if (graph.weight(node) === Infinity) continue;
    const { x, y } = graph.position(node);
    const key = keyOf(bucketOf(x), bucketOf(y));
    const bucket = buckets.get(key) ?? [];
    bucket.push(node);
    buckets.set(key, bucket);
  }
  return buckets;
});

/** The nodes within a radius of a point as seen from above, in rising order. Walls are left out, and stop nothing. */
export function nodesNear(graph: Graph, point: Point, radius: number): number[] {
  checkPoint(point, "The point");
  checkAmount(radius, "The radius");
  const nearby =
    graph instanceof Grid ? cellsAbout(graph, point, radius) : bucketedAbout(graph, point, radius);
  return nearby.filter((node) => flatDistance(graph.position(node), point) <= radius + 1e-9);
}

/** Far enough for a diagonal, and not for a second ring of hexes. */
const ARMS_LENGTH = 1.5;

/** A cell of a grid and those that touch it, walls too. None on any other graph, or for no node. */
export function cellsTouching(graph: Graph, node: number): number[] {
  return graph instanceof Grid && node >= 0 ? graph.around(node, ARMS_LENGTH) : [];
}

/** The floors in a box round the circle. A grid is its own index. */
function cellsAbout(grid: Grid, { x, y }: Point, radius: number): number[] {
  const span = (centre: number, count: number, axis: keyof Point, stride: number): [number, number] => {
    // Lines of hexes are less than 1 apart, and two of them cancel the stagger.
    const pitch = count > 2 ? (grid.position(2 * stride)[axis] - grid.position(0)[axis]) / 2 : 1;
    return [
      Math.max(0, Math.floor((centre - radius) / pitch) - 1),
      Math.min(count - 1, Math.ceil((centre + radius) / pitch) + 1),
    ];
  };
  const [left, right] = span(x, grid.width, "x", 1);
  const [top, bottom] = span(y, grid.height, "y", grid.width);
  const floors: number[] = [];
  for (let row = top; row <= bottom; row++) {
    for (let column = left; column <= right; column++) {
      if (grid.isFloor(column, row)) floors.push(row * grid.width + column);
    }
  }
  return floors;
}

/** The nodes of the buckets that the circle may touch, in rising order. */
function bucketedAbout(graph: Graph, { x, y }: Point, radius: number): number[] {
  const buckets = bucketsOf(graph);
  const nearby: (readonly number[])[] = [];
  const tooFarToCount = Math.abs(x) + Math.abs(y) > 2 ** 32;
  if (tooFarToCount || ((2 * radius) / BUCKET + 2) ** 2 > buckets.size) {
    for (const bucket of buckets.values()) nearby.push(bucket);
  } else {
    for (let column = bucketOf(x - radius); column <= bucketOf(x + radius); column++) {
      for (let row = bucketOf(y - radius); row <= bucketOf(y + radius); row++) {
        nearby.push(buckets.get(keyOf(column, row)) ?? []);
      }
    }
  }
  return nearby.flat().sort((a, b) => a - b);
}

/** Whether a point is inside a polygon or on its edge. */
export function isInside(polygon: readonly Point[], { x, y }: Point): boolean {
  let inside = false;
  for (const [index, a] of polygon.entries()) {
    const b = polygon.at(index - 1) ?? a;
    const side = (b.x - a.x) * (y - a.y) - (b.y - a.y) * (x - a.x);
    const between = (x - a.x) * (x - b.x) + (y - a.y) * (y - b.y) <= 1e-9;
    if (Math.abs(side) < 1e-9 && between) return true;
    if (a.y > y !== b.y > y && side > 0 === b.y > a.y) inside = !inside;
  }
  return inside;
}
