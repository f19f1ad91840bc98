/** Reads a tileset's pixels, to tell which tiles are blank and which look alike. Only PNG files are read. */
import { statSync } from "node:fs";
import { LRUCache } from "lru-cache";
import { PNG } from "pngjs";
import type { Region } from "../../../../shared/protocol/picture.ts";
import type { Rgb } from "../../../../shared/protocol/tiling.ts";
import { bytesOf } from "../io/files.ts";

export interface TilePixels {
  readonly coverage: "blank" | "partial" | "opaque";
  /** Equal for tiles with the same pixels. */
  readonly hash: number;
}

/** A picture, and how its tiles are cut from it. */
export interface Cutting {
  readonly path: string;
  readonly transparent: Rgb | undefined;
  /** Equal for two cuttings whose `regionOf` is. */
  readonly layout: string;
  /** Nothing past the last tile. */
  regionOf(index: number, picture: { width: number; height: number }): Region | undefined;
}

interface Summary {
  readonly pixels: number;
  readonly tiles: readonly TilePixels[];
}

const MOST_PIXELS = { picture: 32 << 20, level: 128 << 20 } as const;
const MOST_TILES = 1 << 18;
const HEADER = { width: 16, height: 20, interlace: 28 } as const;

/** A game's levels share their tilesets, and decoding is slow. The pixels themselves are not kept. */
const summaries = new LRUCache<string, Summary>({
  maxSize: 2 * MOST_TILES,
  sizeCalculation: ({ tiles }) => tiles.length + 1,
});

/** Reads for one level, up to a limit. */
export class PixelReader {
  #pixelsLeft: number = MOST_PIXELS.level;

  /** By the tiles' indices. It is empty if the picture cannot be read. */
  tilesOf(cutting: Cutting): readonly TilePixels[] {
    if (this.#pixelsLeft <= 0) return [];
    const { size, mtimeMs } = statSync(cutting.path);
    const key = JSON.stringify([cutting, size, mtimeMs]);
    const summary = summaries.get(key) ?? summaryOf(cutting);
    summaries.set(key, summary);
    this.#pixelsLeft -= summary.pixels;
    return summary.tiles;
  }
}

function summaryOf({ path, transparent, regionOf }: Cutting): Summary {
  const picture = decoded(path);
  if (!picture) return { pixels: 0, tiles: [] };
  const tiles: TilePixels[] = [];
  for (let region = regionOf(0, picture); region && tiles.length < MOST_TILES; ) {
    region = regionOf(tiles.push(pixelsIn(picture, region, transparent)), picture);
  }
  return { pixels: picture.width * picture.height, tiles };
}

/** What is wrong with a picture is for its audit to say. */
function decoded(path: string): PNG | undefined {
  try {
    const bytes = bytesOf(path);
    const pixels = bytes.readUInt32BE(HEADER.width) * bytes.readUInt32BE(HEADER.height);
    // pngjs sets no bound on what an interlaced picture inflates to.
    return pixels <= MOST_PIXELS.picture && bytes[HEADER.interlace] === 0 ? PNG.sync.read(bytes) : undefined;
  } catch {
    return undefined;
  }
}

function pixelsIn({ data, width, height }: PNG, region: Region, transparent: Rgb | undefined): TilePixels {
  const key = transparent ? Buffer.from([...transparent, 255]).readInt32BE() : 0;
  const [right, bottom] = [
    Math.min(width, region.x + region.width),
    Math.min(height, region.y + region.height),
  ];
  let [hash, least, most] = [0, 255, 0];
  for (let y = region.y; y < bottom; y++) {
    for (let x = region.x; x < right; x++) {
      const pixel = data.readInt32BE((y * width + x) * 4);
      const alpha = pixel === key ? 0 : pixel & 255;
      hash = mixed(hash, alpha === 0 ? 0 : pixel);
      least = Math.min(least, alpha);
      most = Math.max(most, alpha);
    }
  }
  if (most === 0) return { coverage: "blank", hash };
  return { coverage: least === 255 ? "opaque" : "partial", hash };
}

/** A hash with one more number folded into it. */
export function mixed(hash: number, value: number): number {
  const product = Math.imul((hash ^ value) + 0x3c6e_f372, 0x9e37_79b1);
  return product ^ (product >>> 15);
}
