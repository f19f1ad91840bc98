/**
 * Levels drawn as text. "#" is wall, "." floor and a space void; a kind's symbol places one on floor, and a
 * digit names a spot. Lines with "=" are the legend, and lines that begin with ";" are comments.
 */
import { isInside } from "../../../shared/space/index.ts";
import type { Game } from "../engine/game.ts";
import type { Furniture, Placement, Route } from "../engine/level.ts";
import { type Outline, readLegend } from "./legend.ts";
import { LevelError } from "./level-error.ts";
import type { Grid } from "./moving-ai.ts";
import { type Line, linesOf } from "./text.ts";

export interface Drawing extends Furniture {
  readonly grid: Grid;
  /** The nodes of every symbol but wall, floor and void. */
  readonly spots: ReadonlyMap<string, readonly number[]>;
}

const GROUND = "#. ";

export function readAscii(text: string, kinds: Game["kinds"]): Drawing {
  const lines = linesOf(text.normalize()).filter((line) => !line.text.trimStart().startsWith(";"));
  const legend = readLegend(lines.filter(isLegend), kinds);
  const rows = rowsOf(lines.filter((line) => !isLegend(line)));
  const width = rows.reduce((widest, { symbols }) => Math.max(widest, symbols.length), 0);
  const waypoints = new Set(
    [...legend.routes, ...legend.zones].flatMap((outline) => outline.spots.map(({ symbol }) => symbol)),
  );

  const placements: Placement[] = [];
  const floors = new Map<number, { cost: number; height: number }>();
  const spots = new Map<string, number[]>();
  const cells = rows.map(({ symbols, number, indent }, row) => {
    const ground = symbols.map((symbol, column) => {
      if (GROUND.includes(symbol)) return symbol;
      const at = row * width + column;
      const floor = legend.floors.get(symbol);
      const entity = floor ? undefined : legend.entities.get(symbol);
      if (floor) floors.set(at, floor);
      if (!entity && !floor && !/\d/.test(symbol) && !waypoints.has(symbol)) {
        const known = ["#", ".", ...legend.entities.keys(), ...legend.floors.keys()].join(" ");
        const message = `${JSON.stringify(symbol)} in column ${indent + column + 1} is none of ${known} or a digit.`;
        throw new LevelError("unknown-symbol", message, number);
      }
      if (entity) placements.push({ ...entity, at });
      spots
        .set(symbol, spots.get(symbol) ?? [])
        .get(symbol)
        ?.push(at);
      return ".";
    });
    return ground.join("").padEnd(width);
  });

  const each = (value: (node: number) => number): number[] =>
    Array.from({ length: width * rows.length }, (_, node) => value(node));
  const relief = floors.size > 0 && {
    weights: each((node) => floors.get(node)?.cost ?? 1),
    heights: each((node) => floors.get(node)?.height ?? 0),
  };
  const grid = { width, height: rows.length, cells: cells.join(""), ...relief };
  const routes = Object.fromEntries(legend.routes.map((outline) => [outline.name, routeOf(outline, spots)]));
  const zones = Object.fromEntries(
    legend.zones.map((outline) => [outline.name, zoneOf(outline, spots, grid)]),
  );
  return { grid, placements, routes, zones, spots };
}

function routeOf({ spots: stops, backAndForth, line }: Outline, spots: Drawing["spots"]): Route {
  return {
    waypoints: stops.map(({ symbol, ...rest }) => ({ at: spotOf(spots, symbol, line), ...rest })),
    backAndForth,
  };
}

/** Two spots are opposite corners of a rectangle; more are the corners of a polygon. */
function zoneOf({ spots: marks, line }: Outline, spots: Drawing["spots"], { width, cells }: Grid): number[] {
  const pointOf = (node: number) => ({ x: node % width, y: Math.floor(node / width) });
  const corners = marks.map(({ symbol }) => pointOf(spotOf(spots, symbol, line)));
  const [a, b] = corners;
  const polygon = a && b && corners.length === 2 ? [a, { x: b.x, y: a.y }, b, { x: a.x, y: b.y }] : corners;
  return [...cells].flatMap((cell, node) => (cell === "." && isInside(polygon, pointOf(node)) ? [node] : []));
}

function isLegend({ text }: Line): boolean {
  return text.includes("=");
}

/** The map's rows, without the blank lines round them or the indentation that they share. */
function rowsOf(lines: readonly Line[]): { number: number; indent: number; symbols: string[] }[] {
  const filled = lines.filter(({ text }) => text !== "");
  if (filled.length === 0) throw new LevelError("empty", "The level has no map.");
  const indent = filled.reduce(
    (least, { text }) => Math.min(least, text.length - text.trimStart().length),
    Infinity,
  );
  return filled.map(({ number, text }) => ({
    number,
    indent,
    symbols: [...text.slice(indent).replaceAll("\u00a0", " ")],
  }));
}

function spotOf(spots: Drawing["spots"], symbol: string, line: number): number {
  const [node, ...others] = spots.get(symbol) ?? [];
  if (node !== undefined && others.length === 0) return node;
  const fault = node === undefined ? "is not on the map" : "is on the map more than once";
  throw new LevelError("bad-spot", `The spot ${JSON.stringify(symbol)} ${fault}.`, line);
}
