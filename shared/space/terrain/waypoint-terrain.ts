import { checkAmount, checkList, checkNode, checkObject, checkPoint, type NodeSet } from "../graph.ts";
import { type Link, LinkGraph } from "../graphs/link-graph.ts";
import { flatDistance } from "../heuristics.ts";
import type { Point, WaypointData } from "./data.ts";
import { spreadSound } from "./sound.ts";
import { EIGHT_FACINGS, regularPolygon, type Terrain } from "./terrain.ts";

/** How far a waypoint extends: what a pointer must hit, and what blocks a ray when the point is opaque. */
const RADIUS = 0.5;

export function waypointTerrain(data: WaypointData): Terrain {
  checkShape(data);
  const places = data.points.map(({ x, y, z = 0, weight = 1 }) => ({ position: { x, y, z }, weight }));
  const graph = new LinkGraph(
    places,
    data.links.flatMap((link) => (link.oneWay ? [link] : bothWays(link))),
  );
  // Sound cares for neither weights nor one-way links.
  const air = new LinkGraph(
    places.map(({ position, weight }) => ({ position, weight: weight === Infinity ? weight : 1 })),
    data.links.flatMap(({ from, to }) => bothWays({ from, to })),
  );
  return {
    data,
    graph,
    facings: EIGHT_FACINGS,
    ground(node) {
      if (places[node] === undefined) return "void";
      return graph.weight(node) === Infinity ? "wall" : "floor";
    },
    outline: (node) => regularPolygon(graph.position(node), RADIUS, 8, 22.5),
    nodeAt: (x, y) => nearestPoint(data.points, { x, y }),
    sight: (origin, range, opaque) => waypointSight(graph, data.walls ?? [], origin, range, opaque),
    sound: (origin, range, muffling) => spreadSound(air, air.neighbours.bind(air), origin, range, muffling),
  };
}

/** The numbers in points and links are checked by the graph. */
function checkShape({ points, links, walls }: WaypointData): void {
  checkList(points, '"points"');
  checkList(links, '"links"');
  checkList(walls ?? [], '"walls"');
  for (const [index, point] of points.entries()) checkObject(point, `Point ${index}`);
  for (const [index, link] of links.entries()) checkObject(link, `Link ${index}`);
  for (const [index, wall] of (walls ?? []).entries()) {
    checkObject(wall, `Wall ${index}`);
    checkPoint(wall.from, `The point at the start of wall ${index}`);
    checkPoint(wall.to, `The point at the end of wall ${index}`);
  }
}

function bothWays(link: Link): Link[] {
  return [link, { from: link.to, to: link.from, cost: link.cost }];
}

function nearestPoint(points: readonly Point[], spot: Point): number | undefined {
  let nearest: number | undefined;
  let least = Infinity;
  points.forEach((point, node) => {
    const away = flatDistance(point, spot);
    if (away <= RADIUS && away < least) [nearest, least] = [node, away];
  });
  return nearest;
}

function waypointSight(
  graph: LinkGraph,
  walls: NonNullable<WaypointData["walls"]>,
  origin: number,
  range: number,
  opaque: NodeSet | undefined,
): number[] {
  checkNode(graph, origin, "The origin");
  checkAmount(range, "The range");
  const eye = graph.position(origin);
  const away = (node: number): number => flatDistance(eye, graph.position(node));
  const nearby: number[] = [];
  for (let node = 0; node < graph.size; node++) {
    if (node !== origin && away(node) <= range + 2 * RADIUS) nearby.push(node);
  }
  const screens = nearby.filter((node) => graph.weight(node) === Infinity || opaque?.has(node));
  const seen = nearby.filter((node) => {
    if (away(node) > range + 1e-9) return false;
    // Always cast from the lower node, so that both ends round alike.
    const from = graph.position(Math.min(origin, node));
    const to = graph.position(Math.max(origin, node));
    if (walls.some((wall) => segmentsMeet(from, to, wall.from, wall.to))) return false;
    return !screens.some((screen) => screen !== node && standsBetween(graph.position(screen), from, to));
  });
  return [origin, ...seen];
}

/** Twice the area of the triangle: positive if `point` is on one side of the line, negative on the other. */
function side(from: Point, to: Point, point: Point): number {
  return (to.x - from.x) * (point.y - from.y) - (to.y - from.y) * (point.x - from.x);
}

/** Touching counts, so that no ray slips through the joint of two walls. Running along a wall does not. */
function segmentsMeet(a: Point, b: Point, c: Point, d: Point): boolean {
  const straddles = (first: number, second: number): boolean => Math.sign(first) !== Math.sign(second);
  return straddles(side(a, b, c), side(a, b, d)) && straddles(side(c, d, a), side(c, d, b));
}

function standsBetween(point: Point, from: Point, to: Point): boolean {
  const length = flatDistance(from, to);
  const along = (point.x - from.x) * (to.x - from.x) + (point.y - from.y) * (to.y - from.y);
  return along > 0 && along < length * length && Math.abs(side(from, to, point)) < RADIUS * length;
}
