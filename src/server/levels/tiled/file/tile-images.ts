/** Where the picture of a tile is: in its tileset's sheet, or in a file of its own. */
import type { Region } from "../../../../../shared/protocol/picture.ts";
import type { Size } from "../geometry/pose.ts";
import type { Colour } from "./documents.ts";
import type { TileOfSet } from "./tilesets.ts";

/** A tileset, a tile or an image layer. */
export interface ImageHolder {
  readonly image?: string | undefined;
  readonly transparentcolor?: Colour | undefined;
}

export function holderOf({ tileset, own }: TileOfSet): ImageHolder {
  return own?.image ? own : tileset;
}

/** The tile's part of its picture. Nothing for one beyond the end of its sheet. */
export function regionOf({ tileset, id, own }: TileOfSet, { width, height }: Size): Region | undefined {
  if (own?.image) return { x: own.x, y: own.y, width: own.width || width, height: own.height || height };
  const { tilewidth, tileheight, margin, spacing } = tileset;
  const columns = Math.floor((width - margin + spacing) / (tilewidth + spacing));
  const x = margin + (id % columns) * (tilewidth + spacing);
  const y = margin + Math.floor(id / columns) * (tileheight + spacing);
  return columns > 0 && tilewidth > 0 && tileheight > 0 && y + tileheight <= height
    ? { x, y, width: tilewidth, height: tileheight }
    : undefined;
}

/** As its tileset says, so that its shapes lie right though the picture is missing. */
export function declaredSizeOf({ tileset, own }: TileOfSet): Size {
  return {
    width: own?.width || own?.imagewidth || tileset.tilewidth || 1,
    height: own?.height || own?.imageheight || tileset.tileheight || 1,
  };
}

/** The tiles that an animated tile shows in turn. A still one has none. */
export function framesOf({ tileset, own }: TileOfSet): { tile: TileOfSet; durationMs: number }[] {
  return (own?.animation ?? []).map(({ tileid: id, duration }) => ({
    tile: { tileset, id, own: tileset.tiles.get(id) },
    durationMs: duration,
  }));
}
