/**
 * Levels drawn as text. Unless the legend says otherwise, "#" is wall, "." floor and a space void; a kind's symbol
 * places one on floor, a surface's symbol is floor with that surface, and a digit names a spot. Lines with "=" are the
 * legend, and lines that begin with ";" are comments.
 */
import { isInside } from "../../../../shared/space/index.ts";
import type { Furniture, Placement, Route } from "../../engine/definition/level.ts";
import { type Line, linesOf } from "../io/text.ts";
import type { Grid } from "../moving-ai/read-map.ts";
import type { WallReport } from "../parsed-level.ts";
import { LevelError, type Place, quoted } from "../problems/level-error.ts";
import { Budget, checkLimit } from "../problems/limits.ts";
import { Problems, throwErrors } from "../problems/problems.ts";
import { keyOf, unknownName } from "../problems/spelling.ts";
import type { ReadOptions } from "../read-options.ts";
import { drawingOf, gridOf } from "./drawing.ts";
import { type Outline, readLegend } from "./legend.ts";
import { checkLooksLikeLevel, wallReportOf } from "./symbol-counts.ts";

export interface AsciiLevel extends Furniture {
  readonly grid: Grid;
  /** The nodes of every symbol but wall, floor and void. */
  readonly spots: ReadonlyMap<string, readonly number[]>;
  readonly places?: ReadonlyMap<Placement | Route, Place>;
  readonly wallReport?: WallReport;
}

/** It throws on a fault, with all of them in its message. */
export function readAscii(text: string, options: ReadOptions): AsciiLevel {
  const problems = new Problems();
  const drawing = parseAscii(text, options, problems);
  throwErrors(problems.all);
  return drawing;
}

/** Without kinds, any symbol is taken for one. */
export function parseAscii(text: string, options: ReadOptions, problems: Problems): AsciiLevel {
  const { kinds } = options;
  const lines = linesOf(text.normalize()).filter((line) => !line.text.trimStart().startsWith(";"));
  // A map that is drawn with "=" has spaces round the one in each line of its legend.
  const marker = lines.some((line) => line.text.trimStart().startsWith("= = ")) ? " = " : "=";
  const isLegend = (line: Line): boolean => line.text.includes(marker);
  checkLimit("objects", lines.filter(isLegend).length);
  const legend = readLegend(lines.filter(isLegend), options, problems);
  const drawing = drawingOf(lines.filter((line) => !isLegend(line)));
  if (!kinds) checkLooksLikeLevel(drawing, legend);
  const { rows, width, spots } = drawing;
  const grid = gridOf(drawing, legend);

  const places = new Map<Placement | Route, Place>();
  const budget = new Budget();
  const outlined = <T>(outlines: readonly Outline[], make: (outline: Outline) => T): Record<string, T> =>
    Object.fromEntries(
      outlines.flatMap((outline) => {
        const made = problems.at({ line: outline.line }).attempt(() => make(outline));
        return made === undefined ? [] : [[outline.name, made]];
      }),
    );
  const zones = outlined(legend.zones, (outline) => zoneOf(outline, spots, grid, budget));
  const routes = outlined(legend.routes, (outline) => {
    const route = routeOf(outline, spots);
    places.set(route, { line: outline.line });
    return route;
  });

  const routeNames = new Map(legend.routes.map(({ name }) => [keyOf(name), name]));
  const marks = new Set(
    [...legend.routes, ...legend.zones].flatMap((each) => each.spots.map(({ symbol }) => symbol)),
  );
  const placements = [...spots].flatMap(([symbol, nodes]) => {
    if (legend.grounds.has(symbol)) return [];
    const [first = 0] = nodes;
    const row = rows[Math.floor(first / width)];
    const here = problems.at({ line: row?.number });
    const isKnown = legend.entities.has(symbol) || marks.has(symbol) || /\d/.test(symbol);
    if (!isKnown && kinds) {
      const known = [...legend.grounds.keys(), ...legend.entities.keys()]
        .filter((each) => each !== " ")
        .slice(0, 100)
        .join(" ");
      const fault = `${quoted(symbol)} in column ${(row?.indent ?? 0) + (first % width) + 1} is none of ${known} or a digit.`;
      here.error(
        "unknown-symbol",
        fault,
        `Replace it, or define it in the legend, as in ${quoted(`${symbol} = wall`)} or ${quoted(`${symbol} = floor`)}. A comment begins with ";".`,
      );
    }
    const template = isKnown || kinds ? legend.entities.get(symbol) : { kind: symbol };
    if (!template) return [];
    budget.spend("objects", nodes.length);
    const { route: written, ...rest } = template;
    const route = written === undefined ? undefined : routeNames.get(keyOf(written));
    if (written !== undefined && route === undefined)
      here.add("error", unknownName("route", written, routeNames.values()).details);
    return nodes.map((at) => {
      const placement = {
        ...rest,
        ...(route !== undefined && Object.hasOwn(routes, route) && { route }),
        at,
      };
      places.set(placement, { line: rows[Math.floor(at / width)]?.number });
      return placement;
    });
  });
  placements.sort((a, b) => a.at - b.at);
  return { grid, placements, routes, zones, spots, places, wallReport: wallReportOf(drawing, legend) };
}

function routeOf({ spots: stops, backAndForth }: Outline, spots: AsciiLevel["spots"]): Route {
  return {
    waypoints: stops.map(({ symbol, ...rest }) => ({ at: spotOf(spots, symbol), ...rest })),
    backAndForth,
  };
}

/** Two spots are opposite corners of a rectangle; more are the corners of a polygon. */
function zoneOf(
  { spots: marks }: Outline,
  spots: AsciiLevel["spots"],
  { width, cells }: Grid,
  budget: Budget,
): number[] {
  const pointOf = (node: number) => ({ x: node % width, y: Math.floor(node / width) });
  const corners = marks.map(({ symbol }) => pointOf(spotOf(spots, symbol)));
  const [a, b] = corners;
  const polygon = a && b && corners.length === 2 ? [a, { x: b.x, y: a.y }, b, { x: a.x, y: b.y }] : corners;
  budget.spend("cells times corners in all its zones and shapes", cells.length * polygon.length);
  const nodes: number[] = [];
  for (let node = 0; node < cells.length; node++)
    if (cells[node] === "." && isInside(polygon, pointOf(node))) nodes.push(node);
  return nodes;
}

function spotOf(spots: AsciiLevel["spots"], symbol: string): number {
  const nodes = spots.get(symbol) ?? [];
  if (nodes[0] !== undefined && nodes.length === 1) return nodes[0];
  const fault = nodes.length === 0 ? "is not on the map" : "is on the map more than once";
  throw new LevelError("bad-spot", `The spot ${quoted(symbol)} ${fault}.`, "Put it there once.");
}
