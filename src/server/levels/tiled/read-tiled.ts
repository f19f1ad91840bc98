/**
 * Levels from the Tiled map editor. A map is first loaded as it is (`file/`). Then its tiles become ground (`ground/`),
 * and its objects get their roles and become walls, placements, routes and zones. Its art is laid out last (`looks/`).
 */
import { normalizeName } from "../../engine/definition/import-rule.ts";
import { countOf } from "../io/text.ts";
import type { ParsedLevel } from "../parsed-level.ts";
import { Budget } from "../problems/limits.ts";
import { isError, type Problems } from "../problems/problems.ts";
import { unknownName } from "../problems/spelling.ts";
import type { ReadOptions } from "../read-options.ts";
import { rulesFor } from "../stock-rules.ts";
import { loadMap, type TiledMap } from "./file/tiled-map.ts";
import { graphPlan, gridPlan, hasGraph } from "./floor-plan.ts";
import { mayBeForeign } from "./foreign.ts";
import { Furnisher } from "./furniture.ts";
import { Extent } from "./geometry/extent.ts";
import { Ground } from "./ground/ground.ts";
import { TileMeanings } from "./ground/tile-meanings.ts";
import { WallShapes } from "./ground/wall-shapes.ts";
import { tilingOf } from "./looks/tiling.ts";
import { objectsOf } from "./objects.ts";
import { withRoles } from "./roles.ts";
import { checkProperties } from "./typos.ts";

/** Nothing if a part of the map cannot be read, since all that was said of the rest would then be guesswork. */
export function readTiled(
  name: string,
  content: string,
  file: string,
  options: ReadOptions,
  problems: Problems,
): ParsedLevel | undefined {
  const context = { options, problems, rules: rulesFor(options), budget: new Budget() };
  const map = loadMap(content, file, context);
  if (options.walls !== undefined) checkWallLayer(map, options.walls, problems);
  if (problems.all.some(isError)) return undefined;

  const extent = new Extent(map, context.budget);
  const meanings = new TileMeanings(map, context);
  const ground = new Ground(map, extent, meanings, context);
  checkProperties(map, options.kinds, problems);
  const objects = withRoles(objectsOf(map, extent.projection, context), options.kinds, meanings);
  const isGraph = hasGraph(objects.all, ground);
  if (!isGraph) new WallShapes(map, extent, ground, meanings, context.budget).addWalls(objects.all);
  const plan = isGraph ? graphPlan(extent, objects.all) : gridPlan(ground, extent, objects);
  const furnisher = new Furnisher(objects, plan, extent.projection);
  const furniture = furnisher.furnish(isGraph ? new Map() : ground.painted, problems);
  const terrain = plan.terrain();

  if (!isGraph && !ground.hasFloorTiles && !map.layers.some(({ document }) => document.image)) {
    const fault = "No floor is painted, so every cell that is no wall is floor.";
    problems.warn("no-floor", fault, "If that is not meant, paint a floor on a tile layer.");
  }
  const { width, height } = extent.inEditor;
  const walls = terrain.shape === "waypoints" ? (terrain.walls?.length ?? 0) : countOf("#", terrain.cells);
  return {
    level: { name, terrain, ...furniture },
    counts: { width, height, tiles: ground.tiles, walls, objects: objects.all.length },
    cells: plan,
    places: furnisher.places,
    wallReport: ground.tally.report(map.layers),
    mayBeForeign: options.kinds && mayBeForeign(objects.all, options.kinds),
    buildTiling: (artStore, found) =>
      tilingOf({ map, extent, ground, meanings, objects: objects.all, isGraph }, artStore, found),
  };
}

function checkWallLayer({ layers }: TiledMap, walls: string, problems: Problems): void {
  const names = new Set(layers.flatMap(({ name, groups }) => [name, ...groups]));
  if (!names.has(normalizeName(walls))) problems.add("error", unknownName("layer", walls, names).details);
}
