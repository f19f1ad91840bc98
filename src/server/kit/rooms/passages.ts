/** Where rooms could be joined: by a straight line through the wall, or the rock, between them. */
import { type Area, checkWhole, fits, type GridOptions, nodesIn, withWalls } from "./floor-plan.ts";

const ROCK = -1;

export interface Passage {
  /** From the first room of its pair to the second. */
  readonly nodes: readonly number[];
  /** The difference between a node of it and the one beside that. */
  readonly across: number;
}

/** Two rooms that face each other. The first lies to the north or west. */
export interface Pair {
  readonly rooms: readonly [number, number];
  /** All are equally long. */
  readonly passages: Passage[];
}

export function pairsAmong(areas: readonly Area[], grid: GridOptions): Pair[] {
  const { width, height } = grid;
  const roomAt = roomsByNode(areas, grid);
  const pairs = new Map<number, Pair>();
  const follow = (from: number, first: number, along: number, across: number, cells: number): void => {
    const nodes: number[] = [];
    for (let node = first; nodes.length < cells; node += along) {
      const to = roomAt[node] ?? ROCK;
      if (to !== ROCK) {
        const key = from * areas.length + to;
        const pair = pairs.get(key) ?? { rooms: [from, to], passages: [] };
        pairs.set(key, pair);
        pair.passages.push({ nodes, across });
        return;
      }
      // It would take away the wall of a room that it passes.
      if (roomAt[node - across] !== ROCK || roomAt[node + across] !== ROCK) return;
      nodes.push(node);
    }
  };
  for (const [index, area] of areas.entries()) {
    const [east, south] = [area.x + area.width, area.y + area.height];
    for (let row = area.y; row < south; row++) follow(index, row * width + east, 1, width, width - east);
    for (let column = area.x; column < east; column++)
      follow(index, south * width + column, width, 1, height - south);
  }
  return [...pairs.values()];
}

function roomsByNode(areas: readonly Area[], grid: GridOptions): Int32Array {
  const roomAt = new Int32Array(grid.width * grid.height).fill(ROCK);
  for (const [index, area] of areas.entries()) {
    for (const key of ["x", "y", "width", "height"] as const)
      checkWhole(`The "${key}" of room ${index}`, area[key], 1);
    if (!fits(area, grid))
      throw new RangeError(`Room ${index} and its walls do not fit in ${grid.width}x${grid.height} cells.`);
    const taken = nodesIn(withWalls(area), grid.width).find((node) => roomAt[node] !== ROCK);
    if (taken !== undefined)
      throw new RangeError(`Rooms ${roomAt[taken]} and ${index} leave no cell for a wall between them.`);
    for (const node of nodesIn(area, grid.width)) roomAt[node] = index;
  }
  return roomAt;
}
