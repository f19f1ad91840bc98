/** Finds the walls that players would take for floor, such as those of a hidden collision layer over bare grass. */
import type { Tiling } from "../../../../../shared/protocol/tiling.ts";
import type { Bitmap } from "../../art/pixels.ts";
import { type CellLooks, cellLooksOf, NOTHING } from "./cell-looks.ts";
import type { ParsedMap } from "./shown.ts";

/** A look that many walls and few floors have is a wall's, as where a doorway leads under a roof. */
const WALLS_PER_FLOOR = 4;
/** Mean colours that differ by no more in any channel are those of one ground, with or without a few pebbles. */
const SAME_COLOUR = 12;

/** Only those next to a floor, since nobody comes up against the others. `bitmapOf` is given a sheet's index. */
export function hiddenWalls(
  tiling: Tiling,
  read: ParsedMap,
  bitmapOf: (sheet: number) => Bitmap | undefined,
): number[] {
  if (!read.ground.hasWalls) return [];
  const { hashes, colours } = cellLooksOf(tiling, read.extent, bitmapOf);
  const hidden = new Set(wallsLikeFloor(hashes, tiling, read));
  const areAlike = (a: number, b: number): boolean =>
    [0, 1, 2].every(
      (channel) => Math.abs((colours[3 * a + channel] ?? 0) - (colours[3 * b + channel] ?? 0)) <= SAME_COLOUR,
    );
  // A hidden wall goes on under a variant of the ground's tile that happens to be on no floor.
  for (const node of hidden) {
    for (const next of read.extent.neighboursOf(node))
      if (hashes[next] !== NOTHING && areAlike(node, next) && isWallByFloor(next, read)) hidden.add(next);
  }
  return [...hidden];
}

/** Those with the very pixels that enough floor has, or with no picture and no stock look either. */
function wallsLikeFloor(
  hashes: CellLooks["hashes"],
  { background, layers }: Tiling,
  read: ParsedMap,
): number[] {
  const floors = new Map<number, number>();
  for (const [node, hash] of hashes.entries())
    if (read.ground.isFloor(node)) floors.set(hash, (floors.get(hash) ?? 0) + 1);
  const hasBackdrop =
    background !== undefined ||
    layers.some(({ scenery }) => scenery?.some(({ repeatX, repeatY }) => repeatX || repeatY));
  const hasStockLook = (node: number): boolean => !hasBackdrop && layers.every(({ cells }) => !cells[node]);

  const suspects = new Map<number, number[]>();
  for (const [node, hash] of hashes.entries()) {
    const isSuspect = hash === NOTHING ? !hasStockLook(node) : floors.has(hash);
    if (!isSuspect || !isWallByFloor(node, read)) continue;
    const walls = suspects.get(hash) ?? [];
    suspects.set(hash, walls);
    walls.push(node);
  }
  return [...suspects].flatMap(([hash, walls]) =>
    hash === NOTHING || walls.length <= WALLS_PER_FLOOR * (floors.get(hash) ?? 0) ? walls : [],
  );
}

function isWallByFloor(node: number, { ground, extent }: ParsedMap): boolean {
  return ground.isWall(node) && extent.neighboursOf(node).some((other) => ground.isFloor(other));
}
