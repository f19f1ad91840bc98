import { checkList, type Graph, type Heuristic, type Position, shown } from "../graph.ts";
import type { Cell } from "../terrain/cells.ts";
import type { GridData } from "../terrain/data.ts";

export const FLOOR = 0;
export const WALL = 1;
export const VOID = 2;
const SYMBOLS = ".# ";
const CODES = { floor: FLOOR, wall: WALL, void: VOID } as const;

/** Other cells for some nodes of a grid. */
export interface GridPatch {
  readonly grid: Grid;
  readonly cells: readonly (readonly [node: number, cell: Cell])[];
}

interface Layers {
  readonly cells: Uint8Array;
  readonly heights: Float64Array | undefined;
  readonly weights: Float64Array | undefined;
  /** Of every floor, if there are no `weights`. */
  readonly usualWeight: number;
}

/** What square and hex grids have in common: cells in rows, and links that all run both ways. */
export abstract class Grid implements Graph {
  readonly width: number;
  readonly height: number;
  readonly size: number;
  /** FLOOR, WALL or VOID for each node. */
  readonly cells: Uint8Array;
  /** The lowest weight of any floor, by which a heuristic is scaled so as not to overestimate. */
  readonly lightest: number;
  /** Undefined when every floor weighs the same. */
  readonly weights: Float64Array | undefined;
  readonly heights: Float64Array | undefined;
  /** For a patched grid, the one that was read. Ground that has changed soon will again, so no search builds tables for it. */
  readonly original: Grid | undefined;
  abstract readonly maxDegree: 4 | 6 | 8;
  abstract readonly heuristic: Heuristic;

  /** With a `patch`, it is a copy of another grid of the same data, which takes far less time than reading that. */
  constructor(data: GridData, patch?: GridPatch) {
    this.width = checkSide(data.width, "width");
    this.height = checkSide(data.height, "height");
    this.size = this.width * this.height;
    this.original = patch && (patch.grid.original ?? patch.grid);
    const { cells, heights, weights, usualWeight } = patch
      ? patchedLayers(patch)
      : readLayers(data, this.size);
    const { lightest, heaviest } = weights
      ? weightSpan(weights, cells)
      : { lightest: usualWeight, heaviest: 0 };
    this.cells = cells;
    this.heights = heights;
    this.lightest = lightest;
    this.weights = lightest < heaviest ? weights : undefined;
  }

  abstract position(node: number): Position;

  /** Like `neighbours`, but with the bare length of each step. */
  abstract steps(node: number, nodes: Int32Array, lengths: Float64Array): number;

  weight(node: number): number {
    if (this.cells[node] !== FLOOR) return Infinity;
    return this.weights?.[node] ?? this.lightest;
  }

  neighbours(node: number, nodes: Int32Array, costs: Float64Array): number {
    const count = this.steps(node, nodes, costs);
    if (this.weights === undefined && this.lightest === 1) return count;
    for (let link = 0; link < count; link++) {
      costs[link] = (costs[link] ?? 0) * this.weight(nodes[link] ?? 0);
    }
    return count;
  }

  /** Every cell, walls too, whose centre is within a straight-line range. Heights do not count. */
  around(node: number, range: number): number[] {
    const centre = this.position(node);
    const column = node % this.width;
    const row = (node - column) / this.width;
    const reach = reachOf(range);
    const found: number[] = [];
    for (let y = Math.max(0, row - reach); y <= Math.min(this.height - 1, row + reach); y++) {
      for (let x = Math.max(0, column - reach); x <= Math.min(this.width - 1, column + reach); x++) {
        const other = this.position(y * this.width + x);
        const across = other.x - centre.x;
        const down = other.y - centre.y;
        if (across * across + down * down <= range * range + 1e-9) found.push(y * this.width + x);
      }
    }
    return found;
  }

