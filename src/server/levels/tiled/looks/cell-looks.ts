/** What shows on each cell of a map, near enough to tell which cells look alike. */
import type { Tile, TileLayer, Tiling } from "../../../../../shared/protocol/tiling.ts";
import type { Point } from "../../../../../shared/space/index.ts";
import { type Bitmap, mixed, type PixelSummary } from "../../art/pixels.ts";
import type { Extent } from "../geometry/extent.ts";
import { posed } from "../geometry/pose.ts";
import { sum } from "../geometry/vectors.ts";

export interface CellLooks {
  /** By node: a hash of the pixels that show, or `NOTHING`. */
  readonly hashes: Int32Array;
  /** Their mean colour, in three channels to a node. */
  readonly colours: Uint8ClampedArray;
}

export const NOTHING = 0;

/** What covers less of a cell than this, such as a few pebbles, does not make it look like a wall. */
const FAINT = 0.15;
/** Where its pixels cannot be read, a picture over more cells than this is taken to look the same all over. */
const BACKDROP_CELLS = 256;
/** In all layers, and of all different pictures. A map with more has each picture taken as one part. */
const MOST_PARTS = { laid: 24e6, different: 1e6 } as const;

/** About a cell's worth of a picture. */
interface Part extends PixelSummary {
  /** From where the picture is placed. */
  readonly centre: Point;
}

/** `bitmapOf` is given a sheet's index. */
export function cellLooksOf(
  tiling: Tiling,
  extent: Extent,
  bitmapOf: (sheet: number) => Bitmap | undefined,
): CellLooks {
  const { centreOf, cellAt, pitch } = extent.projection;
  const isCrowded = hasTooManyParts(tiling, pitch);
  const parts = new Map<Tile, Part[]>();
  const hashes = new Int32Array(extent.size);
  const colours = new Uint8ClampedArray(3 * extent.size);
  eachPicture(tiling, (picture, node, layer) => {
    if (!parts.has(picture)) {
      const split = isCrowded ? { x: 1, y: 1 } : splitOf(picture, pitch);
      parts.set(picture, partsOf(picture, split, bitmapOf(picture.sheet)));
    }
    const origin = centreOf(extent.cellOf(node));
    for (const { centre, opacity, colour, hash } of parts.get(picture) ?? []) {
      const under = extent.nodeOf(cellAt(sum(origin, centre)));
      const cover = opacity * layer.opacity;
      if (under === undefined || cover < FAINT) continue;
      hashes[under] = mixed(cover === 1 && !layer.blend ? NOTHING : (hashes[under] ?? NOTHING), hash);
      for (let channel = 0, at = 3 * under; channel < 3; channel++, at++)
        colours[at] = (colours[at] ?? 0) * (1 - cover) + (colour[channel] ?? 0) * cover;
    }
  });
  return { hashes, colours };
}

/** Visits all that is drawn, the lowest first, with the node that it is placed from. */
function eachPicture(
  { layers, tiles }: Tiling,
  visit: (picture: Tile, node: number, layer: TileLayer) => void,
): void {
  for (const layer of layers) {
    for (let node = 0; node < layer.cells.length; node++) {
      const number = layer.cells[node] ?? 0;
      const tile = number > 0 ? tiles[number - 1] : undefined;
      if (tile) visit(tile, node, layer);
    }
    for (const picture of layer.scenery ?? []) visit(picture, 0, layer);
  }
}

function hasTooManyParts(tiling: Tiling, pitch: Point): boolean {
  const countOf = (picture: Tile): number => {
    const { x, y } = splitOf(picture, pitch);
    return x * y;
  };
  const pictures = [...tiling.tiles, ...tiling.layers.flatMap(({ scenery = [] }) => scenery)];
  let laid = 0;
  eachPicture(tiling, (picture) => {
    laid += countOf(picture);
  });
  const different = pictures.reduce((total, picture) => total + countOf(picture), 0);
  return laid > MOST_PARTS.laid || different > MOST_PARTS.different;
}

/** Into how many columns and rows a picture is cut, for each part to be about as large as a cell. */
function splitOf(picture: Tile, pitch: Point): Point {
  const { width, height } = picture.size ?? picture;
  const count = (length: number, step: number): number => Math.max(1, Math.round(Math.abs(length) / step));
  return { x: count(width, pitch.x), y: count(height, pitch.y) };
}

function partsOf(picture: Tile, split: Point, bitmap: Bitmap | undefined): Part[] {
  const pose = { ...picture, size: picture.size ?? picture, centre: { x: picture.dx, y: picture.dy } };
  const step = { x: picture.width / split.x, y: picture.height / split.y };
  const count = split.x * split.y;
  return Array.from({ length: count }, (_, index) => {
    const [left, top] = [(index % split.x) * step.x, Math.floor(index / split.x) * step.y];
    const [x, y] = [picture.x + Math.floor(left), picture.y + Math.floor(top)];
    const summary =
      bitmap?.summaryOf({ x, y, width: Math.ceil(step.x), height: Math.ceil(step.y) }) ??
      (count > BACKDROP_CELLS ? guessed(1, picture.sheet) : guessed(0.5, picture.sheet, x, y));
    return { ...summary, centre: posed(pose, picture, { x: left + step.x / 2, y: top + step.y / 2 }) };
  });
}

/** For pixels that cannot be read: a look of its own for each different list of numbers. */
function guessed(opacity: number, ...numbers: number[]): PixelSummary {
  const hash = numbers.reduce(mixed, NOTHING);
  return { opacity, hash, colour: [hash & 255, (hash >> 8) & 255, (hash >> 16) & 255] };
}
