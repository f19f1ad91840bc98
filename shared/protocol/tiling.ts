/** A level's own art, laid out for the board. */
import type { Picture, Region } from "./picture.ts";

/** A part of a sheet, as it lies on a cell. Lengths are in the sheet's pixels. */
export interface Tile extends Region {
  /** An index into `sheets`. */
  readonly sheet: number;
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
