/** Where Tiled shows things, for each of its four orientations. "Pixels" are those of the editor's screen. */
import type { HexData, Point } from "../../../../../shared/space/index.ts";
import type { Cell } from "../../problems/level-error.ts";
import type { MapDocument } from "../file/documents.ts";

export interface Projection {
  /** The pixel of a position as objects store it. */
  pixelOf(position: Point): Point;
  centreOf(cell: Cell): Point;
  cellAt(pixel: Point): Cell;
  /** The column and row of a cell on the board, which is seen from above, and back. */
  onBoard(cell: Cell): Cell;
  inEditor(square: Cell): Cell;
  /** The pixels from one column to the next, and from one row to the next. */
  readonly pitch: Point;
  /** From a cell's centre to those of half of its neighbours. The others lie opposite. */
  readonly steps: readonly Point[];
  readonly hexes?: Pick<HexData, "orientation" | "stagger">;
}

type Shape = Omit<MapDocument, "layers" | "tilesets">;

const same = <T>(value: T): T => value;
const transposed = ({ x, y }: Point): Point => ({ x: y, y: x });

export function projectionOf(map: Shape): Projection {
  if (map.orientation === "orthogonal") return orthogonal(map);
  if (map.orientation === "isometric") return isometric(map);
  if (map.staggeraxis === "y") return staggeredRows(map);
  // Staggered columns are staggered rows, mirrored in the diagonal.
  const rows = staggeredRows({ ...map, tilewidth: map.tileheight, tileheight: map.tilewidth });
  const mirrored = (work: (point: Point) => Point) => (point: Point) => transposed(work(transposed(point)));
  return {
    pixelOf: same,
    centreOf: mirrored(rows.centreOf),
    cellAt: mirrored(rows.cellAt),
    onBoard: mirrored(rows.onBoard),
    inEditor: mirrored(rows.inEditor),
    pitch: transposed(rows.pitch),
    steps: rows.steps.map(transposed),
    hexes: rows.hexes && { ...rows.hexes, orientation: "flat" },
  };
}

function orthogonal({ tilewidth: width, tileheight: height }: Shape): Projection {
  return {
    pixelOf: same,
    centreOf: ({ x, y }) => ({ x: (x + 0.5) * width, y: (y + 0.5) * height }),
    cellAt: ({ x, y }) => ({ x: floor(x / width), y: floor(y / height) }),
    onBoard: same,
    inEditor: same,
    pitch: { x: width, y: height },
    steps: [
      { x: width, y: 0 },
      { x: 0, y: height },
    ],
  };
}

/** Objects are stored along the map's own axes, with a tile's height to a cell on both. */
function isometric({ tilewidth: width, tileheight: height }: Shape): Projection {
  const pixelOf = ({ x, y }: Point): Point => ({ x: ((x - y) * width) / (2 * height), y: (x + y) / 2 });
  return {
    pixelOf,
    centreOf: ({ x, y }) => pixelOf({ x: (x + 0.5) * height, y: (y + 0.5) * height }),
    cellAt: ({ x, y }) => ({ x: floor(y / height + x / width), y: floor(y / height - x / width) }),
    onBoard: same,
    inEditor: same,
    pitch: { x: width, y: height },
    steps: downBothWays(width / 2, height / 2),
  };
}

/** Hexagons, or diamonds: those are hexagons whose upright sides have no length, and make a grid turned by 45°. */
function staggeredRows({
  orientation,
  tilewidth,
  tileheight,
  hexsidelength,
  staggerindex,
}: Shape): Projection {
  const isHex = orientation === "hexagonal";
  // Tiled lays these out in whole half tiles.
  const [width = 2, height = 2] = [tilewidth, tileheight].map((length) => Math.max(2, length & ~1));
  const side = isHex ? Math.min(hexsidelength, height) : 0;
  const slope = (height - side) >> 1;
  const pitch = { x: width, y: slope + side };
  const even = staggerindex === "even" ? 1 : 0;
  const pushed = (row: number): number => (row + even) & 1;
  const centreOf = ({ x, y }: Cell): Point => ({
    x: (x + (1 + pushed(y)) / 2) * width,
    y: y * pitch.y + height / 2,
  });

  const cellAt = (pixel: Point): Cell => {
    const inRow = (y: number): Cell => ({ x: floor(pixel.x / width - pushed(y) / 2), y });
    const lower = inRow(floor(pixel.y / pitch.y));
    const aside = Math.abs(pixel.x - centreOf(lower).x) / (width / 2);
    return pixel.y - lower.y * pitch.y >= aside * slope ? lower : inRow(lower.y - 1);
  };
  const flat = { pixelOf: same, centreOf, cellAt, pitch, steps: downBothWays(width / 2, pitch.y) };
  if (isHex)
    return {
      ...flat,
      onBoard: same,
      inEditor: same,
      steps: [...flat.steps, { x: width, y: 0 }],
      hexes: { orientation: "pointy", stagger: staggerindex },
    };
  return {
    ...flat,
    onBoard: ({ x, y }) => ({ x: x + ((y + even + 1) >> 1), y: ((y + even) >> 1) - x }),
    inEditor: ({ x, y }) => ({ x: (x - y) >> 1, y: x + y - even }),
  };
}

function downBothWays(across: number, down: number): Point[] {
  return [-across, across].map((x) => ({ x, y: down }));
}

/** A position that rounding has left a hair short of a cell's edge is on it. */
function floor(cells: number): number {
  return Math.floor(cells + 1e-7);
}
