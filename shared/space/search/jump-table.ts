import { tableOf } from "../graph.ts";
import type { SquareGrid } from "../graphs/square-grid.ts";

/**
 * Of all equally short paths on a uniform grid, jump point search looks at one: the one that "sweeps" as early
 * as it can and "scans" afterwards. With 8 directions a sweep is diagonal and a scan is straight. With 4, a
 * sweep is vertical and a scan is horizontal. A sweep may turn into a scan anywhere, but a scan needs to turn
 * only where it has just passed the corner of a wall. Those cells are the jump points.
 */
export interface JumpTable {
  /**
   * At `node * directions + direction`. If positive: the steps to the next jump point (for a scan), or to the
   * next cell from which a scan finds one (for a sweep). Otherwise: minus the steps that can be taken at all.
   */
  readonly jumps: Int16Array | Int32Array;
  /** One bit for each direction that is a sweep. */
  readonly sweeps: number;
  /** The two scans that branch off a sweep, at `2 * direction` and the place after. */
  readonly branches: Uint8Array;
}

const LONGEST_16_BIT_JUMP = 2 ** 15 - 1;
const EIGHT_WAY = { sweeps: 0b1111_0000, branches: [0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 1, 2, 3, 0, 3] };
const FOUR_WAY = { sweeps: 0b1010, branches: [0, 0, 0, 2, 0, 0, 0, 2] };

export const jumpTableOf = /* @__PURE__ */ tableOf((grid: SquareGrid): JumpTable => {
  const { sweeps, branches } = grid.maxDegree === 8 ? EIGHT_WAY : FOUR_WAY;
  // No jump is longer than the grid, and most grids can do with half the memory.
  const Jumps = Math.max(grid.width, grid.height) <= LONGEST_16_BIT_JUMP ? Int16Array : Int32Array;
  const table = {
    jumps: new Jumps(grid.size * grid.maxDegree),
    sweeps,
    branches: Uint8Array.from(branches),
  };
  // Scans come first, since sweeps stop where scans succeed.
  for (const sweeping of [0, 1]) {
    for (let direction = 0; direction < grid.maxDegree; direction++) {
      if (((sweeps >> direction) & 1) === sweeping) fillDirection(grid, table, direction);
    }
  }
  return table;
});

/** The sideways steps, as bits, that are open at `node` but were shut one cell earlier in a scan. */
export function openingsAt(grid: SquareGrid, node: number, direction: number): number {
  const sideways = direction & 1 ? 0b0101 : 0b1010;
  const before = node - (grid.offsets[direction] ?? 0);
  return (grid.moves[node] ?? 0) & ~(grid.moves[before] ?? 0) & sideways;
}

function fillDirection(grid: SquareGrid, { jumps, sweeps, branches }: JumpTable, direction: number): void {
  const { size, moves, maxDegree } = grid;
  const offset = grid.offsets[direction] ?? 0;
  const isSweep = ((sweeps >> direction) & 1) === 1;
  const left = branches[2 * direction] ?? 0;
  const right = branches[2 * direction + 1] ?? 0;
  for (let index = 0; index < size; index++) {
    // Against the direction, so that the cell ahead is always done already.
    const node = offset > 0 ? size - 1 - index : index;
    if ((((moves[node] ?? 0) >> direction) & 1) === 0) continue;
    const ahead = (node + offset) * maxDegree;
    const stops = isSweep
      ? (jumps[ahead + left] ?? 0) > 0 || (jumps[ahead + right] ?? 0) > 0
      : openingsAt(grid, node + offset, direction) !== 0;
    const onward = jumps[ahead + direction] ?? 0;
    jumps[node * maxDegree + direction] = stops ? 1 : onward + (onward > 0 ? 1 : -1);
  }
}
