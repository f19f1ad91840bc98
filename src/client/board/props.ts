/** The art of furniture, fittings and beasts, on the same terms as `shapes.ts`. */
import type { Graphics } from "pixi.js";
import { blend, INK, OUTLINE, PAPER } from "./palette.ts";
import type { Costume } from "./shapes.ts";

function shadow(pen: Graphics, y: number, radius: number): void {
  pen.ellipse(0, y, radius, radius * 0.3).fill({ color: INK, alpha: 0.35 });
}

export function beast(pen: Graphics, { colour, angle }: Costume): void {
  shadow(pen, 19, 25);
  const dark = blend(colour, INK, 0.35);
  pen.poly([-17, -1, -28, -14, -21, 4]).fill(dark).stroke(OUTLINE);
  for (const x of [-17, 5]) pen.roundRect(x, 5, 9, 15, 3).fill(dark).stroke(OUTLINE);
  pen.roundRect(-21, -7, 38, 19, 9).fill(colour).stroke(OUTLINE);
  pen.poly([7, -16, 9, -29, 18, -19]).fill(dark).stroke(OUTLINE);
  pen.roundRect(5, -21, 20, 19, 8).fill(colour).stroke(OUTLINE);
  pen
    .roundRect(19, -13, 13, 10, 4)
    .fill(blend(colour, PAPER, 0.4))
    .stroke(OUTLINE);
  pen.circle(16, -14, 2.2).fill(INK);
  if (Math.cos(angle) < -0.1) pen.scale.x = -1;
}

export function lens(pen: Graphics, { colour, angle }: Costume): void {
  pen.rotation = angle;
  pen
    .circle(-14, 0, 10)
    .fill(blend(colour, INK, 0.5))
    .stroke(OUTLINE);
  pen
    .poly([8, -6, 25, -13, 25, 13, 8, 6])
    .fill(blend(colour, PAPER, 0.45))
    .stroke(OUTLINE);
  pen.roundRect(-17, -11, 31, 22, 5).fill(colour).stroke(OUTLINE);
  pen.circle(-6, 0, 3.5).fill(PAPER);
}

export function beam(pen: Graphics, { colour, angle }: Costume): void {
  pen.rotation = angle;
  pen.rect(-28, -6, 56, 12).fill({ color: colour, alpha: 0.25 });
  pen.rect(-28, -1.5, 56, 3).fill(blend(colour, PAPER, 0.3));
  for (const x of [-33, 24]) pen.roundRect(x, -7, 9, 14, 3).fill(colour).stroke(OUTLINE);
}

export function cup(pen: Graphics, { colour }: Costume): void {
  pen
    .ellipse(0, 9, 19, 7)
    .fill(blend(PAPER, INK, 0.25))
    .stroke(OUTLINE);
  pen.moveTo(-16, -9).bezierCurveTo(-16, 16, 16, 16, 16, -9).closePath().fill(colour).stroke(OUTLINE);
  pen
    .ellipse(0, -9, 16, 6)
    .fill(blend(colour, PAPER, 0.55))
    .stroke(OUTLINE);
}

export function pot(pen: Graphics, { colour }: Costume): void {
  shadow(pen, 24, 30);
  pen.roundRect(-26, 10, 52, 14, 4).fill("#3b3f4d").stroke(OUTLINE);
  pen.ellipse(-19, -5, 9, 10).stroke({ color: INK, width: 8 });
  pen.ellipse(-19, -5, 9, 10).stroke({ color: blend(colour, INK, 0.3), width: 3.5 });
  pen
    .poly([14, -5, 27, -17, 32, -14, 17, 8])
    .fill(blend(colour, INK, 0.15))
    .stroke(OUTLINE);
  pen.circle(0, -22, 4).fill(colour).stroke(OUTLINE);
  pen.ellipse(0, -3, 20, 17).fill(colour).stroke(OUTLINE);
  pen.ellipse(-7, -9, 6, 3.5).fill(blend(colour, PAPER, 0.6));
}

export function fire(pen: Graphics, { colour }: Costume): void {
  for (const radius of [78, 60, 44]) pen.circle(0, 4, radius).fill({ color: colour, alpha: 0.07 });
  pen.moveTo(-25, 6).bezierCurveTo(-25, 32, 25, 32, 25, 6).closePath().fill("#3b3f4d").stroke(OUTLINE);
  pen
    .ellipse(0, 6, 25, 9)
    .fill(blend(colour, INK, 0.55))
    .stroke(OUTLINE);
  const flame = (size: number): Graphics =>
    pen
      .moveTo(2 * size, 10 - 40 * size)
      .bezierCurveTo(26 * size, 10 - 16 * size, 16 * size, 10, 0, 10)
      .bezierCurveTo(-24 * size, 10, -16 * size, 10 - 20 * size, -8 * size, 10 - 24 * size)
      .quadraticCurveTo(0, 10 - 26 * size, 2 * size, 10 - 40 * size);
  flame(1).fill(colour);
  flame(0.55).fill(blend(colour, "#fff2a8", 0.8));
}

export function table(pen: Graphics, { colour }: Costume): void {
  shadow(pen, 27, 42);
  for (const x of [-34, 25])
    pen
      .roundRect(x, 12, 9, 17, 2)
      .fill(blend(colour, INK, 0.45))
      .stroke(OUTLINE);
  pen.roundRect(-42, -24, 84, 46, 10).fill(colour).stroke(OUTLINE);
  pen.roundRect(-35, -18, 70, 34, 6).stroke({ color: blend(colour, PAPER, 0.25), width: 2 });
}

export function cushion(pen: Graphics, { colour }: Costume): void {
  pen
    .roundRect(-29, -10, 58, 42, 14)
    .fill(blend(colour, INK, 0.4))
    .stroke(OUTLINE);
  pen.roundRect(-29, -15, 58, 41, 14).fill(colour).stroke(OUTLINE);
  pen.moveTo(-7, 0).lineTo(7, 10).moveTo(7, 0).lineTo(-7, 10);
  pen.stroke({ color: blend(colour, PAPER, 0.45), width: 2.5, cap: "round" });
}

export function plant(pen: Graphics, { colour }: Costume): void {
  shadow(pen, 26, 26);
  pen.moveTo(0, 14).quadraticCurveTo(-12, 0, 3, -16).stroke({ color: "#3a2418", width: 7 });
  pen.poly([-21, 12, 21, 12, 16, 26, -16, 26]).fill("#4b5f8f").stroke(OUTLINE);
  pen
    .ellipse(-16, -7, 15, 9)
    .fill(blend(colour, INK, 0.25))
    .stroke(OUTLINE);
  pen
    .ellipse(17, -11, 15, 9)
    .fill(blend(colour, INK, 0.15))
    .stroke(OUTLINE);
  pen.ellipse(0, -23, 19, 11).fill(colour).stroke(OUTLINE);
}

export function flag(pen: Graphics, costume: Costume): void {
  const colour = costume.sideColour ?? costume.colour;
  pen.ellipse(0, 12, 26, 17).fill({ color: colour, alpha: 0.25 }).stroke({ color: colour, width: 2.5 });
  pen.roundRect(-4, -34, 5, 48, 2).fill(PAPER).stroke({ color: INK, width: 2 });
  pen.poly([1, -33, 27, -23, 1, -12]).fill(colour).stroke(OUTLINE);
}
