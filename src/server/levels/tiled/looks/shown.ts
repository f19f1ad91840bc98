/** Which parts of a map players may be shown. */
import type { Placement } from "../../../engine/definition/level.ts";
import type { MapContext } from "../context.ts";
import type { Layer } from "../file/tiled-map.ts";
import type { TileOfSet } from "../file/tilesets.ts";
import type { Ground } from "../ground/ground.ts";
import type { MapObject } from "../roles.ts";

/** A map whose meaning is known. */
export interface ParsedMap extends MapContext {
  readonly ground: Ground;
  readonly objects: readonly MapObject[];
  readonly painted: ReadonlyMap<Placement, unknown>;
  readonly isGraph: boolean;
  /** Whether neither tiles nor an image layer give it a floor. */
  readonly isBare: boolean;
}

export function isShown({ visible, opacity, settings }: Layer): boolean {
  return visible && opacity > 0 && settings.drawn !== false;
}

/** The tile of this id, unless the rules hide it or it places an entity. */
export function shownTile(gid: number, { map, meanings }: ParsedMap): TileOfSet | undefined {
  const tile = map.tilesets.tile(gid);
  const { drawn = true, ignored, kind } = meanings.settingsOf(tile);
  return drawn && !ignored && !kind ? tile : undefined;
}

/** The tile objects of a layer that are scenery or walls, the lowest first. */
export function shownObjects(layer: Layer, { objects, meanings }: ParsedMap): MapObject[] {
  if (layer.objects.length === 0) return [];
  const shown = objects.filter(({ layer: its, role, source: { tile, visible = true }, drawn: own }) => {
    if (its !== layer || !tile || !visible || (role !== "scenery" && role !== "wall")) return false;
    const { drawn = true, ignored } = meanings.settingsOf(tile);
    return !ignored && (own ?? drawn);
  });
  const heightOf = ({ source }: MapObject): number =>
    layer.document.draworder === "index" ? 0 : (source.y ?? 0);
  return shown.sort((a, b) => heightOf(a) - heightOf(b));
}
