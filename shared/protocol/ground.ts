/** The ground of a game whose terrain changes, is explored, or has several floors. */
import type { Cell } from "../space/terrain/cells.ts";
import type { TerrainData } from "../space/terrain/data.ts";
import { GroundMap, type GroundPatch } from "../space/terrain/ground-map.ts";
import { sharedTerrain } from "../space/terrain/terrain-of.ts";

/** Ground that is `unexplored` can change too. */
export type GroundMode = "fixed" | "changing" | "unexplored";

/** The level that a match is on. */
export interface FloorFrame {
  /** From 1. */
  readonly number: number;
  readonly level: string;
  /** It takes the place of the admission's. With unexplored ground, both are blank. */
  readonly terrain: TerrainData;
}

export type PlannedCell = Cell & { readonly at: number };

export interface GroundFrame {
  /** In a game with floors. */
  readonly floor?: FloorFrame | undefined;
  /** Unless the ground is fixed: the cells that the side knows, on top of the terrain. In order of id. */
  readonly ground?: readonly GroundPatch[] | undefined;
}

/** What a match's admission says of its ground. */
interface Admitted {
  readonly terrain: TerrainData;
  readonly game: { readonly ground?: GroundMode | undefined };
}

const NO_PATCHES: readonly GroundPatch[] = [];

/** By its patches, or by its terrain if it has none. */
const maps = new WeakMap<object, GroundMap>();

/** The ground as a frame or a replay's still knows it. It is the same object for as long as those parts are. */
export function groundOf(
  { floor, ground = NO_PATCHES }: GroundFrame,
  { terrain, game }: Admitted,
): GroundMap {
  const base = sharedTerrain(floor?.terrain ?? terrain);
  const key = ground.length > 0 ? ground : base;
  const known = maps.get(key);
  const map = known?.base === base ? known : new GroundMap(base, ground, game.ground === "unexplored");
  maps.set(key, map);
  return map;
}
