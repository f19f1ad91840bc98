import type { Graph, NodeSet } from "../graph.ts";
import type { Point, TerrainData } from "./data.ts";

/** Void is where the map has no cell. It stops feet, sight and sound as a wall does, but is never seen. */
export type Ground = "floor" | "wall" | "void";

/** The unchanging part of a level: where one can walk, what one can see and hear, and how to draw it. */
export interface Terrain {
  readonly data: TerrainData;
  readonly graph: Graph;
  /** The degrees that an actor may face, ascending: 0 is east and 90 is south. */
  readonly facings: readonly number[];
  ground(node: number): Ground;
  /** The polygon to draw for a node. */
  outline(node: number): Point[];
  /** The node under a point, whatever its ground, or undefined off the map. */
  nodeAt(x: number, y: number): number | undefined;
  /**
   * The nodes in view within a straight-line range, each once: the origin, clear nodes, and the walls and
   * opaque nodes that are lit. Between clear nodes it is symmetric: whoever sees can be seen.
   */
  sight(origin: number, range: number, opaque?: NodeSet): number[];
  /**
   * How far a sound travels to each node that it reaches, nearest first. It goes round corners and ignores
   * weights. Entering a node in `muffling` adds that much distance.
   */
  sound(origin: number, range: number, muffling?: ReadonlyMap<number, number>): Map<number, number>;
}

export const EIGHT_FACINGS: readonly number[] = [0, 45, 90, 135, 180, 225, 270, 315];

export function regularPolygon(
  centre: Point,
  radius: number,
  corners: number,
  firstDegrees: number,
): Point[] {
  return Array.from({ length: corners }, (_, corner) => {
    const radians = ((firstDegrees + (corner * 360) / corners) * Math.PI) / 180;
    return { x: centre.x + radius * Math.cos(radians), y: centre.y + radius * Math.sin(radians) };
  });
}
