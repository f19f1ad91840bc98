/**
 * Levels from the Tiled map editor. A map is first loaded as it is (`file/`). Then its tiles become ground (`ground/`),
 * and its objects get their roles and become walls, placements, routes and zones. Its art is laid out last (`looks/`).
 */
import { normalizeName } from "../../engine/definition/import-rule.ts";
import { countOf } from "../io/text.ts";
import type { ParsedLevel, WallReport } from "../parsed-level.ts";
import { Budget } from "../problems/limits.ts";
import { isError, type Problems } from "../problems/problems.ts";
import { unknownName } from "../problems/spelling.ts";
import type { ReadOptions } from "../read-options.ts";
import { rulesFor } from "../stock-rules.ts";
import type { MapContext } from "./context.ts";
import { loadMap, type TiledMap } from "./file/tiled-map.ts";
import { graphPlan, gridPlan, hasGraph } from "./floor-plan.ts";
import { foreignFault } from "./foreign.ts";
import { Furnisher } from "./furniture.ts";
import { Extent } from "./geometry/extent.ts";
import { Ground } from "./ground/ground.ts";
import { layTileLayers } from "./ground/tile-layers.ts";
import { TileMeanings } from "./ground/tile-meanings.ts";
import { addWallShapes } from "./ground/wall-shapes.ts";
import { tilingOf } from "./looks/tiling.ts";
import { MapImages } from "./map-images.ts";
import { objectsOf } from "./objects.ts";
import { type MapObject, withRoles } from "./roles.ts";
import { checkProperties } from "./typos.ts";

/** Nothing if a part of the map cannot be read, since all that was said of the rest would then be guesswork. */
export function readTiled(
  name: string,
  content: string,
  file: string,
  options: ReadOptions,
  problems: Problems,
): ParsedLevel | undefined {
  const context = load(content, file, options, problems);
  if (!context) return undefined;
  const { map, extent } = context;
  const ground = new Ground(extent, options.directions);
  const layers = layTileLayers(ground, context);
  checkProperties(map, options, problems);
  const objects = withRoles(objectsOf(context), layers.tiles > 0, context);
  const isGraph = hasGraph(objects.all, layers.tiles > 0);
  if (!isGraph) addWallShapes(objects.all, ground, context);
  const plan = isGraph ? graphPlan(extent, objects.all, options) : gridPlan(ground, extent, objects);
  const furnisher = new Furnisher(objects, plan, extent.projection, options);
  const furniture = furnisher.furnish(isGraph ? new Map() : layers.painted, problems);
  const terrain = plan.terrain();

  const isBare = layers.isAllFloor && !map.layers.some(({ document }) => document.image);
  if (!isGraph && isBare && ground.hasFloor) {
    const fault = "No floor is painted, so every cell that is no wall is floor.";
    problems.warn("no-floor", fault, "If that is not meant, paint a floor on a tile layer.");
  }
  const { width, height } = extent.inEditor;
  const walls = terrain.shape === "waypoints" ? (terrain.walls?.length ?? 0) : countOf("#", terrain.cells);
  const read = { ...context, ground, objects: objects.all, painted: layers.painted, isGraph, isBare };
  return {
    level: { name, terrain, ...furniture },
    counts: { width, height, tiles: layers.tiles, walls, objects: objects.all.length },
    cells: plan,
    places: furnisher.places,
    wallReport: isGraph ? graphReport(objects.all, layers.tiles > 0) : ground.tally.report(map.layers),
    foreignFault: (reading) => options.kinds && foreignFault(objects.all, reading, options.kinds),
    buildTiling: (artStore, found) => tilingOf({ ...read, problems: found }, artStore),
  };
}

function load(
  content: string,
  file: string,
  options: ReadOptions,
  problems: Problems,
): MapContext | undefined {
  const basics = { options, problems, rules: rulesFor(options), budget: new Budget() };
  const map = loadMap(content, file, basics);
  if (options.walls !== undefined) checkWallLayer(map, options.walls, problems);
  if (problems.all.some(isError)) return undefined;
  const loaded = {
    ...basics,
    map,
    extent: new Extent(map, basics.budget),
    images: new MapImages(map, options),
  };
  return { ...loaded, meanings: new TileMeanings(loaded) };
}

function checkWallLayer({ layers }: TiledMap, walls: string, problems: Problems): void {
  const names = new Set(layers.flatMap(({ name, groups }) => [name, ...groups]));
  if (!names.has(normalizeName(walls))) problems.add("error", unknownName("layer", walls, names).details);
}

function graphReport(objects: readonly MapObject[], hasTiles: boolean): WallReport {
  const first = objects.find(({ role }) => role === "waypoint")?.place.object;
  const note = `It is played on its linked points, such as ${first}. To play on its tiles, give those the class "note".`;
  return { sources: [], notes: hasTiles ? [note] : [], ifNone: "", ifNearlyAll: "" };
}
