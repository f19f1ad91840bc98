/** Shapes on the board, worked out from nodes' outlines so that any tiling will do. */
import { nodesNear, type Point, type Terrain } from "../../../shared/space/index.ts";

/** Art is drawn at this many pixels to the terrain's unit, because Pixi makes small curves coarse. */
export const UNIT = 64;

export interface Box {
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
}

export type Plan = Extract<Terrain["data"], { shape: "waypoints" }>;

/** One side of a node's outline. */
export interface Edge {
  readonly from: Point;
  readonly to: Point;
  /** The direction in which it faces, of length 1. */
  readonly outward: Point;
  /** The node on its other side, unless the level ends there. */
  readonly beyond: number | null;
}

/** How far past an edge to look for the neighbour. */
const PROBE_UNITS = 0.1;
const SNAP_UNITS = 1;

export function edgesOf(terrain: Terrain, node: number): Edge[] {
  const centre = terrain.graph.position(node);
  const outline = terrain.outline(node);
  return outline.map((from, index) => {
    const to = outline[(index + 1) % outline.length] ?? from;
    const middle = between(from, to, 0.5);
    const outward = heading(centre, middle);
    const probe = shifted(middle, outward, PROBE_UNITS);
    return { from, to, outward, beyond: terrain.nodeAt(probe.x, probe.y) ?? null };
  });
}

/** The edges that enclose a patch of nodes. */
export function borderOf(terrain: Terrain, nodes: readonly number[]): Edge[] {
  const inside = new Set(nodes);
  return nodes
    .flatMap((node) => edgesOf(terrain, node))
    .filter(({ beyond }) => beyond === null || !inside.has(beyond));
}

/** The angle, in radians, of the line between the walls on either side of a doorway. */
export function doorwayAngle(terrain: Terrain, node: number): number {
  const walls = edgesOf(terrain, node)
    .filter(({ beyond }) => beyond !== null && terrain.ground(beyond) === "wall")
    .map(({ outward }) => outward);
  const jamb = walls.find((a) => walls.some((b) => a.x * b.x + a.y * b.y < -0.9)) ?? walls[0];
  return jamb ? Math.atan2(jamb.y, jamb.x) : 0;
}

/** Diagonal lines across a convex polygon. They lie on one lattice, so they join up with a neighbour's. */
export function stripesAcross(polygon: readonly Point[], spacing: number): [Point, Point][] {
  const crossings = new Map<number, Point[]>();
  // Off the lattice by a half, so that no line runs through a square's corner.
  const level = ({ x, y }: Point): number => (x + y) / spacing + 0.5;
  for (const [index, from] of polygon.entries()) {
    const to = polygon[(index + 1) % polygon.length] ?? from;
    const [start, end] = [level(from), level(to)];
    for (let stripe = Math.ceil(Math.min(start, end)); stripe < Math.max(start, end); stripe++) {
      const crossing = between(from, to, (stripe - start) / (end - start));
      crossings.set(stripe, [...(crossings.get(stripe) ?? []), crossing]);
    }
  }
  return [...crossings.values()].flatMap(([a, b]): [Point, Point][] => (a && b ? [[a, b]] : []));
}

export function boxAround(points: Iterable<Point>): Box {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { x, y } of points) {
    left = Math.min(left, x);
    top = Math.min(top, y);
    right = Math.max(right, x);
    bottom = Math.max(bottom, y);
  }
  return { left, top, right, bottom };
}

export function boundsOf(terrain: Terrain): Box {
  function* corners(): Generator<Point> {
    for (let node = 0; node < terrain.graph.size; node++) yield* terrain.outline(node);
    if (terrain.data.shape !== "waypoints") return;
    for (const { from, to } of terrain.data.walls ?? []) yield* [from, to];
  }
  return boxAround(corners());
}

/** Whether a terrain's nodes are cells that touch, rather than points with space between them. */
export function isTiled({ data }: Terrain): boolean {
  return data.shape !== "waypoints";
}

/** The raised points, in groups that are linked to each other at one height, the lowest first. */
export function platformsOf({ points, links }: Plan): Point[][] {
  const groups = new Map(points.flatMap(({ z = 0 }, node) => (z > 0 ? [[node, [node]]] : [])));
  for (const { from, to } of links) {
    const [a, b] = [groups.get(from), groups.get(to)];
    if (!a || !b || a === b || points[from]?.z !== points[to]?.z) continue;
    a.push(...b);
    for (const node of b) groups.set(node, a);
  }
  return [...new Set(groups.values())]
    .map((nodes) => nodes.flatMap((node) => points[node] ?? []))
    .sort((a, b) => (a[0]?.z ?? 0) - (b[0]?.z ?? 0));
}

/** The node that a pointer means. Between waypoints that is the nearest, since a finger seldom hits one. */
export function nodeMeant(terrain: Terrain, point: Point): number | undefined {
  if (isTiled(terrain)) return terrain.nodeAt(point.x, point.y);
  const away = (node: number): number => distance(point, terrain.graph.position(node));
  return nodesNear(terrain.graph, point, SNAP_UNITS).toSorted((a, b) => away(a) - away(b))[0];
}

export function overlap(a: Box, b: Box): boolean {
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

export function between(from: Point, to: Point, share: number): Point {
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}

export function shifted(point: Point, direction: Point, length: number): Point {
  return { x: point.x + direction.x * length, y: point.y + direction.y * length };
}

export function distance(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

export function heading(from: Point, to: Point): Point {
  const length = distance(from, to) || 1;
  return { x: (to.x - from.x) / length, y: (to.y - from.y) / length };
}

/** A point of the terrain in the pixels that art is drawn in. */
export function art({ x, y }: Point): Point {
  return { x: x * UNIT, y: y * UNIT };
}

export function artCentre(terrain: Terrain, node: number): Point {
  return art(terrain.graph.position(node));
}

/** A node's outline in art pixels, shrunk about its centre to `size` times its width. */
export function artOutline(terrain: Terrain, node: number, size = 1): Point[] {
  const centre = terrain.graph.position(node);
  return terrain.outline(node).map((corner) => art(between(centre, corner, size)));
}
