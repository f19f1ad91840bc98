/** The rows of an ASCII level, and the grid that they draw. */
import type { Line } from "../io/text.ts";
import type { Grid } from "../moving-ai/read-map.ts";
import { LevelError } from "../problems/level-error.ts";
import { checkSize } from "../problems/limits.ts";
import { CELLS, type Legend } from "./legend.ts";

interface Row {
  readonly number: number;
  readonly indent: number;
  /** A string will do, unless a symbol takes two of its units. */
  readonly symbols: string | readonly string[];
}

export interface Drawing {
  readonly rows: readonly Row[];
  readonly width: number;
  /** How often each symbol is there. A short row ends in spaces. */
  readonly counts: ReadonlyMap<string, number>;
  /** The nodes of every symbol but "#", "." and the space. */
  readonly spots: ReadonlyMap<string, readonly number[]>;
}

export function drawingOf(lines: readonly Line[]): Drawing {
  const rows = rowsOf(lines);
  const width = rows.reduce((widest, { symbols }) => Math.max(widest, symbols.length), 0);
  checkSize(width, rows.length);
  const plain = new Set<string>(Object.values(CELLS));
  const counts = new Map<string, number>();
  const spots = new Map<string, number[]>();
  eachSymbol(rows, width, (symbol, node) => {
    counts.set(symbol, (counts.get(symbol) ?? 0) + 1);
    if (plain.has(symbol)) return;
    const nodes = spots.get(symbol) ?? [];
    spots.set(symbol, nodes);
    nodes.push(node);
  });
  return { rows, width, counts, spots };
}

/** Any symbol that the legend does not call ground stands on floor, with the surface of "." unless it names its own. */
export function gridOf({ rows, width, counts }: Drawing, { grounds, beneath }: Legend): Grid {
  const size = width * rows.length;
  const isUneven = [...grounds].some(
    ([symbol, { cost, height }]) => counts.has(symbol) && (cost ?? height) !== undefined,
  );
  const relief = isUneven && {
    weights: new Array<number>(size).fill(1),
    heights: new Array<number>(size).fill(0),
  };
  const surfaceOf = (symbol: string): string | undefined => {
    const ground = grounds.get(symbol);
    if (!ground) return beneath.get(symbol) ?? grounds.get(CELLS.floor)?.surface;
    return ground.cell === CELLS.void ? undefined : ground.surface;
  };
  const surfaces = [...counts.keys()].some(surfaceOf) && new Array<string | null>(size).fill(null);
  const cells = Buffer.alloc(size);
  eachSymbol(rows, width, (symbol, node) => {
    const { cell = CELLS.floor, cost = 1, height = 0 } = grounds.get(symbol) ?? {};
    cells[node] = cell.charCodeAt(0);
    if (relief) [relief.weights[node], relief.heights[node]] = [cost, height];
    if (surfaces) surfaces[node] = surfaceOf(symbol) ?? null;
  });
  return {
    width,
    height: rows.length,
    cells: cells.toString("latin1"),
    ...relief,
    ...(surfaces && { surfaces }),
  };
}

function eachSymbol(
  rows: readonly Row[],
  width: number,
  visit: (symbol: string, node: number) => void,
): void {
  for (const [row, { symbols }] of rows.entries()) {
    for (let column = 0; column < width; column++) visit(symbols[column] ?? " ", row * width + column);
  }
}

/** The map's rows, without the blank lines round them or the indentation that they share. */
function rowsOf(lines: readonly Line[]): Row[] {
  const filled = lines.filter(({ text }) => text !== "");
  if (filled.length === 0) throw new LevelError("empty", "The level has no map.", "Draw one.");
  const indent = filled.reduce(
    (least, { text }) => Math.min(least, text.length - text.trimStart().length),
    Infinity,
  );
  const tabsOf = ({ text }: Line): string => text.slice(0, indent).replace(/[^\t]/g, " ");
  const odd = filled.find((line) => tabsOf(line) !== tabsOf(filled[0] ?? line));
  if (odd) {
    const fault = "The rows are indented with both tabs and spaces, so their columns cannot be told.";
    throw new LevelError("bad-indent", fault, "Indent them all alike.", { line: odd.number });
  }
  return filled.map(({ number, text }) => {
    const symbols = text.slice(indent).replaceAll("\u00a0", " ");
    return { number, indent, symbols: /[\u{10000}-\u{10ffff}]/u.test(symbols) ? [...symbols] : symbols };
  });
}
