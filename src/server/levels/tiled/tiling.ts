/** Lays out what players are shown of a map: its visible tile layers, and nothing else. */
import { dirname } from "node:path";
import type { Picture } from "../../../../shared/protocol/picture.ts";
import type { Tile, TileLayer, Tiling } from "../../../../shared/protocol/tiling.ts";
import type { Point } from "../../../../shared/space/index.ts";
import type { ArtStore } from "../art/art-store.ts";
import { fileNamed } from "../io/files.ts";
import { LevelError, quoted } from "../problems/level-error.ts";
import type { Layer, TiledMap } from "./file/tiled-map.ts";
import type { TileOfSet, Tileset } from "./file/tilesets.ts";
import type { Extent } from "./geometry/extent.ts";
import { FLIPS, turnOf } from "./geometry/flips.ts";
import type { Ground } from "./ground.ts";

/** Each layer is sent whole, so many of them on a large map would take a browser too long to fetch. */
const MOST_CELLS = 8 * 1024 * 1024;
const MOST_TILES = 65_536;
const HEX_LINE_SPACING = Math.sqrt(3) / 2;
const STOCK_LOOK = "The level is drawn in the stock look until then.";

/** It throws if a tile cannot be drawn: half a picture would mislead a player more than the stock look does. */
export function tilingOf(
  map: TiledMap,
  extent: Extent,
  ground: Ground,
  artStore: ArtStore,
): Tiling | undefined {
  const { pitch, hexes } = extent.projection;
  if (!hexes && map.orientation !== "orthogonal") return undefined;
  const palette = new Palette(map, artStore);
  const layers: TileLayer[] = [];
  for (const layer of map.layers) {
    if (!layer.visible || layer.opacity === 0 || layer.settings.drawn === false) continue;
    const cells = cellsOf(layer, map, extent, ground, palette);
    if (cells) layers.push({ opacity: layer.opacity, cells });
    if (layers.length * extent.size > MOST_CELLS) {
      throw new LevelError(
        "not-drawn",
        "The map has too many visible layers for its size.",
        `Merge some. ${STOCK_LOOK}`,
      );
    }
  }
  if (layers.length === 0) return undefined;
  return {
    width: extent.onBoard.width,
    height: extent.onBoard.height,
    scaleX: (hexes?.orientation === "flat" ? HEX_LINE_SPACING : 1) / pitch.x,
    scaleY: (hexes?.orientation === "pointy" ? HEX_LINE_SPACING : 1) / pitch.y,
    sheets: palette.sheets,
    tiles: palette.tiles,
    layers,
  };
}

/** The images that a map's tilesets name, whether or not they are drawn. */
export function imagesOf({ tilesets }: TiledMap): string[] {
  return tilesets.all.flatMap(({ tileset }) =>
    [tileset, ...tileset.tiles.values()].flatMap(
      ({ image }) => (image && fileNamed(image, tileset.file)) || [],
    ),
  );
}

function cellsOf(
  layer: Layer,
  map: TiledMap,
  extent: Extent,
  ground: Ground,
  palette: Palette,
): number[] | undefined {
  const { centreOf } = extent.projection;
  let cells: number[] | undefined;
  extent.eachTile(layer, (gid, cell, stored) => {
    const tile = map.tilesets.tile(gid);
    const { drawn = true, ignored, kind } = ground.meaningOf(tile);
    if (!tile || !drawn || ignored || kind) return;
    const [from, to] = [centreOf(stored), centreOf(cell)];
    const shift = { x: from.x + layer.offset.x - to.x, y: from.y + layer.offset.y - to.y };
    cells ??= new Array<number>(extent.size).fill(0);
    cells[extent.nodeOf(cell) ?? 0] = palette.numberOf(gid, tile, shift);
  });
  return cells;
}

/** Each way in which a tile lies on a cell, once. */
class Palette {
  readonly sheets: Picture[] = [];
  readonly tiles: Tile[] = [];
  readonly #map: TiledMap;
  readonly #artStore: ArtStore;
  readonly #numbers = new Map<string | number, number>();
  readonly #sheetOf = new Map<object, number>();

