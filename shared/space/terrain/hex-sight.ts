import type { NodeSet } from "../graph.ts";
import { FLOOR, VOID } from "../graphs/grid.ts";
import type { HexGrid } from "../graphs/hex-grid.ts";

/** Moves a line off the edges between hexes, by too little to matter anywhere else. */
const NUDGE = 1e-6;

/** A hex is seen if the line of hexes to it is clear. A line along an edge may take either side of it. */
export function hexSight(grid: HexGrid, origin: number, range: number, opaque?: NodeSet): number[] {
  const isClear = (node: number | undefined): boolean =>
    node !== undefined && grid.cells[node] === FLOOR && !opaque?.has(node);

  const isOpen = (from: number, to: number, nudge: number): boolean => {
    const line = grid.lineOf(from);
    const slant = grid.slantOf(from);
    const lines = grid.lineOf(to) - line;
    const slants = grid.slantOf(to) - slant;
    const steps = Math.max(Math.abs(lines), Math.abs(slants), Math.abs(lines + slants));
    for (let step = 1; step < steps; step++) {
      const share = step / steps;
      const node = grid.nodeNearest(line + lines * share + nudge, slant + slants * share + 2 * nudge);
      if (!isClear(node)) return false;
    }
    return true;
  };

  const others = grid.around(origin, range).filter((node) => {
    if (node === origin || grid.cells[node] === VOID) return false;
    // Always drawn from the lower node, so that both ends get the very same line.
    const from = Math.min(origin, node);
    const to = Math.max(origin, node);
    return isOpen(from, to, NUDGE) || isOpen(from, to, -NUDGE);
  });
  return [origin, ...others];
}
