/** What the numbers of an ASCII level's symbols tell: whether it is a level at all, and which may be its walls. */
import type { WallReport } from "../parsed-level.ts";
import { LevelError, quoted } from "../problems/level-error.ts";
import type { Drawing } from "./drawing.ts";
import { CELLS, type Legend } from "./legend.ts";

const FEW_SYMBOLS = 10;
const MOST_STRANGE = 0.75;
const MOST_SUGGESTED = 2;

/** Where any symbol may be a kind's, any text would pass for a level. But a real one is mostly walls and floor. */
export function checkLooksLikeLevel(drawing: Drawing, legend: Legend): void {
  const { counts } = drawing;
  const total = (symbols: readonly string[]): number =>
    symbols.reduce((sum, symbol) => sum + (counts.get(symbol) ?? 0), 0);
  const strange = strangeSymbols(drawing, legend);
  const all = total([...counts.keys()].filter((symbol) => symbol !== " "));
  if (total(strange) <= Math.max(FEW_SYMBOLS, all * MOST_STRANGE) || /^\d+$/.test(strange.join(""))) return;
  const fault = "This is no Tiled map or Moving AI map, and has too few walls and floors for an ASCII level.";
  throw new LevelError(
    "unknown-format",
    fault,
    `Check its path, or name its game. ${wallLines(drawing, legend)}`,
  );
}

export function wallReportOf(drawing: Drawing, legend: Legend): WallReport {
  const walls = [...drawing.counts]
    .filter(([symbol]) => legend.grounds.get(symbol)?.cell === CELLS.wall)
    .sort(([, a], [, b]) => b - a);
  const [commonest = CELLS.wall] = walls[0] ?? [];
  const written = commonest === " " ? "space" : commonest;
  const hasVoidSpaces = drawing.counts.has(" ") && legend.grounds.get(" ")?.cell === CELLS.void;
  return {
    sources: walls.map(([symbol, count]) => ({ rule: `the symbol ${quoted(symbol)}`, walls: count })),
    notes: [],
    ifNone: wallLines(drawing, legend),
    ifNearlyAll: hasVoidSpaces
      ? 'If the spaces are floor, add the line "space = floor".'
      : `If ${quoted(commonest)} is no wall, add the line "${written} = floor".`,
  };
}

/** Walls run round the edge of most maps, so the strange symbols that are commonest there are the likeliest. */
function wallLines(drawing: Drawing, legend: Legend): string {
  const { rows } = drawing;
  const onEdge = new Map(strangeSymbols(drawing, legend).map((symbol) => [symbol, 0]));
  for (const [index, { symbols }] of rows.entries()) {
    const edge =
      index === 0 || index === rows.length - 1 ? symbols : [symbols[0] ?? "", symbols.at(-1) ?? ""];
    for (const symbol of edge) if (onEdge.has(symbol)) onEdge.set(symbol, (onEdge.get(symbol) ?? 0) + 1);
  }
  const ranked = [...onEdge]
    .sort(([, a], [, b]) => b - a)
    .filter(([, count], rank) => rank === 0 || count > 1);
  const lines = ranked.slice(0, MOST_SUGGESTED).map(([symbol]) => quoted(`${symbol} = wall`));
  return `Walls are drawn with "#". For other symbols, add a line such as ${lines.join(" or ") || '"X = wall"'}.`;
}

function strangeSymbols({ counts }: Drawing, { grounds, entities }: Legend): string[] {
  return [...counts.keys()].filter((symbol) => !grounds.has(symbol) && !entities.has(symbol));
}
