/** What is written over and under a piece. It is drawn after all the pieces, so that none hides it. */
import type { Point } from "../../../../shared/space/index.ts";
import { DOWN, ORIGIN, shifted, UNIT } from "../geometry.ts";
import { chip, type Face, type Label } from "../labels/label.ts";
import { fillsDoorway } from "../looks.ts";
import { faded, INK, PAPER, TONES } from "../palette.ts";
import { block, drawText, fill, measure, oval, type Pen, placed, rounded, solid } from "../pen.ts";
import { stillOf } from "./animator.ts";
import type { Appearance } from "./appearance.ts";
import { SHAPES } from "./shapes.ts";

/** Half the side of the square that a piece fills, and that the words of others keep out of. */
export const BODY_RADIUS = 26;
const METER = { width: 36, height: 5, mostPips: 12 } as const;
/** At its feet, where they hide neither its face nor its meter. */
const AFFLICTIONS_Y = 24;
const BELOW_Y = 34;
const LETTERS_ON_A_PIECE = 4;
const BURST = "M0-21l5 6 8-2v8l7 4-5 7 3 8-8 1-3 8-7-5-7 5-3-8-8-1 3-8-5-7 7-4v-8l8 2Z";

/** What keeps its place on a piece, about the piece's own origin. */
export function drawCaptions(pen: Pen, appearance: Appearance): void {
  const { shape, badge, emblem, meter, presence } = appearance;
  if (shape === "flag") drawText(pen, emblem, { x: 10, y: -23 }, 14);
  if (badgePlace(appearance) === "on")
    drawText(pen, badge, { x: 0, y: SHAPES[shape].badgeY }, badge.length > 2 ? 17 : 24);
  if (meter && presence === "seen")
    placed(pen, { x: 0, y: -heightOf(appearance) }, 1, () => drawMeter(pen, meter, appearance));
}

/** What may be moved to make room. The piece is drawn at `size`, and `signSize` enlarges its words further. */
export function labelsOf(
  pen: Pen,
  appearance: Appearance,
  subject: Point,
  size: number,
  signSize: number,
): Label[] {
  const { badge, afflictions, meter, presence, seatColour } = appearance;
  const labelAt = (y: number, face: Face): Label => ({
    face,
    subject,
    at: shifted(subject, DOWN, y * size),
    size: size * signSize,
  });
  const movable = (label: Label): Label => ({ ...label, clearance: BODY_RADIUS * size });
  /** An enlarged chip grows away from the piece, and not over it. */
  const chipAt = (y: number, text: string, colour: string): Label => {
    const face = chip(pen, text, colour);
    const edge = (Math.sign(y) * face.height) / 2;
    return movable(labelAt(y + edge * (signSize - 1), face));
  };
  const labels: Label[] = [];
  if (badgePlace(appearance) === "beside")
    labels.push(chipAt(badgeYOf(appearance), badge, seatColour ?? PAPER));
  if (afflictions.length > 0) labels.push(chipAt(AFFLICTIONS_Y, afflictions.join(" "), TONES.warning));
  const emote = presence === "seen" ? emoteOf(pen, appearance) : null;
  if (!emote) return labels;
  const above = labelAt(-heightOf(appearance) - (meter ? 10 : 0) - 21 * signSize, emote);
  // A bubble's tail points down, so it stays above.
  return [...labels, isAlarm(appearance.emote) ? movable(above) : above];
}

/** With a wish, the badge is in the bubble. */
function badgePlace(appearance: Appearance): "on" | "beside" | null {
  const { shape, badge, wish } = appearance;
  if (!badge || wish) return null;
  if (isPictured(appearance)) return "beside";
  return Math.abs(SHAPES[shape].badgeY) < 10 && badge.length <= LETTERS_ON_A_PIECE ? "on" : "beside";
}

/** A chip on a picture or on a door would hide what it is. */
function badgeYOf(appearance: Appearance): number {
  const { shape } = appearance;
  return isPictured(appearance) || fillsDoorway(shape) ? BELOW_Y : SHAPES[shape].badgeY;
}

/** A stock box has a bare face for a word, and a game's own picture of one has not. */
function isPictured({ shape, sprite }: Appearance): boolean {
  return shape === "box" && sprite !== null;
}

function heightOf(appearance: Appearance): number {
  const region = stillOf(appearance)?.region;
  return region ? (UNIT * region.height) / region.width - UNIT / 2 : SHAPES[appearance.shape].height;
}

function drawMeter(
  pen: Pen,
  { value, max, planned = value }: NonNullable<Appearance["meter"]>,
  appearance: Appearance,
): void {
  const { width, height, mostPips } = METER;
  const shareOf = (amount: number): number => Math.min(1, Math.max(0, amount / max));
  const share = shareOf(Math.min(value, planned));
  const [left, top] = [-width / 2, -height];
  fill(pen, rounded(left - 2, top - 2, width + 4, height + 4, 3), INK);
  block(pen, left, top, width, height, faded(PAPER, 0.18));
  block(pen, left, top, width * shareOf(value), height, PAPER);
  block(pen, left, top, width * share, height, share > 1 / 3 ? "#7be08a" : TONES.danger);
  for (let pip = 1; pip < max && max <= mostPips; pip++)
    block(pen, left + (width * pip) / max - 0.6, top, 1.2, height, INK);
  if (appearance.seatColour === null)
    drawText(pen, appearance.emblem, { x: left - 9, y: top + 2 }, 13, appearance.sideColour ?? PAPER);
}

function emoteOf(pen: Pen, { emote, wish, badge, colour }: Appearance): Face | null {
  if (isAlarm(emote)) return alarm(emote);
  if (emote === null) return wish && bubble(pen, badge, wish, colour);
  return emote ? bubble(pen, emote, null, colour) : null;
}

function isAlarm(emote: string | null): emote is "!" | "?" {
  return emote === "!" || emote === "?";
}

/** The two signs of alarm differ in outline as well as colour. */
function alarm(sign: "!" | "?"): Face {
  const width = sign === "!" ? 42 : 32;
  return {
    width,
    height: width,
    draw(pen) {
      solid(pen, sign === "!" ? BURST : oval(0, 0, 15), sign === "!" ? TONES.danger : TONES.warning);
      drawText(pen, sign, ORIGIN, 23, INK);
    },
  };
}

function bubble(pen: Pen, words: string, wish: Appearance["wish"], colour: string): Face {
  const picture = wish ? 26 : 0;
  const width = Math.max(30, measure(pen, words, 15) + picture + 18);
  return {
    width,
    height: 30,
    draw(pen) {
      solid(pen, "M-7 11 0 21 7 11Z", PAPER);
      solid(pen, rounded(-width / 2, -14, width, 28, 12), PAPER);
      fill(pen, "M-6 11 0 19 6 11Z", PAPER);
      if (wish)
        placed(pen, { x: 19 - width / 2, y: -1 }, 0.58, () => SHAPES[wish].draw(pen, { colour, angle: 0 }));
      drawText(pen, words, { x: picture / 2, y: 0 }, 15, INK);
    },
  };
}
