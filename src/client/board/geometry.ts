/** Shapes on the board, worked out from nodes' outlines so that any tiling will do. */
import { nodesNear, type Point, pointOnArc, type Terrain } from "../../../shared/space/index.ts";

/** Art is drawn at this many pixels to the terrain's unit, and scaled to the screen. */
export const UNIT = 64;

export const ORIGIN: Point = { x: 0, y: 0 };
export const DOWN: Point = { x: 0, y: 1 };

export interface Box {
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
}

export type WaypointData = Extract<Terrain["data"], { shape: "waypoints" }>;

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
const HEIGHT_PIXELS = 32;
/** From one line of hexes to the next. */
const HEX_PITCH = Math.sqrt(3) / 2;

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

/** The corners of a patch's border, loop by loop. The loop round a hole runs the other way. */
export function loopsOf(terrain: Terrain, nodes: readonly number[]): Point[][] {
  const keyOf = ({ x, y }: Point): string => `${Math.round(x * 100)},${Math.round(y * 100)}`;
  const leaving = new Map<string, Edge[]>();
  for (const edge of borderOf(terrain, nodes)) {
    leaving.set(keyOf(edge.from), [...(leaving.get(keyOf(edge.from)) ?? []), edge]);
  }
  const loops: Point[][] = [];
  for (const edges of leaving.values()) {
    while (edges.length > 0) {
      const loop: Point[] = [];
      for (let edge = edges.pop(); edge; edge = leaving.get(keyOf(edge.to))?.pop()) loop.push(edge.from);
      loops.push(loop);
    }
  }
  return loops;
}

/** The cells of a grid that may touch a box, row by row. */
export function cellsIn({ data }: Terrain, { left, top, right, bottom }: Box): number[] {
  if (data.shape === "waypoints") return [];
  const orientation = data.shape === "hex" ? data.orientation : null;
  const span = (low: number, high: number, pitch: number, count: number): number[] => {
    const first = Math.max(0, Math.floor(low / pitch) - 1);
    const last = Math.min(count - 1, Math.ceil(high / pitch) + 1);
    return Array.from({ length: Math.max(0, last - first + 1) }, (_, index) => first + index);
  };
  const columns = span(left, right, orientation === "flat" ? HEX_PITCH : 1, data.width);
  const rows = span(top, bottom, orientation === "pointy" ? HEX_PITCH : 1, data.height);
  return rows.flatMap((row) => columns.map((column) => row * data.width + column));
}

/** The angle, in radians, of the line between the walls on either side of a doorway. */
export function doorwayAngle(terrain: Terrain, node: number): number {
  const walls = edgesOf(terrain, node)
    .filter(({ beyond }) => beyond !== null && terrain.ground(beyond) === "wall")
    .map(({ outward }) => outward);
  const jamb = walls.find((a) => walls.some((b) => a.x * b.x + a.y * b.y < -0.9)) ?? walls[0];
  return jamb ? Math.atan2(jamb.y, jamb.x) : 0;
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
  const { data } = terrain;
  if (data.shape === "waypoints") {
    const ends = (data.walls ?? []).flatMap(({ from, to }) => [from, to]);
    return boxAround([...ends, ...data.points.flatMap((_, node) => terrain.outline(node))]);
  }
  // Two cells in from each corner take in both staggers of a hex grid.
  const ends = (count: number): number[] =>
    [0, 1, count - 2, count - 1].filter((at) => at >= 0 && at < count);
  const corners = ends(data.height).flatMap((row) =>
    ends(data.width).map((column) => row * data.width + column),
  );
  return boxAround(corners.flatMap((node) => terrain.outline(node)));
}

/** Whether a terrain's nodes are cells that touch, rather than points with space between them. */
export function isTiled({ data }: Terrain): boolean {
  return data.shape !== "waypoints";
}

/** The raised points, in groups that are linked to each other at one height, the lowest first. */
export function platformsOf({ points, links }: WaypointData): Point[][] {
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

export function grown({ left, top, right, bottom }: Box, by: number): Box {
  return { left: left - by, top: top - by, right: right + by, bottom: bottom + by };
}

export function moved({ left, top, right, bottom }: Box, { x, y }: Point): Box {
  return { left: left + x, top: top + y, right: right + x, bottom: bottom + y };
}

export function contains({ left, top, right, bottom }: Box, { x, y }: Point): boolean {
  return left <= x && x <= right && top <= y && y <= bottom;
}

/** A box, cut to some bounds. */
export function within(bounds: Box, { left, top, right, bottom }: Box): Box {
  const across = (x: number): number => Math.min(Math.max(x, bounds.left), bounds.right);
  const down = (y: number): number => Math.min(Math.max(y, bounds.top), bounds.bottom);
  return { left: across(left), top: down(top), right: across(right), bottom: down(bottom) };
}

export function holds(outer: Box, { left, top, right, bottom }: Box): boolean {
  return contains(outer, { x: left, y: top }) && contains(outer, { x: right, y: bottom });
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

/** Seen from above, height is drawn as a bow: upwards, or to the right of a flight that runs up or down. */
export function alongArc(from: Point, to: Point, rise: number, share: number): Point {
  const { x } = heading(from, to);
  const up = Math.abs(x) < 0.01 ? { x: 0.8, y: -0.6 } : { x: 0, y: -1 };
  const { z, ...below } = pointOnArc({ ...from, z: 0 }, { ...to, z: 0 }, rise, share);
  return shifted(below, up, z * HEIGHT_PIXELS);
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
