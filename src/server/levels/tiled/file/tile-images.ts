/** Where the picture of a tile is: in its tileset's sheet, or in a file of its own. */
import type { Region } from "../../../../../shared/protocol/picture.ts";
import { PixelReader, type TilePixels } from "../../art/tile-pixels.ts";
import { fileNamed } from "../../io/files.ts";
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

/** As its tileset says, so that walls do not depend on whether the picture is there. */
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

/** The pixels of one map's tiles. A picture is read when it is first asked about. */
export class TileImages {
  readonly #reader = new PixelReader();
  readonly #pixels = new Map<ImageHolder, readonly TilePixels[]>();

  /** Of an animated tile, those of its first frame that is not blank. Nothing if they cannot be told. */
  pixelsOf(tile: TileOfSet): TilePixels | undefined {
    const shown = framesOf(tile).find((frame) => this.#still(frame.tile)?.coverage !== "blank");
    return this.#still(shown?.tile ?? tile);
  }

  #still(tile: TileOfSet): TilePixels | undefined {
    const holder = holderOf(tile);
    const pixels = this.#pixels.get(holder) ?? this.#read(tile);
    this.#pixels.set(holder, pixels);
    return pixels[holder === tile.tileset ? tile.id : 0];
  }

  #read(tile: TileOfSet): readonly TilePixels[] {
    const { tileset, own } = tile;
    const { image, transparentcolor } = holderOf(tile);
    const path = image ? fileNamed(image, tileset.file) : undefined;
    if (path === undefined) return [];
    const { tilewidth, tileheight, margin, spacing } = tileset;
    return this.#reader.tilesOf({
      path,
      transparent: transparentcolor?.channels,
      layout: own?.image
        ? `tile ${[own.x, own.y, own.width, own.height]}`
        : `grid ${[tilewidth, tileheight, margin, spacing]}`,
      regionOf: (id, picture) => (own?.image && id > 0 ? undefined : regionOf({ ...tile, id }, picture)),
    });
  }
}
