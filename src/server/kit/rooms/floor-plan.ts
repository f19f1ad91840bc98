import type { HexData, SquareData } from "../../../../shared/space/index.ts";

/** A rectangle of floor, without its walls. `x` and `y` are the column and row of its top left cell. */
export interface Area {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

export interface PlannedRoom extends Area {
  readonly nodes: readonly number[];
  readonly centre: number;
  /** The rooms that a doorway or a corridor leads to, by index. */
  readonly adjoins: readonly number[];
}

/** A gap in the wall of the room `from`. A corridor of three cells or more has one at each end. */
export interface Doorway {
  readonly at: number;
  readonly from: number;
  readonly to: number;
}

/** The cells that have one of two rooms on each side, in reading order. Their doorway, if any, is among them. */
export interface SharedWall {
  readonly rooms: readonly [number, number];
  readonly nodes: readonly number[];
}

export interface FloorPlan {
  readonly terrain: SquareData | HexData;
  readonly rooms: readonly PlannedRoom[];
  readonly doorways: readonly Doorway[];
  readonly sharedWalls: readonly SharedWall[];
}

export interface GridOptions {
  /** In cells, the outer walls included. */
  readonly width: number;
  readonly height: number;
  /** 4 by default. With 6, the cells are hexes. */
  readonly directions?: 4 | 6 | 8;
  /** How many ways to add to those that connect the rooms. There are fewer if no more fit. */
  readonly loops?: number;
}

const LONGEST_SIDE = 256;
const MOST_LOOPS = 1000;

export function checkWhole(name: string, value: number, least: number, most = Infinity): void {
  if (Number.isInteger(value) && value >= least && value <= most) return;
  const range = most === Infinity ? `of at least ${least}` : `from ${least} to ${most}`;
  const shown = typeof value === "number" ? value : JSON.stringify(value);
  throw new RangeError(`${name} must be a whole number ${range}, but is ${shown}.`);
}

export function checkGrid(random: unknown, { width, height, directions = 4, loops = 0 }: GridOptions): void {
  if (typeof random !== "function")
    throw new TypeError("The first argument must be `random`, a function that gives numbers from 0 up to 1.");
  checkWhole('"width"', width, 3, LONGEST_SIDE);
  checkWhole('"height"', height, 3, LONGEST_SIDE);
  checkWhole('"loops"', loops, 0, MOST_LOOPS);
  if (![4, 6, 8].includes(directions))
    throw new RangeError(`"directions" must be 4, 6 or 8, but is ${JSON.stringify(directions)}.`);
}

/** In reading order, on a grid of this width. */
export function nodesIn({ x, y, width, height }: Area, gridWidth: number): number[] {
  const nodes: number[] = [];
  for (let row = y; row < y + height; row++)
    for (let column = x; column < x + width; column++) nodes.push(row * gridWidth + column);
  return nodes;
}

export function withWalls({ x, y, width, height }: Area): Area {
  return { x: x - 1, y: y - 1, width: width + 2, height: height + 2 };
}

/** Whether its walls are on the grid too. */
export function fits({ x, y, width, height }: Area, grid: GridOptions): boolean {
  return x >= 1 && y >= 1 && x + width < grid.width && y + height < grid.height;
}
