/**
 * Finds the walls that players would take for floor, such as those of a hidden collision layer over bare grass. Each
 * cell gets a hash of the pictures that show on it, and a wall is hidden if enough floor has the same.
 */
import type { Tile, TileLayer, Tiling } from "../../../../../shared/protocol/tiling.ts";
import type { Point } from "../../../../../shared/space/index.ts";
import { mixed } from "../../art/tile-pixels.ts";
import type { TileOfSet } from "../file/tilesets.ts";
import { sum } from "../geometry/pose.ts";
import type { ReadMap } from "./shown.ts";

/** A look that many walls and few floors have is a wall's, as where a doorway leads under a roof. */
const WALLS_PER_FLOOR = 4;
/** A picture that is wider or taller than this many cells is a backdrop, and tells nothing of any one. */
const LARGEST_PICTURE = 16;
const NOTHING = 0;

/** How a picture changes the hashes of the cells under it. */
interface Imprint {
  readonly hash: number;
  readonly isOpaque: boolean;
  /** From where it is placed to a point in each cell that it covers. */
  readonly samples: readonly Point[];
}

/** Only those next to a floor, since nobody comes up against the others. */
export function hiddenWalls(tiling: Tiling, read: ReadMap, origins: ReadonlyMap<Tile, TileOfSet>): number[] {
  const { ground } = read;
  if (!ground.hasWalls) return [];
  const looks = looksOf(tiling, read, origins);
  const floors = new Map<number, number>();
  for (const [node, look] of looks.entries())
    if (ground.isFloor(node)) floors.set(look, (floors.get(look) ?? 0) + 1);
  const hasBackdrop =
    tiling.background !== undefined ||
    tiling.layers.some(({ scenery }) => scenery?.some((each) => !origins.has(each)));
  const hasStockLook = (node: number): boolean =>
    !hasBackdrop && tiling.layers.every(({ cells }) => !cells[node]);
  const suspects = new Map<number, number[]>();
  for (const [node, look] of looks.entries()) {
    const isSuspect = ground.isWall(node) && (look === NOTHING ? !hasStockLook(node) : floors.has(look));
    if (!isSuspect || !bordersOnFloor(node, read)) continue;
    const walls = suspects.get(look) ?? [];
    suspects.set(look, walls);
    walls.push(node);
  }
  return [...suspects].flatMap(([look, walls]) =>
    look === NOTHING || walls.length <= WALLS_PER_FLOOR * (floors.get(look) ?? 0) ? walls : [],
  );
}

function looksOf(tiling: Tiling, read: ReadMap, origins: ReadonlyMap<Tile, TileOfSet>): Int32Array {
  const { extent } = read;
  const { centreOf, cellAt } = extent.projection;
  const looks = new Int32Array(extent.size);
  const print = (imprint: Imprint | undefined, node: number, { opacity, blend }: TileLayer): void => {
    if (!imprint) return;
    const centre = centreOf(extent.cellOf(node));
    const covers = imprint.isOpaque && opacity === 1 && !blend;
    for (const [part, sample] of imprint.samples.entries()) {
      const under = extent.nodeOf(cellAt(sum(centre, sample)));
      if (under !== undefined)
        looks[under] = mixed(covers ? NOTHING : (looks[under] ?? 0), imprint.hash + part);
    }
  };
  const imprints = tiling.tiles.map((tile) => imprintOf(tile, origins.get(tile), read));
  for (const layer of tiling.layers) {
    for (const [node, number] of layer.cells.entries())
      if (number > 0) print(imprints[number - 1], node, layer);
    for (const picture of layer.scenery ?? [])
      print(imprintOf(picture, origins.get(picture), read), 0, layer);
  }
  return looks;
}

/** Nothing for a blank tile or a backdrop. Where pixels cannot be read, each tile is taken to look its own way. */
function imprintOf(
  tile: Tile,
  origin: TileOfSet | undefined,
  { meanings, extent }: ReadMap,
): Imprint | undefined {
  if (!origin) return undefined;
  const { pitch } = extent.projection;
  const { width, height } = tile.size ?? tile;
  const isUpright = Math.round(tile.degrees / 90) % 2 === 0;
  const [across, down] = isUpright ? [width, height] : [height, width];
  const { coverage = "partial", hash = [tile.sheet, tile.x, tile.y].reduce(mixed) } =
    meanings.images.pixelsOf(origin) ?? {};
  if (coverage === "blank" || across > pitch.x * LARGEST_PICTURE || down > pitch.y * LARGEST_PICTURE)
    return undefined;
  const spread = (length: number, step: number): number[] => {
    const count = Math.max(1, Math.round(length / step));
    return Array.from({ length: count }, (_, index) => (index - (count - 1) / 2) * step);
  };
  const samples = spread(down, pitch.y).flatMap((y) =>
    spread(across, pitch.x).map((x) => ({ x: x + tile.dx, y: y + tile.dy })),
  );
  return { hash, isOpaque: coverage === "opaque" && across >= pitch.x && down >= pitch.y, samples };
}

function bordersOnFloor(node: number, { extent, ground }: ReadMap): boolean {
  const { centreOf, cellAt, steps } = extent.projection;
  const centre = centreOf(extent.cellOf(node));
  return steps.some(({ x, y }) =>
    [1, -1].some((way) => ground.isFloor(extent.nodeOf(cellAt(sum(centre, { x: x * way, y: y * way }))))),
  );
}
