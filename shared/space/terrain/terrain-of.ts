import { checkObject } from "../graph.ts";
import type { TerrainData } from "./data.ts";
import { hexTerrain, squareTerrain } from "./grid-terrain.ts";
import type { Terrain } from "./terrain.ts";
import { waypointTerrain } from "./waypoint-terrain.ts";

/**
 * Checks the data and builds its terrain, or throws a RangeError that says what is wrong. Build it once per
 * level: the tables that searches derive belong to its graph.
 */
export function terrainOf(data: TerrainData): Terrain {
  checkObject(data, "A terrain");
  const shape: string = data.shape;
  switch (data.shape) {
    case "square":
      return squareTerrain(data);
    case "hex":
      return hexTerrain(data);
    case "waypoints":
      return waypointTerrain(data);
    default:
      throw new RangeError(`A terrain's shape is "square", "hex" or "waypoints", not "${shape}".`);
  }
}

const shared = new WeakMap<TerrainData, Terrain>();

/** One terrain for one object of data, so that the matches on a level share its search tables. */
export function sharedTerrain(data: TerrainData): Terrain {
  const terrain = shared.get(data) ?? terrainOf(data);
  shared.set(data, terrain);
  return terrain;
}
