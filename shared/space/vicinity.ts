import { checkAmount, checkPoint, type Graph, tableOf } from "./graph.ts";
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
  const { x, y } = point;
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
  const isNear = (node: number): boolean => flatDistance(graph.position(node), point) <= radius + 1e-9;
  return nearby
    .flat()
    .filter(isNear)
    .sort((a, b) => a - b);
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
