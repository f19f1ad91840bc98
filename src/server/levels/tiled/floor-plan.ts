/** The two terrains that a map can give: its tiles as a grid, or its linked points as a graph. */

import type { Point, TerrainData, WaypointData } from "../../../../shared/space/index.ts";
import type { GroundSettings } from "../../engine/definition/import-rule.ts";
import type { CellMapping } from "../parsed-level.ts";
import { type Cell, LevelError, quoted } from "../problems/level-error.ts";
import { booleanOf, settingsOf } from "../properties.ts";
import type { ReadOptions } from "../read-options.ts";
import { floorSettingsOf, linkSettingsOf } from "../surfaces.ts";
import type { Extent } from "./geometry/extent.ts";
import { legsOf } from "./geometry/shapes.ts";
import type { Ground } from "./ground/ground.ts";
import type { MapObject, MapObjects } from "./roles.ts";

export interface FloorPlan extends CellMapping {
  /** The node that something on this cell stands on. It throws if there is none. */
  nodeFor(cell: Cell): number;
  /** The nodes that a zone holds, which take on its cost, height and surface. */
  cover(zone: MapObject, settings: GroundSettings): number[];
  terrain(): TerrainData;
}

const ONTO_WAYPOINT = "A map with linked points is played on them alone. Move it onto one, or unlink them.";
const AROUND = [0, -1, 1]
  .flatMap((x) => [0, -1, 1].map((y) => ({ x, y })))
  .sort((a, b) => Math.hypot(a.x, a.y) - Math.hypot(b.x, b.y));

/** Waypoints that nothing links make no graph, and must not take the place of a painted floor. */
export function hasGraph(objects: readonly MapObject[], hasTiles: boolean): boolean {
  const waypoints = objects.filter(({ role }) => role === "waypoint");
  const isLinked =
    waypoints.some(({ targets }) => targets.length > 0) || objects.some(({ role }) => role === "link");
  return waypoints.length > 0 && (isLinked || !hasTiles);
}

export function gridPlan(
  ground: Ground,
  extent: Extent,
  { all: objects, strictness }: MapObjects,
): FloorPlan {
  for (const { role, problems } of objects.filter(({ role }) => role === "waypoint" || role === "link")) {
    problems.add(strictness, {
      code: "broken-link",
      fault: `This ${role} is left out, since the map has no linked waypoints.`,
      remedy: 'Link some to play on their graph. For a patrol, draw a line of the class "route".',
    });
  }
  return {
    cellOf: (node) => extent.cellOf(node),
    nodeOf: (cell) => extent.nodeOf(cell),
    nodeFor(cell) {
      const node = extent.nodeOf(cell);
      if (node === undefined)
        throw new LevelError("off-map", "It is off the map.", "Move it onto a floor.", { cell });
      return node;
    },
    cover: (zone, settings) => ground.cover(zone.corners, settings),
    terrain: () => ground.terrain,
  };
}

/** Two waypoints are linked by a property of one that points at the other, or by a line of class "link". */
export function graphPlan(extent: Extent, objects: readonly MapObject[], options: ReadOptions): FloorPlan {
  const { centreOf, pitch } = extent.projection;
  const origin = centreOf({ x: 0, y: 0 });
  const positionOf = ({ x, y }: Point): Point => ({
    x: (x - origin.x) / pitch.x,
    y: (y - origin.y) / pitch.x,
  });
  const nodes = new Map<string, number>();
  const nodeOf = ({ x, y }: Cell): number | undefined => nodes.get(`${x},${y}`);
  const nodeFor = (cell: Cell): number => {
    const node = AROUND.map(({ x, y }) => nodeOf({ x: cell.x + x, y: cell.y + y })).find(
      (each) => each !== undefined,
    );
    if (node === undefined)
      throw new LevelError("off-map", "There is no waypoint here.", ONTO_WAYPOINT, { cell });
    return node;
  };

  const waypoints = objects.filter(({ role, cell, problems }) => {
    if (role !== "waypoint") return false;
    const isFirst = nodeOf(cell) === undefined;
    if (isFirst) nodes.set(`${cell.x},${cell.y}`, nodes.size);
    else
      problems.error("shared-cell", "Another waypoint is on the same cell.", "Move or remove one of them.");
    return isFirst;
  });
  const points = waypoints.map((object) => {
    const { cost = 1, height = 0, surface } = floorSettingsOf(object, options, object.problems, "none");
    return { ...positionOf(object.spot), z: height, weight: cost, ...(surface && { surface }) };
  });
  const drawn = objects
    .filter(({ role }) => role === "link")
    .flatMap((object) => {
      const settings = linkSettingsOf(object, options, object.problems);
      const stops =
        object.problems.attempt(() => object.corners.map(extent.projection.cellAt).map(nodeFor)) ?? [];
      return legsOf(stops, object.shape === "polyline").flatMap((leg) =>
        leg.from === leg.to ? [] : [{ ...leg, ...settings }],
      );
    });
  const walls = objects
    .filter(({ role }) => role === "wall")
    .flatMap((object) => legsOf(object.corners.map(positionOf), object.shape === "polyline"));

  return {
    cellOf: (node) => waypoints[node]?.cell ?? { x: 0, y: 0 },
    nodeOf,
    nodeFor,
    cover(zone, { cost, height, surface }) {
      const held: number[] = [];
      extent.eachCellIn(zone.corners, (cell) => {
        const node = nodeOf(cell);
        if (node !== undefined) held.push(node);
      });
      for (const point of held.flatMap((node) => points[node] ?? [])) {
        Object.assign(point, { weight: cost ?? point.weight, z: height ?? point.z }, surface && { surface });
      }
      return held;
    },
    terrain: () => ({ shape: "waypoints", points, links: [...pointedLinks(waypoints), ...drawn], walls }),
  };
}

function pointedLinks(waypoints: readonly MapObject[]): WaypointData["links"] {
  const nodes = new Map(waypoints.map(({ reference }, node) => [reference, node]));
  const made = new Set<string>();
  return waypoints.flatMap((object, from) => {
    const { oneWay = false } = settingsOf({ oneWay: booleanOf }, object, object.problems, "none");
    return object.targets.flatMap((target) => {
      const to = nodes.get(target);
      if (to === undefined) {
        object.problems.error(
          "broken-link",
          `It is linked to object ${quoted(target)}, which is no waypoint.`,
          "Point the property at one.",
        );
      }
      if (to === undefined || to === from || made.has(`${from} ${to}`)) return [];
      made.add(`${from} ${to}`);
      if (!oneWay) made.add(`${to} ${from}`);
      return [{ from, to, oneWay }];
    });
  });
}
