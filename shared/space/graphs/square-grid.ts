import type { Heuristic, Position } from "../graph.ts";
import { manhattan, octile, scaled } from "../heuristics.ts";
import type { SquareData } from "../terrain/data.ts";
import { Grid, type GridPatch } from "./grid.ts";

/** Directions 0 to 3 are east, south, west and north. Diagonal `4 + d` lies between `d` and the next. */
export const STEP_X: readonly number[] = [1, 0, -1, 0, 1, -1, -1, 1];
export const STEP_Y: readonly number[] = [0, 1, 0, -1, 1, 1, -1, -1];

/** A diagonal step needs floor on both sides of it: no corner is cut. */
export class SquareGrid extends Grid {
  readonly maxDegree: 4 | 8;
  readonly heuristic: Heuristic;
  /** What a step in each direction adds to a node. */
  readonly offsets: Int32Array;
  /** For each node, one bit per direction in which a step is legal. */
  readonly moves: Uint8Array;

  constructor(data: SquareData, patch?: GridPatch) {
    super(data, patch);
    if (data.directions !== 4 && data.directions !== 8) {
      throw new RangeError(`A square grid has 4 or 8 directions, not ${data.directions}.`);
    }
    this.maxDegree = data.directions;
    this.heuristic = scaled(data.directions === 4 ? manhattan : octile, this.lightest);
    this.offsets = Int32Array.from(STEP_X, (x, direction) => x + (STEP_Y[direction] ?? 0) * this.width);
    if (patch?.grid instanceof SquareGrid) {
      this.moves = patch.grid.moves.slice();
      for (const [node] of patch.cells) {
        if (this.cells[node] === patch.grid.cells[node]) continue;
        const { x, y } = this.position(node);
        this.findMoves(x - 1, y - 1, x + 1, y + 1);
      }
    } else {
      this.moves = new Uint8Array(this.size);
      this.findMoves(0, 0, this.width - 1, this.height - 1);
    }
  }

  position(node: number): Position {
    const x = node % this.width;
    return { x, y: (node - x) / this.width, z: this.heights?.[node] ?? 0 };
  }

  steps(node: number, nodes: Int32Array, lengths: Float64Array): number {
    let count = 0;
    for (let moves = this.moves[node] ?? 0; moves !== 0; moves &= moves - 1) {
      const direction = lowestBit(moves);
      nodes[count] = node + (this.offsets[direction] ?? 0);
      lengths[count++] = direction < 4 ? 1 : Math.SQRT2;
    }
    return count;
  }

  private findMoves(left: number, top: number, right: number, bottom: number): void {
    for (let row = Math.max(0, top); row <= Math.min(bottom, this.height - 1); row++) {
      for (let column = Math.max(0, left); column <= Math.min(right, this.width - 1); column++)
        this.moves[row * this.width + column] = this.isFloor(column, row) ? this.movesAt(column, row) : 0;
    }
  }

  private movesAt(column: number, row: number): number {
    let moves = 0;
    for (let direction = 0; direction < this.maxDegree; direction++) {
      const sides = direction < 4 ? 0 : (1 << (direction - 4)) | (1 << ((direction - 3) & 3));
      if ((moves & sides) !== sides) continue;
      if (this.isFloor(column + (STEP_X[direction] ?? 0), row + (STEP_Y[direction] ?? 0))) {
        moves |= 1 << direction;
      }
    }
    return moves;
  }
}

export function lowestBit(bits: number): number {
  return 31 - Math.clz32(bits & -bits);
}