  /** How many cells `around` looks at, at most. */
  cellsAround(range: number): number {
    const side = 2 * reachOf(range) + 1;
    return Math.min(side, this.width) * Math.min(side, this.height);
  }

  isFloor(column: number, row: number): boolean {
    return this.contains(column, row) && this.cells[row * this.width + column] === FLOOR;
  }

  contains(column: number, row: number): boolean {
    return column >= 0 && column < this.width && row >= 0 && row < this.height;
  }
}

export function isPatched(graph: Graph): boolean {
  return graph instanceof Grid && graph.original !== undefined;
}

/** Lines of hexes lie closer together than 1, so the box that holds a range is larger than the range. */
function reachOf(range: number): number {
  return Math.ceil(range * 1.16);
}

function readLayers(data: GridData, size: number): Layers {
  return {
    cells: readCells(data.cells, size),
    heights: data.heights && readNumbers(data.heights, size, "height"),
    weights: data.weights && readNumbers(data.weights, size, "weight"),
    usualWeight: 1,
  };
}

/** A layer of numbers is shared with the other grid unless one of them changes. */
function patchedLayers({ grid, cells: changes }: GridPatch): Layers {
  const cells = grid.cells.slice();
  let { heights, weights } = grid;
  const owned = (layer: Float64Array | undefined, shared: typeof layer, usual: number): Float64Array =>
    layer && layer !== shared ? layer : (shared?.slice() ?? new Float64Array(grid.size).fill(usual));
  for (const [node, { ground, weight = 1, height = 0 }] of changes) {
    cells[node] = CODES[ground];
    if (height !== (heights?.[node] ?? 0)) {
      heights = owned(heights, grid.heights, 0);
      heights[node] = height;
    }
    if (ground === "floor" && weight !== (weights?.[node] ?? grid.lightest)) {
      weights = owned(weights, grid.weights, grid.lightest);
      weights[node] = weight;
    }
  }
  return { cells, heights, weights, usualWeight: grid.lightest };
}

function checkSide(cells: number, name: string): number {
  if (Number.isInteger(cells) && cells >= 1) return cells;
  throw new RangeError(`A grid's ${name} must be a whole number above 0, but is ${shown(cells)}.`);
}

function readCells(text: string, size: number): Uint8Array {
  if (typeof text !== "string") throw new RangeError(`"cells" must be a string, but is ${shown(text)}.`);
  if (text.length !== size) {
    throw new RangeError(`The grid has ${size} cells, but "cells" has ${text.length} characters.`);
  }
  const cells = new Uint8Array(size);
  for (let node = 0; node < size; node++) {
    const cell = SYMBOLS.indexOf(text.charAt(node));
    if (cell < 0) {
      throw new RangeError(`Cell ${node} is ${JSON.stringify(text[node])}, but must be ".", "#" or " ".`);
    }
    cells[node] = cell;
  }
  return cells;
}

function readNumbers(numbers: readonly number[], size: number, name: string): Float64Array {
  if (!ArrayBuffer.isView(numbers)) checkList(numbers, `"${name}s"`);
  if (numbers.length !== size) {
    throw new RangeError(`The grid has ${size} cells, but ${numbers.length} ${name}s.`);
  }
  const bad = numbers.findIndex((value) => !Number.isFinite(value));
  if (bad >= 0) throw new RangeError(`The ${name} of cell ${bad} must be finite, but is ${numbers[bad]}.`);
  return Float64Array.from(numbers);
}

function weightSpan(weights: Float64Array, cells: Uint8Array): { lightest: number; heaviest: number } {
  let lightest = Infinity;
  let heaviest = 0;
  weights.forEach((weight, node) => {
    if (weight < 0)
      throw new RangeError(`The weight of cell ${node} must be zero or more, but is ${weight}.`);
    if (cells[node] !== FLOOR) return;
    lightest = Math.min(lightest, weight);
    heaviest = Math.max(heaviest, weight);
  });
  return { lightest: lightest === Infinity ? 1 : lightest, heaviest };
}
