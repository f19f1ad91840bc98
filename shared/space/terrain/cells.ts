/** A grid's data, one cell at a time. */
import type { HexData, SquareData } from "./data.ts";
import type { Ground } from "./terrain.ts";

export type CellGrid = SquareData | HexData;

/** All that a grid says of one node. What is usual is left out: no surface, a weight of 1, a height of 0. */
export type Cell = {
  readonly ground: Ground;
  readonly surface?: string;
  readonly weight?: number;
  readonly height?: number;
};

const SYMBOLS = { floor: ".", wall: "#", void: " " } as const;
const BARE = {
  floor: Object.freeze({ ground: "floor" }),
  wall: Object.freeze({ ground: "wall" }),
  void: Object.freeze({ ground: "void" }),
} as const;

/** Equal cells are written alike. */
export function cellOf(ground: Ground, surface: string | null = null, weight = 1, height = 0): Cell {
  if (surface === null && weight === 1 && height === 0) return BARE[ground];
  return {
    ground,
    ...(surface !== null && { surface }),
    ...(weight !== 1 && { weight }),
    ...(height !== 0 && { height }),
  };
}

export function isSameCell(a: Cell, b: Cell): boolean {
  return a.ground === b.ground && a.surface === b.surface && a.weight === b.weight && a.height === b.height;
}

export function cellIn({ cells, surfaces, weights, heights }: CellGrid, node: number): Cell {
  const symbol = cells[node];
  const ground = symbol === SYMBOLS.floor ? "floor" : symbol === SYMBOLS.wall ? "wall" : "void";
  return cellOf(ground, surfaces?.[node], weights?.[node], heights?.[node]);
}

/** A copy of a grid with other cells on some nodes. */
export function withCells(grid: CellGrid, changes: Iterable<readonly [number, Cell]>): CellGrid {
  const cells = grid.cells.split("");
  const written = <T>(list: T[] | undefined, usual: T, node: number, value: T): T[] | undefined => {
    const target = list ?? (value === usual ? undefined : new Array<T>(cells.length).fill(usual));
    if (target) target[node] = value;
    return target;
  };
  let [surfaces, weights, heights] = [grid.surfaces?.slice(), grid.weights?.slice(), grid.heights?.slice()];
  for (const [node, { ground, surface = null, weight = 1, height = 0 }] of changes) {
    cells[node] = SYMBOLS[ground];
    surfaces = written(surfaces, null, node, surface);
    weights = written(weights, 1, node, weight);
    heights = written(heights, 0, node, height);
  }
  return { ...grid, cells: cells.join(""), surfaces, weights, heights };
}

/** A grid of the same shape and size that is all plain floor. Its parts are named, so that no other tells of the original. */
export function blankOf(grid: CellGrid): CellGrid {
  const { width, height, legend } = grid;
  const common = { width, height, cells: SYMBOLS.floor.repeat(width * height), ...(legend && { legend }) };
  return grid.shape === "square"
    ? { shape: "square", directions: grid.directions, ...common }
    : { shape: "hex", orientation: grid.orientation, stagger: grid.stagger, ...common };
}
