/** A building's outline: its layout, the street and alley outside, and the steps and wings that vary its shape. */
import type { Area } from "takeback/kit";
import { between, type Random, ranked } from "./chance.ts";
import { LAYOUTS, type LayoutName, type Plot, SMALLEST_SIDE } from "./layouts.ts";

export interface Size {
  readonly width: number;
  readonly height: number;
}

const STREET_DEPTH = 2;
/** With its wall. */
const MARGIN = STREET_DEPTH + 1;
const SHORTEST_STREET = 12;
/** A narrower site has no room for an alley. */
const WIDTH_FOR_ALLEY = 26;
const LONGEST_WING = 9;
/** A building with no more rooms than this keeps them all. */
const FEW_ROOMS = 7;
const NOTCHES = [1, 3] as const;
const ODDS = { sideways: 0.25, alley: 0.45, wing: 0.85, setBack: 0.3 };

/** The first plot is the street. */
export function plotsFor(size: Size, layout: LayoutName, random: Random): Plot[] {
  const isSideways = random() < ODDS.sideways;
  const { width, height } = isSideways ? { width: size.height, height: size.width } : size;
  const [flipsX, flipsY] = [random() < 0.5, random() < 0.35];
  return facingSouth({ width, height }, layout, random).map((plot) => {
    const x = flipsX ? width - plot.x - plot.width : plot.x;
    const y = flipsY ? height - plot.y - plot.height : plot.y;
    return isSideways ? { ...plot, x: y, y: x, width: plot.height, height: plot.width } : { ...plot, x, y };
  });
}

function facingSouth(size: Size, layout: LayoutName, random: Random): Plot[] {
  const hasAlley = size.width >= WIDTH_FOR_ALLEY && random() < ODDS.alley;
  const x = hasAlley ? 1 + MARGIN : 1;
  const body = { x, y: 1, width: size.width - 1 - x, height: size.height - 2 - MARGIN };
  const inside = withNotches(LAYOUTS[layout](body, random), body, random);
  const plots = [...streetsOf(size, hasAlley, random), ...inside];
  for (const [index, plot] of plots.entries()) {
    if (plot.role !== "room") continue;
    const isFree = (area: Area): boolean => plots.every((other) => other === plot || areApart(area, other));
    const wing = wingsOf(plot, body).find(isFree);
    if (wing && random() < ODDS.wing) plots[index] = wing;
    else if (random() < ODDS.setBack) plots[index] = setBack(plot, body);
  }
  return plots;
}

/** The street always passes the middle of the front, where the way in is. */
function streetsOf({ width, height }: Size, hasAlley: boolean, random: Random): Plot[] {
  const length = between([Math.max(SHORTEST_STREET, Math.ceil(width * 0.6)), width - 5], random);
  const x = hasAlley || random() < 0.5 ? 1 : between([1, width - 1 - length], random);
  const street: Plot = { role: "street", x, y: height - MARGIN, width: length, height: STREET_DEPTH };
  if (!hasAlley) return [street];
  const depth = between([5, Math.floor(height / 2)], random);
  return [street, { role: "street", x, y: street.y - 1 - depth, width: STREET_DEPTH, height: depth }];
}

/** Takes away some rooms at the back and the sides, which leaves an L, a T or a U. */
function withNotches(plots: readonly Plot[], body: Area, random: Random): Plot[] {
  const rooms = plots.filter(({ role }) => role === "room");
  const outerSides = ({ x, y, width }: Plot): number =>
    [y === body.y, x === body.x, x + width === body.x + body.width].filter(Boolean).length;
  const outer = rooms.filter((plot) => outerSides(plot) > 0 && plot.y + plot.height < body.y + body.height);
  const count = Math.min(between(NOTCHES, random), Math.max(0, rooms.length - FEW_ROOMS));
  const cut = ranked(outer, (plot) => outerSides(plot) + 2 * random()).slice(0, count);
  return plots.filter((plot) => !cut.includes(plot));
}

/** The room, as it would be if it reached out to where the street or the alley would otherwise go on. */
function wingsOf(plot: Plot, body: Area): Plot[] {
  const { x, y, width, height } = plot;
  const wings = [
    ...(y + height === body.y + body.height ? [{ ...plot, height: height + MARGIN }] : []),
    ...(x === body.x && x > MARGIN ? [{ ...plot, x: x - MARGIN, width: width + MARGIN }] : []),
  ];
  return wings.filter((wing) => Math.max(wing.width, wing.height) <= LONGEST_WING);
}

/** The room with its outer wall moved in, if it is at the back or on the side that has no alley. */
function setBack(plot: Plot, body: Area): Plot {
  const { x, y, width, height } = plot;
  const by = (side: number): number => Math.min(2, side - SMALLEST_SIDE);
  if (y === body.y) return { ...plot, y: y + by(height), height: height - by(height) };
  return x + width === body.x + body.width ? { ...plot, width: width - by(width) } : plot;
}

function areApart(a: Area, b: Area): boolean {
  return a.x + a.width < b.x || b.x + b.width < a.x || a.y + a.height < b.y || b.y + b.height < a.y;
}
