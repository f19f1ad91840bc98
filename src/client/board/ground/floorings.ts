/** The quiet floors of rooms. Each fills the square cell whose top left corner is the pen's origin. */
import { UNIT } from "../geometry.ts";
import { darker, faded, grain, INK, lighter, PAPER } from "../palette.ts";
import { block, fill, type Pen, stroke } from "../pen.ts";

/** Each cell is painted a little over the next, or the background would show between them. */
export const LAP = UNIT + 2;

interface Place {
  readonly node: number;
  readonly column: number;
  readonly row: number;
}

export type Flooring = (pen: Pen, place: Place, colour: string) => void;

export const FLOORINGS = { tiles, planks, marble, carpet } satisfies Record<string, Flooring>;

/** Undefined for a surface's pattern that is no flooring. */
export function flooringOf(pattern: string | undefined): Flooring | undefined {
  return Object.entries(FLOORINGS).find(([name]) => name === pattern)?.[1];
}

function tiles(pen: Pen, { node }: Place, colour: string): void {
  block(pen, 0, 0, LAP, LAP, lighter(colour, grain(node) * 0.06));
  fill(pen, "M2 2H64V4H4V64H2Z", faded(PAPER, 0.08));
  if (grain(node + 0.5) < 0.08) stroke(pen, "M44 62l4-9 8-3 6-8", faded(INK, 0.14), 1.5);
}

function marble(pen: Pen, { node, column, row }: Place, colour: string): void {
  block(pen, 0, 0, LAP, LAP, darker(colour, ((column + row) % 2) * 0.1));
  const vein = grain(node) < 0.5 ? "M10 46q12-4 18-16t22-14" : "M14 14q14 6 18 18t18 18";
  stroke(pen, vein, faded(PAPER, 0.07), 2);
}

function planks(pen: Pen, { node, column, row }: Place, colour: string): void {
  const isAcross = (column + row) % 2 === 0;
  for (const offset of [0, 16, 32, 48]) {
    const wood = darker(colour, grain(node + offset / UNIT) * 0.11);
    if (isAcross) block(pen, 0, offset, LAP, 18, wood);
    else block(pen, offset, 0, 18, LAP, wood);
  }
  stroke(pen, isAcross ? "M1 16H63M1 32H63M1 48H63" : "M16 1V63M32 1V63M48 1V63", faded(INK, 0.09), 1.5);
}

function carpet(pen: Pen, _: Place, colour: string): void {
  block(pen, 0, 0, LAP, LAP, colour);
  stroke(pen, "M33 15 51 33 33 51 15 33Z", faded(PAPER, 0.07), 3);
  fill(pen, "M33 28l5 5-5 5-5-5Z", faded(PAPER, 0.08));
}
