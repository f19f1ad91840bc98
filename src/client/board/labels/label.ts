/** Words on the canvas. Whatever has some hands them over as labels, which are placed together and drawn last. */
import type { Point } from "../../../../shared/space/index.ts";
import { faded, INK } from "../palette.ts";
import { fill, measure, type Pen, rounded } from "../pen.ts";

/** How a label looks, about its own middle. */
export interface Face {
  readonly width: number;
  readonly height: number;
  draw(pen: Pen): void;
}

/** Its points are in art pixels. */
export interface Label {
  readonly face: Face;
  /** What it speaks of. It shows while that is in view, and is tied to it by a line if it has to stand off. */
  readonly subject: Point;
  /** Where its middle would be if it were alone. */
  readonly at: Point;
  /** By how much its face is enlarged. */
  readonly size: number;
  /** If it may stand on any side of its subject: how far from the subject's middle its edge then keeps. */
  readonly clearance?: number;
}

/** A word on a dark lozenge. */
export function chip(pen: Pen, text: string, colour: string): Face {
  const [width, height] = [measure(pen, text, 15) + 14, 22];
  return {
    width,
    height,
    draw(pen) {
      fill(pen, rounded(-width / 2, -height / 2, width, height, height / 2), faded(INK, 0.82));
      measure(pen, text, 15);
      pen.fillStyle = colour;
      pen.fillText(text, 0, 1);
    },
  };
}
