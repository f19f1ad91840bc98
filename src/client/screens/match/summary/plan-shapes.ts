/** A map widget as SVG paths, in its terrain's units. */
import type { MapWidget } from "../../../../../shared/protocol/frame.ts";
import { type Point, surfaceAt, type Terrain, terrainOf } from "../../../../../shared/space/index.ts";
import { type Box, boundsOf, boxAround, distance, grown, isTiled, loopsOf } from "../../../board/geometry.ts";

/** Pins and lines are sized by the plan's longer side, so that they look alike on a small level and a large one. */
const PINS_ACROSS = 15;
/** A step on a grid is no longer than this. Anything more is a leap. */
const STEP_UNITS = 1.5;
/** Routes that share a corridor lie side by side, this far from the middle of its cells at most. */
const LANE_UNITS = 0.2;

interface RouteShape {
  readonly label: string;
  readonly steps: string;
  readonly leaps: string;
  readonly start: Point;
  readonly end: Point;
}

export interface PlanShapes {
  /** Round all that is not void. */
  readonly box: Box;
  readonly pinRadius: number;
  readonly floor: string;
  readonly walls: string;
  /** Between waypoints: their links, and the walls among them. */
  readonly lines: string;
  readonly surfaces: readonly { readonly colour: string; readonly path: string }[];
  readonly routes: readonly RouteShape[];
  /** In the widget's order. */
  readonly pins: readonly Point[];
}

export function shapesOf({ terrain: data, routes, pins }: MapWidget): PlanShapes {
  const terrain = terrainOf(data);
  const { graph } = terrain;
  const drawn = Array.from({ length: graph.size }, (_, node) => node).filter(
    (node) => terrain.ground(node) !== "void",
  );
  const marked = [...routes.flatMap(({ nodes }) => nodes), ...pins.map(({ at }) => at)];
  const corners = [...drawn, ...marked].flatMap((node) => terrain.outline(node));
  const box = isTiled(terrain) && corners.length > 0 ? boxAround(corners) : boundsOf(terrain);
  const pinRadius = Math.max(box.right - box.left, (box.bottom - box.top) * 1.4) / PINS_ACROSS / 2;
  const area = (has: (node: number) => boolean): string => areaOf(terrain, drawn.filter(has));
  return {
    box: grown(box, pinRadius),
    pinRadius,
    floor: area((node) => terrain.ground(node) === "floor"),
    walls: area((node) => terrain.ground(node) === "wall"),
    lines: linesOf(terrain),
    surfaces: (data.legend?.surfaces ?? []).map(({ name, colour }) => ({
      colour,
      path: area((node) => surfaceAt(terrain, node) === name),
    })),
    routes: namedApart(routes).flatMap((route, index) => {
      const lane = routes.length > 1 ? LANE_UNITS * ((2 * index) / (routes.length - 1) - 1) : 0;
      return routeOf(terrain, route, lane) ?? [];
    }),
    pins: spread(
      pins.map(({ at }) => graph.position(at)),
      pinRadius,
      box,
    ),
  };
}

/** A label that is on one map several times gets a number from its second on, so that each route can have its own colour. */
export function namedApart(routes: MapWidget["routes"]): MapWidget["routes"] {
  return routes.map((route, index) => {
    const earlier = routes.slice(0, index).filter(({ label }) => label === route.label).length;
    return earlier > 0 ? { ...route, label: `${route.label} ${earlier + 1}` } : route;
  });
}

function areaOf(terrain: Terrain, nodes: readonly number[]): string {
  const loops = isTiled(terrain) ? loopsOf(terrain, nodes) : nodes.map((node) => terrain.outline(node));
  return loops.map((loop) => `${through(loop)}Z`).join("");
}

function linesOf({ data, graph }: Terrain): string {
  if (data.shape !== "waypoints") return "";
  const links = data.links.map(({ from, to }) => ({ from: graph.position(from), to: graph.position(to) }));
  return [...links, ...(data.walls ?? [])].map(({ from, to }) => through([from, to])).join("");
}

function routeOf(
  terrain: Terrain,
  { label, nodes }: MapWidget["routes"][number],
  lane: number,
): RouteShape | undefined {
  const points = nodes
    .map((node) => terrain.graph.position(node))
    .map(({ x, y }) => ({ x: x + lane, y: y + lane }));
  const [start] = points;
  if (!start) return undefined;
  let [steps, leaps, end] = [`M${pair(start)}`, "", start];
  for (const point of points.slice(1)) {
    const isLeap = isTiled(terrain) && distance(end, point) > STEP_UNITS;
    if (isLeap) leaps += through([end, point]);
    steps += `${isLeap ? "M" : "L"}${pair(point)}`;
    end = point;
  }
  return { label, steps, leaps, start, end };
}

/** Each stays on its place, unless it would hide an earlier one's number: it then moves towards the roomier side. */
function spread(places: readonly Point[], radius: number, { left, right }: Box): Point[] {
  const taken: Point[] = [];
  for (const { x, y } of places) {
    const point = { x, y };
    const step = (x < (left + right) / 2 ? radius : -radius) / 2;
    while (taken.some((other) => distance(other, point) < radius * 1.7)) point.x += step;
    taken.push(point);
  }
  return taken;
}

function through(points: readonly Point[]): string {
  return `M${points.map(pair).join("L")}`;
}

function pair({ x, y }: Point): string {
  return `${Number(x.toFixed(2))} ${Number(y.toFixed(2))}`;
}
