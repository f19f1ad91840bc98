/** The art of each shape that a look can name, about its own centre, in a node 64 pixels across. */
import { type Graphics, Text } from "pixi.js";
import type { Look } from "../../../shared/protocol/game-info.ts";
import { blend, INK, OUTLINE, PAPER } from "./palette.ts";
import { beam, beast, cup, cushion, fire, flag, lens, plant, pot, table } from "./props.ts";

export interface Costume {
  readonly colour: string;
  /** The colour of the seat that commands it, if any does. */
  readonly seatColour: string | null;
  /** The colour of its side, where there are several to tell apart. */
  readonly sideColour: string | null;
  /** In radians: a figure's facing, or the line of a doorway. */
  readonly angle: number;
}

interface Shape {
  /** Higher layers cover lower ones. */
  readonly layer: number;
  /** Where its badge goes, in pixels below its centre. */
  readonly badgeY: number;
  readonly draw: (pen: Graphics, costume: Costume) => void;
}

export const SHAPES: Readonly<Record<Look["shape"], Shape>> = {
  pad: { layer: 0, badgeY: 0, draw: pad },
  cushion: { layer: 0, badgeY: 4, draw: cushion },
  flag: { layer: 0, badgeY: 24, draw: flag },
  beam: { layer: 1, badgeY: 18, draw: beam },
  table: { layer: 1, badgeY: 0, draw: table },
  frame: { layer: 1, badgeY: 0, draw: frame },
  slab: { layer: 1, badgeY: 0, draw: slab },
  disc: { layer: 2, badgeY: 0, draw: disc },
  box: { layer: 2, badgeY: 6, draw: box },
  barrier: { layer: 2, badgeY: 6, draw: box },
  gem: { layer: 2, badgeY: 24, draw: gem },
  cup: { layer: 2, badgeY: 24, draw: cup },
  pot: { layer: 2, badgeY: -38, draw: pot },
  fire: { layer: 2, badgeY: 20, draw: fire },
  plant: { layer: 2, badgeY: 20, draw: plant },
  lens: { layer: 2, badgeY: -26, draw: lens },
  beast: { layer: 3, badgeY: -38, draw: beast },
  figure: { layer: 3, badgeY: -46, draw: figure },
};

/** Centred lettering with a dark edge, which reads on any ground. */
export function lettering(text: string, fontSize: number, colour: string = PAPER): Text {
  const edge = colour === INK ? {} : { stroke: { color: INK, width: fontSize / 4, join: "round" } as const };
  return new Text({
    text,
    anchor: 0.5,
    resolution: 2,
    style: { fontFamily: "system-ui, sans-serif", fontWeight: "800", fontSize, fill: colour, ...edge },
  });
}

export function drawBubble(pen: Graphics, width: number): void {
  pen
    .roundRect(-width / 2, -15, width, 30, 12)
    .fill(PAPER)
    .stroke(OUTLINE);
  pen.poly([-6, 13, 6, 13, 0, 22]).fill(PAPER);
}

function figure(pen: Graphics, { colour, seatColour, sideColour, angle }: Costume): void {
  pen.scale.set(1.12);
  const base = sideColour ?? seatColour ?? colour;
  const around = (turn: number, radius: number): number[] => [
    Math.cos(angle + turn) * radius,
    12 + Math.sin(angle + turn) * radius * 0.72,
  ];
  pen.poly([...around(-0.42, 24), ...around(0, 37), ...around(0.42, 24)]).fill(base);
  pen.ellipse(0, 12, 24, 17).fill({ color: INK, alpha: 0.7 }).stroke({ color: base, width: 4 });

  pen.moveTo(-15, 15).bezierCurveTo(-18, -16, 18, -16, 15, 15).quadraticCurveTo(0, 24, -15, 15).closePath();
  pen.fill(sideColour ?? colour).stroke(OUTLINE);
  pen
    .circle(0, -17, 13)
    .fill(blend(colour, PAPER, 0.3))
    .stroke(OUTLINE);

  const looksAway = Math.sin(angle) < -0.5;
  if (looksAway) return;
  const glance = Math.cos(angle) * 4;
  pen.roundRect(glance - 9.5, -21, 19, 8.5, 4).fill(INK);
  pen
    .circle(glance * 1.3 - 4, -17, 2)
    .circle(glance * 1.3 + 4, -17, 2)
    .fill(PAPER);
}

function frame(pen: Graphics, { colour, angle }: Costume): void {
  pen.rotation = angle;
  pen.rect(-28, -6, 56, 12).fill({ color: colour, alpha: 0.2 });
  for (const x of [-34, 25])
    pen
      .roundRect(x, -13, 9, 26, 2)
      .fill(blend(colour, INK, 0.2))
      .stroke(OUTLINE);
}

function slab(pen: Graphics, costume: Costume): void {
  const { colour } = costume;
  pen.rect(-28, -9, 56, 18).fill(colour).stroke(OUTLINE);
  pen.rect(-1, -9, 2, 18).fill(INK);
  pen
    .rect(-20, -3, 14, 6)
    .rect(6, -3, 14, 6)
    .fill(blend(colour, PAPER, 0.35));
  frame(pen, costume);
}

function pad(pen: Graphics, costume: Costume): void {
  const colour = costume.sideColour ?? costume.colour;
  pen
    .roundRect(-28, -28, 56, 56, 10)
    .fill({ color: colour, alpha: 0.28 })
    .stroke({ color: colour, width: 3 });
  pen.roundRect(-21, -21, 42, 42, 6).stroke({ color: colour, width: 2, alpha: 0.45 });
}

function gem(pen: Graphics, { colour }: Costume): void {
  for (const radius of [30, 23]) pen.circle(0, 0, radius).fill({ color: colour, alpha: 0.12 });
  pen.poly([-11, -15, 11, -15, 20, -4, 0, 19, -20, -4]).fill(colour).stroke(OUTLINE);
  pen.poly([-10, -13, 10, -13, 17, -4, -17, -4]).fill(blend(colour, PAPER, 0.5));
  pen.poly([7, -4, 17, -4, 0, 16]).fill(blend(colour, INK, 0.3));
  pen.poly([-7, -4, 0, -13, 7, -4]).fill(PAPER);
}

function box(pen: Graphics, { colour }: Costume): void {
  pen.ellipse(0, 19, 24, 7).fill({ color: INK, alpha: 0.4 });
  pen
    .roundRect(-20, -19, 40, 39, 4)
    .fill(blend(colour, INK, 0.25))
    .stroke(OUTLINE);
  pen.roundRect(-20, -19, 40, 15, 4).fill(colour).stroke(OUTLINE);
}

function disc(pen: Graphics, { colour }: Costume): void {
  pen
    .circle(0, 3, 17)
    .fill(blend(colour, INK, 0.4))
    .stroke(OUTLINE);
  pen.circle(0, -1, 17).fill(colour).stroke(OUTLINE);
  pen.circle(0, -1, 11).stroke({ color: PAPER, width: 2, alpha: 0.5 });
}
