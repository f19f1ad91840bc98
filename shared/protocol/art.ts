/** A game's own pictures and sounds, and a level's tiles. All of it is public, as terrain is. */

/**
 * Where a server answers with an `Art`, relative to its address. A level that it does not have gets the game's art,
 * without tiles.
 */
export function artPath(game: string, level?: string): string {
  return `art?${new URLSearchParams(level === undefined ? { game } : { game, level })}`;
}

/** A PNG, JPEG, GIF, WebP or SVG. */
export interface Picture {
  /** Relative to the server's address. What is there never changes. */
  readonly url: string;
  /** In pixels. */
  readonly width: number;
  readonly height: number;
  /** False for pixel art, which is scaled to its nearest pixel. */
  readonly smooth: boolean;
}

/** It is one cell wide, and its lower edge is its cell's: a tall one reaches into the cell above. */
export interface Sprite extends Picture {
  /** Whether it is drawn from above, facing east, and turns with its entity. Otherwise it stays upright. */
  readonly turns: boolean;
}

export interface Sound {
  readonly url: string;
}

/** A part of a sheet, as it lies on a cell. Lengths are in the sheet's pixels. */
export interface Tile {
  /** An index into `sheets`. */
  readonly sheet: number;
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
  /** About its centre, it is first mirrored left to right, and then turned clockwise. */
  readonly mirrored: boolean;
  readonly degrees: number;
  /** From the cell's centre to the tile's, once it is turned. */
  readonly dx: number;
  readonly dy: number;
}

export interface TileLayer {
  readonly opacity: number;
  /** By node: 0 for nothing, or 1 more than an index into `tiles`. */
  readonly cells: readonly number[];
}

/** What is drawn in place of the stock floors and walls, on squares or hexes. */
export interface Tiling {
  /** In cells. A stored match may be on an earlier terrain of another size, which these do not fit. */
  readonly width: number;
  readonly height: number;
  /** How long a pixel is, across and down, in the units of the terrain's positions. */
  readonly scaleX: number;
  readonly scaleY: number;
  readonly sheets: readonly Picture[];
  readonly tiles: readonly Tile[];
  /** The lowest first. Within a layer, later nodes lie on top of earlier ones. */
  readonly layers: readonly TileLayer[];
}

export interface Art {
  /** By kind. One named "KIND.WHEN" takes over while that field, stance or effect holds, as in `lookWhen`. */
  readonly sprites: Readonly<Record<string, Sprite>>;
  /** By command. */
  readonly icons: Readonly<Record<string, Picture>>;
  /** By the type of a notice. */
  readonly sounds: Readonly<Record<string, Sound>>;
  /** Null where the level is drawn in the stock look. */
  readonly tiling: Tiling | null;
}

export const NO_ART: Art = { sprites: {}, icons: {}, sounds: {}, tiling: null };
