/** The links of a waypoint graph. Those that join the same two points lie side by side, each in its kind's line. */
import type { Point } from "../../../../shared/space/index.ts";
import type { LinkLook } from "../../../../shared/space/terrain/data.ts";
import { between, distance, heading, shifted, UNIT, type WaypointData } from "../geometry.ts";
import { darker, faded, INK, PAPER } from "../palette.ts";
import { fill, joined, outlinedLine, oval, type Pen, polygon, polyline, solid, stroke } from "../pen.ts";

export interface Track {
  readonly from: Point;
  readonly to: Point;
  readonly oneWay: boolean;
  /** Undefined for a link with no kind, or with one that the game does not declare. */
  readonly look: LinkLook | undefined;
}

/** Between the middles of parallel links, in the terrain's units. Many lie closer, to keep within a point's width. */
const SPACING = 14 / UNIT;
const WIDEST = 44 / UNIT;
const STOP_PIXELS = 24;

/** In the terrain's units. */
export function tracksOf({ points, links, legend }: WaypointData): Track[] {
  const looks = legend?.linkKinds ?? [];
  const rankOf = (kind: string | undefined): number => looks.findIndex(({ name }) => name === kind);
  const pairOf = ({ from, to }: WaypointData["links"][number]): string =>
    `${Math.min(from, to)} ${Math.max(from, to)}`;
  const ranks = new Map<string, Set<number>>();
  for (const link of links)
    ranks.set(pairOf(link), (ranks.get(pairOf(link)) ?? new Set<number>()).add(rankOf(link.kind)));

  return links.flatMap((link) => {
    const [start, end] = [points[link.from], points[link.to]];
    if (!start || !end) return [];
    const rank = rankOf(link.kind);
    const bundle = [...(ranks.get(pairOf(link)) ?? [])].sort((a, b) => a - b);
    const offset =
      (bundle.indexOf(rank) - (bundle.length - 1) / 2) * Math.min(SPACING, WIDEST / (bundle.length - 1));
    // Both ways round, a link must agree with its neighbours on which side is which.
    const across = acrossOf(link.from < link.to ? heading(start, end) : heading(end, start));
    const [from, to] = [shifted(start, across, offset), shifted(end, across, offset)];
    return [{ from, to, oneWay: link.oneWay ?? false, look: looks[rank] }];
  });
}

/** In art pixels. An arrow marks a link that runs one way. */
export function paintTrack(pen: Pen, track: Track, isNetwork: boolean): void {
  const { from, to, oneWay, look } = track;
  if (look) line(pen, track, look);
  else if (isNetwork) stroke(pen, polyline([from, to]), faded(PAPER, 0.45), 2);
  else trail(pen, track);
  if (!oneWay) return;
  const [middle, along] = [between(from, to, 0.5), heading(from, to)];
  const arrow = polygon([
    shifted(middle, along, 12),
    ...[7, -7].map((side) => shifted(middle, acrossOf(along), side)),
  ]);
  if (look) solid(pen, arrow, look.colour);
  else fill(pen, arrow, faded(PAPER, 0.4));
}

/** It covers the ends of the lines that meet there, and tells a point from a place where two lines only cross. */
export function paintStop(pen: Pen, { x, y }: Point): void {
  solid(pen, oval(x, y, STOP_PIXELS), darker(PAPER, 0.3));
  fill(pen, oval(x, y, STOP_PIXELS - 5), darker(PAPER, 0.68));
}

function acrossOf({ x, y }: Point): Point {
  return { x: -y, y: x };
}

function line(pen: Pen, { from, to }: Track, { colour, line: style }: LinkLook): void {
  const path = polyline([from, to]);
  if (style === "dashed") outlinedLine(pen, path, colour, 5, [13, 13]);
  else if (style === "dotted") outlinedLine(pen, path, colour, 6, [0.1, 12]);
  else if (style === "ties") outlinedLine(pen, joined([path, ...tiesOn(from, to)]), colour, 2.5);
  else outlinedLine(pen, path, colour, style === "double" ? 8 : 5);
  if (style === "double") stroke(pen, path, INK, 3);
}

function tiesOn(from: Point, to: Point): Path2D[] {
  const count = Math.round(distance(from, to) / 14);
  const across = acrossOf(heading(from, to));
  return Array.from({ length: count }, (_, index) => {
    const middle = between(from, to, (index + 0.5) / count);
    return polyline([-4, 4].map((side) => shifted(middle, across, side)));
  });
}

/** Faint, like the wear of feet. */
function trail(pen: Pen, { from, to }: Track): void {
  const dots = Math.round(distance(from, to) / 16);
  for (let dot = 0; dot <= dots; dot++) {
    const { x, y } = between(from, to, dot / Math.max(1, dots));
    fill(pen, oval(x, y, dot === 0 || dot === dots ? 5 : 2), faded(PAPER, 0.09));
  }
}
