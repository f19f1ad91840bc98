import type { TileMeanings } from "./ground/tile-meanings.ts";
import type { LoadedMap } from "./loaded-map.ts";

/** What the stages of reading one map share. */
export interface MapContext extends LoadedMap {
  readonly meanings: TileMeanings;
}
