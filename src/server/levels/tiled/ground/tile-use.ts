import type { TileOfSet } from "../file/tilesets.ts";
import type { Blocking } from "./blocking.ts";
import type { TileMeaning } from "./tile-meanings.ts";
import type { WallCount } from "./wall-tally.ts";

/** One tile on one layer, and in how many cells. */
export interface TileUse {
  readonly tile: TileOfSet | undefined;
  readonly meaning: TileMeaning;
  readonly type: Blocking["type"];
  readonly walls: WallCount;
  cells: number;
}
