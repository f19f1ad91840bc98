export interface Point {
  readonly x: number;
  readonly y: number;
}

/** How a surface is shown. Its pattern tells it from others without the colour. */
export interface SurfaceLook {
  readonly name: string;
  readonly label: string;
  /** As `#rrggbb`. */
  readonly colour: string;
  readonly pattern:
    | "trees"
    | "hills"
    | "waves"
    | "road"
    | "rocks"
    | "grass"
    | "dots"
    | "stripes"
    | "checks"
    | "cracks"
    | "tiles"
    | "planks"
    | "marble"
    | "carpet";
}

/** How a kind of link is shown. */
export interface LinkLook {
  readonly name: string;
  readonly label: string;
  /** As `#rrggbb`. */
  readonly colour: string;
  readonly line: "solid" | "dashed" | "dotted" | "double" | "ties";
}

/** The looks of the names that a terrain uses, in the order in which its game declares them. */
export interface TerrainLegend {
  readonly surfaces: readonly SurfaceLook[];
  readonly linkKinds: readonly LinkLook[];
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
  /** The name of each cell's ground, such as "forest", or null for plain floor. */
  readonly surfaces?: readonly (string | null)[];
  /** Added when a game reads the level. */
  readonly legend?: TerrainLegend;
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
  readonly points: readonly (Point & {
    readonly z?: number;
    readonly weight?: number;
    readonly surface?: string;
  })[];
  readonly links: readonly {
    readonly from: number;
    readonly to: number;
    readonly oneWay?: boolean;
    /** Replaces the link's length times the weight of the point that it enters. */
    readonly cost?: number;
    /** Such as "tram". Two points may be joined by several links. */
    readonly kind?: string;
  }[];
  /** Segments that stop sight. They do not cut links. */
  readonly walls?: readonly { readonly from: Point; readonly to: Point }[];
  /** Added when a game reads the level. */
  readonly legend?: TerrainLegend;
}

/** Plain JSON, so that it can be stored, or sent to a browser. */
export type TerrainData = SquareData | HexData | WaypointData;
