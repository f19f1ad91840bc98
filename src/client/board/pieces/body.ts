/** How a piece is drawn, about its own centre: what it stands on, and what stands there. */
import { UNIT } from "../geometry.ts";
import { isCreature, isLandmark } from "../looks.ts";
import { blend, DUSK, faded, INK, lighter, PAPER } from "../palette.ts";
import {
  drawText,
  fill,
  isolated,
  outlinedLine,
  oval,
  type Pen,
  placed,
  shadow,
  solid,
  stroke,
} from "../pen.ts";
import type { Pictures } from "../pictures.ts";
import type { SpriteFrame } from "./animator.ts";
import type { Appearance } from "./appearance.ts";
import { SILHOUETTE } from "./creatures.ts";
import { SHAPES } from "./shapes.ts";

const FEET_PIXELS = 17;
/** The ground is seen at a slant, so a circle on it is this much as high as it is wide. */
const SLANT = 0.62;
const RING = "M-25 0a25 25 0 1 0 50 0a25 25 0 1 0-50 0Z";
const HOSTILE_RING = "M-31 0 0-31 31 0 0 31Z";
const DASHES = [5, 7];
const CROUCH = 0.74;

/** A creature stands on a ring that points where it faces: round for a friend, and pointed for a foe. */
export function drawBase(pen: Pen, appearance: Appearance, selected: boolean): void {
  const { shape, colour, seatColour, sideColour, hostile, presence, angle } = appearance;
  if (isCreature(shape) && presence === "seen") shadow(pen, FEET_PIXELS + 1, 22);
  isolated(pen, () => {
    pen.translate(0, FEET_PIXELS);
    pen.scale(1, SLANT);
    const tint = seatColour ?? sideColour ?? colour;
    if (selected) {
      fill(pen, oval(0, 0, 29), faded(tint, 0.55));
      outlinedLine(pen, oval(0, 0, 29), PAPER, 5.5);
    }
    const isBystander = seatColour === null && sideColour === null && !hostile;
    if (!isCreature(shape) || (isBystander && presence === "seen")) return;
    if (presence === "remembered") stroke(pen, RING, faded(tint, 0.7), 3, DASHES);
    else if (!selected) outlinedLine(pen, hostile ? HOSTILE_RING : RING, tint, 4);
    if (presence === "remembered") pen.globalAlpha *= 0.45;
    pen.rotate(angle);
    solid(pen, "M30-12 47 0 30 12Z", selected ? PAPER : tint);
  });
}

export function drawBody(
  pen: Pen,
  appearance: Appearance,
  stride: number,
  frame: SpriteFrame | null,
  pictures: Pictures,
): void {
  const { shape, presence, posture, insignia, load } = appearance;
  const image = frame && pictures.get(frame.sprite.url);
  isolated(pen, () => {
    if (posture === "low") pen.transform(1.06, 0, 0, CROUCH, 0, FEET_PIXELS * (1 - CROUCH));
    if (image) drawSprite(pen, frame, image, appearance);
    else if (shape === "figure" && presence !== "seen") drawSilhouette(pen, appearance);
    else drawShape(pen, appearance, stride);
  });
  if (shape === "figure" && !image) {
    const y = presence === "seen" ? (posture === "low" ? 7 : 3) : 1;
    drawText(pen, insignia, { x: 0, y }, 17, presence === "remembered" ? "#b9c1d6" : PAPER);
  } else if (appearance.seatColour) {
    drawText(pen, insignia, { x: -22, y: 22 }, 17);
  }
  for (const [index, thing] of load.entries()) {
    const size = thing.shape === "disc" ? 0.36 : 0.6;
    placed(pen, { x: 20, y: 6 - index * 13 }, size, () =>
      SHAPES[thing.shape].draw(pen, { ...thing, angle: 0 }),
    );
  }
}

function drawShape(pen: Pen, appearance: Appearance, stride: number): void {
  const { shape, presence, colour } = appearance;
  const isStale = presence === "remembered" && !isLandmark(shape);
  if (presence === "planned") pen.globalAlpha *= 0.75;
  if (isStale && isCreature(shape)) pen.globalAlpha *= 0.5;
  SHAPES[shape].draw(pen, { ...appearance, stride, colour: isStale ? blend(colour, DUSK, 0.4) : colour });
}

/**
 * One that is planned is drawn in the colour of the seat that planned it, and one that is remembered in a broken line.
 */
function drawSilhouette(pen: Pen, { presence, colour, seatColour, sideColour }: Appearance): void {
  const tint = seatColour ?? sideColour ?? colour;
  if (presence === "planned") {
    fill(pen, SILHOUETTE, faded(blend(tint, INK, 0.2), 0.72));
    outlinedLine(pen, SILHOUETTE, lighter(tint, 0.4), 2.5);
  } else {
    fill(pen, SILHOUETTE, faded(tint, 0.28));
    stroke(pen, SILHOUETTE, faded(lighter(tint, 0.3), 0.85), 2.5, DASHES);
  }
}

function drawSprite(pen: Pen, frame: SpriteFrame, image: CanvasImageSource, { presence }: Appearance): void {
  const { sprite, region, clip, mirrored, rotation } = frame;
  const scale = UNIT / region.width;
  const height = region.height * scale;
  const [left, top] = [-UNIT / 2, sprite.turns ? -height / 2 : UNIT / 2 - height];
  if (presence !== "seen") pen.globalAlpha *= 0.55;
  pen.rotate(rotation);
  if (mirrored) pen.scale(-1, 1);
  pen.imageSmoothingEnabled = sprite.smooth;
  if (clip === null) {
    pen.drawImage(image, left, top, UNIT, height);
  } else if (sprite.url.endsWith(".svg")) {
    // Browsers give an SVG with only a viewBox a size of their own, so a source rectangle would miss its frame.
    pen.beginPath();
    pen.rect(left, top, UNIT, height);
    pen.clip();
    pen.drawImage(
      image,
      left - region.x * scale,
      top - region.y * scale,
      sprite.width * scale,
      sprite.height * scale,
    );
  } else {
    pen.drawImage(image, region.x, region.y, region.width, region.height, left, top, UNIT, height);
  }
}
