/** Marks that are read rather than followed. They lie over the pieces, and keep their size from afar. */
import type { Mark } from "../../../../shared/protocol/marks.ts";
import type { Terrain } from "../../../../shared/space/index.ts";
import { artCentre, DOWN, shifted, UNIT } from "../geometry.ts";
import { chip } from "../labels/label.ts";
import { faded, INK, PAPER, TONES } from "../palette.ts";
import { fill, isolated, outlinedLine, oval, placed, rounded, solid, stroke } from "../pen.ts";
import type { DrawFn, Drawing, LabelFn } from "./drawing.ts";

const LABEL_PIXELS = 40;
/** From a node's centre to the sign of each risk, clear of a path through it. */
const RISK_PIXELS = { sight: { x: -16, y: -19 }, hearing: { x: 18, y: 19 } } as const;

export function label(terrain: Terrain, { at, text }: Mark & { type: "label" }, colour: string): LabelFn {
  const subject = artCentre(terrain, at);
  const place = shifted(subject, DOWN, LABEL_PIXELS);
  return (pen, { signSize }) => ({
    face: chip(pen, text, colour),
    subject,
    at: place,
    size: signSize * 1.1,
    clearance: UNIT / 2,
  });
}

export function risk(
  terrain: Terrain,
  { sense, nodes }: Mark & { type: "risk" },
  { colour }: Drawing,
): DrawFn {
  const places = nodes.map((node) => shifted(artCentre(terrain, node), RISK_PIXELS[sense], 1));
  return (pen, { signSize }) => {
    for (const place of places) {
      placed(pen, place, Math.min(signSize, 1.15), () => {
        if (sense === "sight") {
          solid(pen, "M-15 0Q0-19 15 0Q0 19-15 0Z", colour);
          fill(pen, oval(0, 0, 5.6), PAPER);
          fill(pen, oval(0, 0, 3.2), INK);
        } else {
          solid(pen, rounded(-11, -11, 22, 22, 6), TONES.warning);
          stroke(pen, "M-5-2a5 5 0 0 1 10 0c0 4-3.5 4-4 7a3 3 0 0 1-5.5 1M-1.5-1.5q2.5-2 2.5 1.5", INK, 2.2);
        }
      });
    }
  };
}

export function refusal(terrain: Terrain, nodes: readonly number[], { colour }: Drawing): DrawFn {
  return (pen) => {
    for (const node of nodes)
      placed(pen, artCentre(terrain, node), 1, () => outlinedLine(pen, "M-9-9 9 9M9-9-9 9", colour, 4.5));
  };
}

/** An arrow for each way that an actor could face. The one that is meant is filled, and larger. */
export function compass(terrain: Terrain, at: number, facing: number | null, { colour }: Drawing): DrawFn {
  return (pen, { signSize }) =>
    placed(pen, artCentre(terrain, at), Math.min(signSize, 1.3), () => {
      stroke(pen, oval(0, 0, 38), faded(PAPER, 0.5), 2);
      for (const degrees of terrain.facings) {
        isolated(pen, () => {
          pen.rotate((degrees * Math.PI) / 180);
          if (degrees === facing) solid(pen, "M38-16 66 0 38 16 44 0Z", colour);
          else outlinedLine(pen, "M44-8 53 0 44 8", PAPER, 3.5);
        });
      }
    });
}
