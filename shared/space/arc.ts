import { checkNode, type Position, shown } from "./graph.ts";
import { Grid } from "./graphs/grid.ts";
import { flatDistance } from "./heuristics.ts";
import type { Terrain } from "./terrain/terrain.ts";

/** A node that a line or an arc passes over, and the least height at which it does. */
export interface Crossing {
  readonly node: number;
  readonly z: number;
}

/** Samples per unit of length: enough to miss no cell that is crossed by more than its very corner. */
const SAMPLES = 8;

/** The point at `t`, from 0 to 1, on the quadratic Bézier curve that peaks `rise` above its chord. */
export function pointOnArc(from: Position, to: Position, rise: number, t: number): Position {
  // The control point stands over the middle, twice as high as the curve gets.
  const control = (from.z + to.z) / 2 + 2 * rise;
  return {
    x: from.x + (to.x - from.x) * t,
    y: from.y + (to.y - from.y) * t,
    z: (1 - t) * (1 - t) * from.z + 2 * (1 - t) * t * control + t * t * to.z,
  };
}

/**
 * The nodes between two others under an arc, in order. With no rise it is the straight line.
 * Undefined if the way leaves the map.
 */
export function crossings(terrain: Terrain, from: number, to: number, rise = 0): Crossing[] | undefined {
  checkNode(terrain.graph, from, "The start");
  checkNode(terrain.graph, to, "The end");
  if (!Number.isFinite(rise)) throw new RangeError(`The rise must be finite, but is ${shown(rise)}.`);
  const [start, end] = [terrain.graph.position(from), terrain.graph.position(to)];
  const count = Math.ceil(flatDistance(start, end) * SAMPLES);
  const heights = new Map<number, number>();
  for (let sample = 0; sample < count; sample++) {
    // Off the midpoints, where a diagonal would touch the corners of the cells beside it.
    const { x, y, z } = pointOnArc(start, end, rise, (sample + 0.37) / count);
    const node = terrain.nodeAt(x, y);
    if (node === undefined && terrain.graph instanceof Grid) return undefined;
    if (node !== undefined && node !== from && node !== to)
      heights.set(node, Math.min(z, heights.get(node) ?? z));
  }
  return [...heights].map(([node, z]) => ({ node, z }));
}
