/** Reads pictures' pixels, to tell which parts are blank and which look alike. Only PNG files are read. */
import { statSync } from "node:fs";
import { LRUCache } from "lru-cache";
import { PNG } from "pngjs";
import type { Region } from "../../../../shared/protocol/picture.ts";
import type { Rgb } from "../../../../shared/protocol/tiling.ts";
import { bytesOf } from "../io/files.ts";

export interface PixelSummary {
  /** The mean opacity: 0 if it is blank, and 1 if nothing shows through. */
  readonly opacity: number;
  /** The mean of what shows. */
  readonly colour: Rgb;
  /** Equal for regions with the same pixels. */
  readonly hash: number;
}

export interface Bitmap {
  readonly width: number;
  readonly height: number;
  /** Nothing once the level has used up its share of the work. */
  summaryOf(region: Region): PixelSummary | undefined;
}

/** Of one picture, of all that a level has decoded, and of all the regions that it has summed up. */
const MOST_PIXELS = { picture: 32e6, decoded: 64e6, summed: 256e6 } as const;
const HEADER = { width: 16, height: 20, interlace: 28 } as const;

/** A game's levels share their tilesets, and decoding is slow. All are dropped soon after the last level is read. */
const decodedPictures = new LRUCache<string, PNG>({
  maxSize: MOST_PIXELS.decoded + MOST_PIXELS.picture,
  sizeCalculation: ({ width, height }) => Math.max(1, width * height),
  ttl: 1000,
  ttlAutopurge: true,
  allowStale: true,
  noDeleteOnStaleGet: true,
});

/** Reads for one level, up to its limits. */
export class PixelReader {
  readonly #decoded = new Set<string>();
  #decodedPixels = 0;
  #summedPixels = 0;

  /** Nothing if the picture cannot be read. What is wrong with it is for its audit to say. */
  bitmapOf(path: string, transparent: Rgb | undefined): Bitmap | undefined {
    const isNew = !this.#decoded.has(path);
    if (isNew && this.#decodedPixels >= MOST_PIXELS.decoded) return undefined;
    const { size, mtimeMs } = statSync(path);
    const key = `${size} ${mtimeMs} ${path}`;
    const load = (): PNG | undefined => decodedPictures.get(key) ?? decode(path, key);
    const { width = 0, height = 0 } = load() ?? {};
    if (width === 0) return undefined;
    this.#decoded.add(path);
    if (isNew) this.#decodedPixels += width * height;
    const summaryOf = (region: Region): PixelSummary | undefined => {
      this.#summedPixels += region.width * region.height;
      const picture = this.#summedPixels <= MOST_PIXELS.summed ? load() : undefined;
      return picture && summarize(picture, region, transparent);
    };
    return { width, height, summaryOf };
  }
}

function decode(path: string, key: string): PNG | undefined {
  try {
    const bytes = bytesOf(path);
    const pixels = bytes.readUInt32BE(HEADER.width) * bytes.readUInt32BE(HEADER.height);
    // pngjs sets no bound on what an interlaced picture inflates to.
    if (pixels > MOST_PIXELS.picture || bytes[HEADER.interlace] !== 0) return undefined;
    const picture = PNG.sync.read(bytes);
    decodedPictures.set(key, picture);
    return picture;
  } catch {
    return undefined;
  }
}

function summarize({ data, width, height }: PNG, region: Region, transparent: Rgb | undefined): PixelSummary {
  const key = transparent ? Buffer.from([...transparent, 255]).readInt32BE() : 0;
  const right = Math.min(width, region.x + region.width);
  const bottom = Math.min(height, region.y + region.height);
  let [hash, alphas, red, green, blue] = [0, 0, 0, 0, 0];
  for (let y = region.y; y < bottom; y++) {
    for (let x = region.x; x < right; x++) {
      const pixel = data.readInt32BE((y * width + x) * 4);
      const alpha = pixel === key ? 0 : pixel & 255;
      hash = mixed(hash, alpha === 0 ? 0 : pixel);
      alphas += alpha;
      red += alpha * (pixel >>> 24);
      green += alpha * ((pixel >>> 16) & 255);
      blue += alpha * ((pixel >>> 8) & 255);
    }
  }
  const weight = Math.max(1, alphas);
  const colour = [red / weight, green / weight, blue / weight] as const;
  return { opacity: alphas / (255 * region.width * region.height), colour, hash };
}

/** A hash with one more number folded into it. */
export function mixed(hash: number, value: number): number {
  const product = Math.imul((hash ^ value) + 0x3c6e_f372, 0x9e37_79b1);
  return product ^ (product >>> 15);
}
