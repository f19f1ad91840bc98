import type { ImportRule } from "../../engine/definition/import-rule.ts";
import type { Budget } from "../problems/limits.ts";
import type { Problems } from "../problems/problems.ts";
import type { ReadOptions } from "../read-options.ts";
import type { TiledMap } from "./file/tiled-map.ts";
import type { Extent } from "./geometry/extent.ts";
import type { MapImages } from "./map-images.ts";

/** A map whose file is loaded, and what it is read with. */
export interface LoadedMap {
  readonly options: ReadOptions;
  /** The stock rules, and then the game's. */
  readonly rules: readonly ImportRule[];
  readonly budget: Budget;
  readonly problems: Problems;
  readonly map: TiledMap;
  readonly extent: Extent;
  readonly images: MapImages;
}
