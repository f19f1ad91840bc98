import type { Terrain } from "./terrain.ts";

const known = new WeakMap<Terrain, Int32Array>();

/** The nodes that are floor, in rising order. They are listed once per terrain, so that picking one costs nothing. */
export function floorsOf(terrain: Terrain): ArrayLike<number> {
  const floors = known.get(terrain) ?? listFloors(terrain);
  known.set(terrain, floors);
  return floors;
}

function listFloors(terrain: Terrain): Int32Array {
  const floors = new Int32Array(terrain.graph.size);
  let count = 0;
  for (let node = 0; node < floors.length; node++)
    if (terrain.ground(node) === "floor") floors[count++] = node;
  return floors.subarray(0, count);
}
