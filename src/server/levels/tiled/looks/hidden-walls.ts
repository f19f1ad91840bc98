/**
 * Finds the walls that players would take for floor, such as those of a hidden collision layer over bare grass. Each
 * cell gets a hash of the pixels that show on it, and a wall is hidden if enough floor has the same.
 */
import type { Tile, TileLayer, Tiling } from "../../../../../shared/protocol/tiling.ts";
import type { Point } from "../../../../../shared/space/index.ts";
import { type Bitmap, mixed, type PixelSummary } from "../../art/pixels.ts";
import type { Extent } from "../geometry/extent.ts";
import { posed } from "../geometry/pose.ts";
import { sum } from "../geometry/vectors.ts";
import type { Ground } from "../ground/ground.ts";

/** A look that many walls and few floors have is a wall's, as where a doorway leads under a roof. */
const WALLS_PER_FLOOR = 4;
/** What covers less of a cell than this, such as a few pebbles, does not make it look like a wall. */
const FAINT = 0.15;
/** Where its pixels cannot be read, a picture over more cells than this is taken to look the same all over. */
const BACKDROP_CELLS = 256;
/** In all layers, and of all different pictures. A map with more has each picture taken as one part. */
const MOST_PARTS = { laid: 24e6, different: 1e6 } as const;
const NOTHING = 0;

/** About a cell's worth of a picture. */
interface Part extends PixelSummary {
  /** From where the picture is placed. */
  readonly centre: Point;
}

/** Only those next to a floor, since nobody comes up against the others. `bitmapOf` is given a sheet's index. */
export function hiddenWalls(
  tiling: Tiling,
  ground: Ground,
  extent: Extent,
  bitmapOf: (sheet: number) => Bitmap | undefined,
): number[] {
  if (!ground.hasWalls) return [];
  const looks = looksOf(tiling, extent, bitmapOf);
  const floors = new Map<number, number>();
  for (const [node, look] of looks.entries())
    if (ground.isFloor(node)) floors.set(look, (floors.get(look) ?? 0) + 1);
  const hasBackdrop =
    tiling.background !== undefined ||
    tiling.layers.some(({ scenery }) => scenery?.some(({ repeatX, repeatY }) => repeatX || repeatY));
  const hasStockLook = (node: number): boolean =>
    !hasBackdrop && tiling.layers.every(({ cells }) => !cells[node]);

  const suspects = new Map<number, number[]>();
  for (const [node, look] of looks.entries()) {
    const isSuspect = ground.isWall(node) && (look === NOTHING ? !hasStockLook(node) : floors.has(look));
    if (!isSuspect || !extent.neighboursOf(node).some((other) => ground.isFloor(other))) continue;
    const walls = suspects.get(look) ?? [];
    suspects.set(look, walls);
    walls.push(node);
  }
  return [...suspects].flatMap(([look, walls]) =>
    look === NOTHING || walls.length <= WALLS_PER_FLOOR * (floors.get(look) ?? 0) ? walls : [],
  );
}

function looksOf(
  tiling: Tiling,
  extent: Extent,
  bitmapOf: (sheet: number) => Bitmap | undefined,
): Int32Array {
  const { centreOf, cellAt, pitch } = extent.projection;
  const isCrowded = hasTooManyParts(tiling, pitch);
  const parts = new Map<Tile, Part[]>();
  const looks = new Int32Array(extent.size);
  eachPicture(tiling, (picture, node, layer) => {
    if (!parts.has(picture)) {
      const split = isCrowded ? { x: 1, y: 1 } : splitOf(picture, pitch);
      parts.set(picture, partsOf(picture, split, bitmapOf(picture.sheet)));
    }
    const origin = centreOf(extent.cellOf(node));
    for (const { centre, opacity, hash } of parts.get(picture) ?? []) {
      const under = extent.nodeOf(cellAt(sum(origin, centre)));
      if (under === undefined || opacity * layer.opacity < FAINT) continue;
      const covers = opacity * layer.opacity === 1 && !layer.blend;
      looks[under] = mixed(covers ? NOTHING : (looks[under] ?? NOTHING), hash);
    }
  });
  return looks;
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
    const unread =
      count > BACKDROP_CELLS
        ? { opacity: 1, hash: picture.sheet }
        : { opacity: 0.5, hash: [picture.sheet, x, y].reduce(mixed) };
    const summary =
      bitmap?.summaryOf({ x, y, width: Math.ceil(step.x), height: Math.ceil(step.y) }) ?? unread;
    return { ...summary, centre: posed(pose, picture, { x: left + step.x / 2, y: top + step.y / 2 }) };
  });
}
