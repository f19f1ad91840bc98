/** A level's own art, laid out for the board. Lengths are in the pixels of the map. */
import type { Picture, Region } from "./picture.ts";

/** Each from 0 to 255. */
export type Rgb = readonly [red: number, green: number, blue: number];

export interface Sheet extends Picture {
  /** Pixels of just this colour are not drawn. */
  readonly transparent?: Rgb;
}

/** A part of a sheet. */
export interface Cutout extends Region {
  /** An index into `sheets`. */
  readonly sheet: number;
}

/** A cutout as it lies on the board. */
export interface Tile extends Cutout {
  /** About its centre, it is first scaled to `size`, then mirrored left to right, and then turned clockwise. */
  readonly size?: Pick<Region, "width" | "height">;
  readonly mirrored: boolean;
  readonly degrees: number;
  /** From the cell's centre to the tile's, once it is turned. */
  readonly dx: number;
  readonly dy: number;
  /** An index into `animations`, whose frames are drawn in its place. */
  readonly animation?: number;
}

/** A picture that belongs to no cell. It is placed from the centre of node 0. */
export interface Scenery extends Tile {
  readonly opacity?: number;
  /** Whether copies of it fill the board's width, and its height. */
  readonly repeatX?: boolean;
  readonly repeatY?: boolean;
}

export interface Animation {
  readonly frames: readonly Cutout[];
  readonly durationsMs: readonly number[];
}

/** As a canvas names them. */
export const BLEND_MODES = [
  "lighter",
  "multiply",
  "screen",
  "overlay",
  "darken",
  "lighten",
  "color-dodge",
  "color-burn",
  "hard-light",
  "soft-light",
  "difference",
  "exclusion",
] as const;

export interface TileLayer {
  readonly opacity: number;
  /** What its colours are multiplied by. */
  readonly tint?: Rgb;
  readonly blend?: (typeof BLEND_MODES)[number];
  /** By node: 0 for nothing, or 1 more than an index into `tiles`. It is empty on a layer of scenery. */
  readonly cells: readonly number[];
  /** The lowest first. */
  readonly scenery?: readonly Scenery[];
}

/** What is drawn in place of the stock floors and walls, on squares or hexes. */
export interface Tiling {
  /** In cells. A stored match may be on an earlier terrain of another size, which these do not fit. */
  readonly width: number;
  readonly height: number;
  /** How long a pixel is, across and down, in the units of the terrain's positions. */
  readonly scaleX: number;
  readonly scaleY: number;
  readonly sheets: readonly Sheet[];
  readonly tiles: readonly Tile[];
  readonly animations?: readonly Animation[];
  /** The lowest first. */
  readonly layers: readonly TileLayer[];
  /** A layer's tiles are drawn in rows from the top left, unless one of these is set. */
  readonly fromRight?: boolean;
  readonly fromBottom?: boolean;
  /** The colour under all floors and walls. Without it, a cell with no tile has the stock look. */
  readonly background?: Rgb;
  /** The walls that would pass for floor, and are therefore marked. */
  readonly hatched?: readonly number[];
}
