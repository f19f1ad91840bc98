/** A map once its meaning is known, and which parts of it players may be shown. */
import { truthOf } from "../../properties.ts";
import type { Layer, TiledMap } from "../file/tiled-map.ts";
import type { TileOfSet } from "../file/tilesets.ts";
import type { Extent } from "../geometry/extent.ts";
import type { Ground } from "../ground/ground.ts";
import type { TileMeanings } from "../ground/tile-meanings.ts";
import type { MapObject } from "../roles.ts";

export interface ReadMap {
  readonly map: TiledMap;
  readonly extent: Extent;
  readonly ground: Ground;
  readonly meanings: TileMeanings;
  readonly objects: readonly MapObject[];
  readonly isGraph: boolean;
}

export function isShown({ visible, opacity, settings }: Layer): boolean {
  return visible && opacity > 0 && settings.drawn !== false;
}

/** The tile of this id, unless the rules hide it or it places an entity. */
export function shownTile(gid: number, { map, meanings }: ReadMap): TileOfSet | undefined {
  const tile = map.tilesets.tile(gid);
  const { drawn = true, ignored, kind } = meanings.of(tile);
  return drawn && !ignored && !kind ? tile : undefined;
}

/** The tile objects of a layer that are scenery or walls, the lowest first. */
export function shownObjects(layer: Layer, { objects, meanings }: ReadMap): MapObject[] {
  if (layer.objects.length === 0) return [];
  const shown = objects.filter(({ layer: its, role, source: { tile, visible = true }, own }) => {
    if (its !== layer || !tile || !visible || (role !== "scenery" && role !== "wall")) return false;
    const { drawn = true, ignored } = meanings.of(tile);
    return !ignored && (truthOf(own.drawn) ?? drawn);
  });
  const heightOf = ({ source }: MapObject): number =>
    layer.document.draworder === "index" ? 0 : (source.y ?? 0);
  return shown.sort((a, b) => heightOf(a) - heightOf(b));
}
