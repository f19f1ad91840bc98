/** What a figure wears and wields, drawn on one that faces right. Its head is 23 pixels above its centre. */
import type { Gear } from "../../../../shared/protocol/game-info.ts";
import { darker, faded, INK, lighter, PAPER } from "../palette.ts";
import { fill, outlinedLine, oval, type Pen, solid, stroke } from "../pen.ts";

export interface Outfit {
  /** Of its clothes: its side's, or else its kind's. */
  readonly colour: string;
  readonly looksAway: boolean;
  /** How many pixels to the right its eyes are turned. */
  readonly glance: number;
}

interface Item {
  readonly part: "body" | "head" | "hand";
  readonly draw: (pen: Pen, outfit: Outfit) => void;
}

export const GEAR: Readonly<Record<Gear, Item>> = {
  mask: { part: "head", draw: mask },
  cap: { part: "head", draw: cap },
  helmet: { part: "head", draw: helmet },
  hood: { part: "head", draw: hood },
  headband: { part: "head", draw: headband },
  hat: { part: "head", draw: hat },
  apron: { part: "body", draw: apron },
  rifle: { part: "hand", draw: rifle },
  broom: { part: "hand", draw: broom },
  lute: { part: "hand", draw: lute },
  fedora: { part: "head", draw: fedora },
  briefcase: { part: "hand", draw: briefcase },
};

const STRAW = "#dcc27a";
const WOOD = "#a8703c";
const STEEL = "#48506a";

function mask(pen: Pen, { colour, looksAway, glance }: Outfit): void {
  solid(pen, "M-15-27C-15-44 15-44 15-27Z", darker(colour, 0.55));
  fill(pen, "M-15-26H15V-16Q7-13 3-16Q-5-13-15-17ZM-14-23l-9-4 2 6-2 6Z", INK);
  if (!looksAway) for (const x of [-5.5, 5.5]) fill(pen, oval(x + glance, -20, 3, 2.4), PAPER);
}

function cap(pen: Pen, { colour, looksAway, glance }: Outfit): void {
  solid(pen, "M-14-27-19-36Q0-48 19-36L14-27Z", darker(colour, 0.35));
  fill(pen, "M-14-31H14V-26H-14Z", INK);
  if (looksAway) return;
  fill(pen, oval(glance * 1.4, -26.5, 14, 3.6), INK);
  fill(pen, oval(glance, -36, 3), "#ffd84d");
}

function helmet(pen: Pen, { colour }: Outfit): void {
  solid(pen, "M-18-18C-22-48 19-48 17-27L20-24H-7L-10-18Z", darker(colour, 0.25));
  stroke(pen, "M-10-33Q-6-38 1-38", faded(PAPER, 0.55), 2.5);
}

function hood(pen: Pen, { colour, looksAway }: Outfit): void {
  const whole = "M-17-11C-21-24-17-35-9-46C10-44 22-28 16-11Q0-5-17-11Z";
  const open = "M-17-11C-21-24-17-35-9-46C10-44 22-28 16-14Q15-28 3-29T-9-9Z";
  solid(pen, looksAway ? whole : open, darker(colour, 0.4));
}

function headband(pen: Pen, { colour }: Outfit): void {
  const cloth = lighter(colour, 0.55);
  solid(pen, "M-14-28-24-34-22-26-25-19Z", cloth);
  solid(pen, "M-14-31Q0-35 14-31L15-25Q0-29-15-25Z", cloth);
}

function hat(pen: Pen): void {
  solid(pen, "M-25-26 0-45 25-26Q0-21-25-26Z", STRAW);
  stroke(pen, "M0-43-10-26M0-43 10-26", darker(STRAW, 0.25), 1.5);
}

function fedora(pen: Pen, { colour }: Outfit): void {
  const felt = darker(colour, 0.5);
  solid(pen, oval(0, -28, 22, 5), felt);
  solid(pen, "M-13-29-11-44Q0-39 11-44L13-29Q0-26-13-29Z", felt);
  stroke(pen, "M-11-32Q0-29 11-32", lighter(colour, 0.3), 3);
}

function briefcase(pen: Pen): void {
  stroke(pen, "M17 4V0h8v4", INK, 2.5);
  solid(pen, "M11 4H31V18H11Z", WOOD);
  fill(pen, "M19 8h4v4h-4Z", STRAW);
}

function apron(pen: Pen, { looksAway }: Outfit): void {
  if (looksAway) stroke(pen, "M-12 5H12M0 5l-4 6M0 5l4 6", PAPER, 2.5);
  else fill(pen, "M-8-7H8L11 12Q0 15-11 12Z", faded(PAPER, 0.92));
}

function rifle(pen: Pen): void {
  solid(pen, "M9 4 31-13l2 3L18 3l2 5-4 2-2-3-3 3Z", STEEL);
}

function broom(pen: Pen): void {
  outlinedLine(pen, "M14-12 22 10", WOOD, 2.5);
  solid(pen, "M18 8l7-2 8 13-14 4Z", STRAW);
}

function lute(pen: Pen): void {
  outlinedLine(pen, "M10 6 28-14", darker(WOOD, 0.25), 3.5);
  solid(pen, oval(11, 6, 9.5), WOOD);
  fill(pen, oval(12, 5, 2.8), INK);
}