  constructor(map: TiledMap, artStore: ArtStore) {
    this.#map = map;
    this.#artStore = artStore;
  }

  numberOf(gid: number, tile: TileOfSet, shift: Point): number {
    const key = shift.x === 0 && shift.y === 0 ? gid : `${gid} ${shift.x.toFixed(2)} ${shift.y.toFixed(2)}`;
    const known = this.#numbers.get(key);
    if (known !== undefined) return known;
    if (this.#numbers.size >= MOST_TILES) {
      throw new LevelError(
        "not-drawn",
        `The map has over ${MOST_TILES} different tiles.`,
        `Use fewer. ${STOCK_LOOK}`,
      );
    }
    const part = this.#partOf(tile);
    const number = part ? this.tiles.push({ ...part, ...this.#lie(gid, part, tile.tileset, shift) }) : 0;
    this.#numbers.set(key, number);
    return number;
  }

  /** Nothing for a tile beyond the end of its tileset. */
  #partOf({ tileset, id, own }: TileOfSet): Pick<Tile, "sheet" | "x" | "y" | "width" | "height"> | undefined {
    const { tilewidth, tileheight, margin, spacing } = tileset;
    if (
      tileset.tilerendersize === "grid" &&
      (tilewidth !== this.#map.tilewidth || tileheight !== this.#map.tileheight)
    ) {
      throw new LevelError(
        "not-drawn",
        `The tileset ${quoted(tileset.name)} is scaled to the grid.`,
        `Give its tiles the map's size. ${STOCK_LOOK}`,
      );
    }
    const sheet = this.#sheet(own?.image ? own : tileset, tileset);
    const { width = 0, height = 0 } = this.sheets[sheet] ?? {};
    if (own?.image)
      return { sheet, x: own.x, y: own.y, width: own.width ?? width, height: own.height ?? height };
    const columns = Math.floor((width - margin + spacing) / (tilewidth + spacing));
    const x = margin + (id % columns) * (tilewidth + spacing);
    const y = margin + Math.floor(id / columns) * (tileheight + spacing);
    return columns > 0 && tileheight > 0 && y + tileheight <= height
      ? { sheet, x, y, width: tilewidth, height: tileheight }
      : undefined;
  }

  /** Tiled sets a tile's lower left corner on its cell's. */
  #lie(
    gid: number,
    part: Pick<Tile, "width" | "height">,
    { tileoffset }: Tileset,
    shift: Point,
  ): Pick<Tile, "mirrored" | "degrees" | "dx" | "dy"> {
    const isHex = this.#map.orientation === "hexagonal";
    const isDiagonal = (gid & FLIPS.diagonal) !== 0;
    const [width, height] = isDiagonal && !isHex ? [part.height, part.width] : [part.width, part.height];
    return {
      ...turnOf(gid, isHex),
      dx: (width - this.#map.tilewidth) / 2 + tileoffset.x + shift.x,
      dy: (this.#map.tileheight - height) / 2 + tileoffset.y + shift.y,
    };
  }

  #sheet(holder: { readonly image?: string | undefined }, tileset: Tileset): number {
    const known = this.#sheetOf.get(holder);
    if (known !== undefined) return known;
    const path = holder.image ? fileNamed(holder.image, tileset.file) : undefined;
    if (path === undefined) {
      const fault = `The image ${quoted(holder.image ?? "")} of the tileset ${quoted(tileset.name)} is missing.`;
      throw new LevelError("missing-image", fault, `Put it there, or correct the path. ${STOCK_LOOK}`);
    }
    const folders = [this.#map.file, tileset.file].map((file) => dirname(file));
    const picture = this.#artStore.sheet(path, folders, Math.max(tileset.tilewidth, tileset.tileheight));
    this.#sheetOf.set(holder, this.sheets.length);
    return this.sheets.push(picture) - 1;
  }
}
