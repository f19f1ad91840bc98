export interface Point {
  readonly x: number;
  readonly y: number;
}

/** Cell (column, row) is node `row * width + column`, which is also its index in each list here. */
export interface GridData {
  readonly width: number;
  readonly height: number;
  /** One character per cell, row after row: "." floor, "#" wall, " " void. */
  readonly cells: string;
  /** What entering each cell costs per unit of length. 1 if left out. */
  readonly weights?: readonly number[];
  /** The `z` of each cell. It changes neither costs nor sight. */
  readonly heights?: readonly number[];
}

/** Cell (column, row) is at x = column, y = row. */
export interface SquareData extends GridData {
  readonly shape: "square";
  readonly directions: 4 | 8;
}

/** The centres of neighbouring hexes are 1 apart. */
export interface HexData extends GridData {
  readonly shape: "hex";
  /** Pointy-topped hexes form rows; flat-topped ones form columns. */
  readonly orientation: "pointy" | "flat";
  /** Which rows are pushed half a hex to the right, or which columns half a hex down. */
  readonly stagger: "odd" | "even";
}

/** A point's index is its node. */
export interface WaypointData {
  readonly shape: "waypoints";
  readonly points: readonly (Point & { readonly z?: number; readonly weight?: number })[];
  readonly links: readonly {
    readonly from: number;
    readonly to: number;
    readonly oneWay?: boolean;
    /** Replaces the link's length times the weight of the point that it enters. */
    readonly cost?: number;
  }[];
  /** Segments that stop sight. They do not cut links. */
  readonly walls?: readonly { readonly from: Point; readonly to: Point }[];
}

/** Plain JSON, so that it can be stored, or sent to a browser. */
export type TerrainData = SquareData | HexData | WaypointData;
