import { Container, Graphics } from "pixi.js";
import type { Look } from "../../../shared/protocol/game-info.ts";
import { sameJson } from "../../../shared/protocol/json.ts";
import type { Point } from "../../../shared/space/index.ts";
import { Glide } from "./glide.ts";
import { fillsDoorway, type postureOf } from "./looks.ts";
import { INK, PAPER } from "./palette.ts";
import { type Costume, drawBubble, lettering, SHAPES } from "./shapes.ts";

/** All that decides how a piece is drawn. It is drawn again only when this changes. */
export interface Appearance extends Costume {
  readonly shape: Look["shape"];
  readonly badge: string;
  readonly number: string;
  readonly emote: string | null;
  readonly presence: "seen" | "remembered" | "planned";
  readonly selected: boolean;
  /** A thing underfoot is drawn beside the figure that would hide it. */
  readonly underfoot: boolean;
  readonly posture: ReturnType<typeof postureOf>;
  /** Figures that share a node stand side by side: how many places this one is right of the middle. */
  readonly elbowRoom: number;
  /** The things that it carries. */
  readonly load: readonly Look[];
}

const ALPHA: Readonly<Record<Appearance["presence"], number>> = { seen: 1, remembered: 0.45, planned: 0.7 };
/** What is remembered of things is seldom stale, and they must stay easy to find. */
const REMEMBERED_THING_ALPHA = 0.7;
const STEP_HOP_PIXELS = 4;
const PIXELS_PER_LAYER = 1e7;
/** From afar a piece outgrows its node, so that it can still be found. */
const SMALLEST_SCREEN_PIXELS = 22;
const ELBOW_PIXELS = 34;
const POSTURES = {
  upright: { lift: 0, squash: 1 },
  low: { lift: -5, squash: 0.72 },
  aloft: { lift: 26, squash: 1 },
} as const;
const IN_PLACE = { aside: 0, shrink: 1, layers: 0 } as const;
const UNDERFOOT = { aside: 20, shrink: 0.65, layers: 2 } as const;

/** One entity, or its ghost, on the board. */
export class Piece {
  readonly root = new Container();
  readonly glide: Glide;
  #appearance: Appearance | null = null;

  constructor(at: Point) {
    this.glide = new Glide(at);
  }

  dress(appearance: Appearance): void {
    if (sameJson(appearance, this.#appearance)) return;
    this.#appearance = appearance;
    for (const part of this.root.removeChildren()) part.destroy({ children: true });
    this.root.addChild(...partsOf(appearance));
    const isRememberedThing = appearance.presence === "remembered" && appearance.shape !== "figure";
    this.root.alpha = isRememberedThing ? REMEMBERED_THING_ALPHA : ALPHA[appearance.presence];
  }

  /** `scale` is the camera's, in pixels to the unit. */
  advance(elapsedMs: number, scale: number): void {
    this.glide.advance(elapsedMs);
    const { x, y } = this.glide.at;
    const { shape = "pad", underfoot = false, elbowRoom = 0 } = this.#appearance ?? {};
    const hop = Math.sin(this.glide.progress * Math.PI) * STEP_HOP_PIXELS;
    const size = fillsDoorway(shape) ? 1 : Math.max(1, SMALLEST_SCREEN_PIXELS / scale);
    const { aside, shrink, layers } = underfoot ? UNDERFOOT : IN_PLACE;
    this.root.position.set(x - aside + elbowRoom * ELBOW_PIXELS, y + aside - hop);
    this.root.scale.set(size * shrink);
    this.root.zIndex = (SHAPES[shape].layer + layers) * PIXELS_PER_LAYER + y;
  }
}

function partsOf(appearance: Appearance): Container[] {
  const { selected, posture } = appearance;
  const onGround = new Graphics();
  if (posture === "aloft") onGround.ellipse(0, 16, 20, 9).fill({ color: INK, alpha: 0.5 });
  if (selected) onGround.ellipse(0, 13, 33, 25).stroke({ color: PAPER, width: 3.5 });
  return [onGround, new Container({ y: -POSTURES[posture].lift, children: bodyPartsOf(appearance) })];
}

function bodyPartsOf(appearance: Appearance): Container[] {
  const { shape, badge, number, emote, load, posture } = appearance;
  const body = bodyOf(shape, appearance);
  body.scale.y *= POSTURES[posture].squash;
  const parts: Container[] = [body];
  const isWorn = shape === "figure" && badge.length === 1;
  const caption = isWorn ? "" : badge;
  if (shape === "figure") parts.push(placed(lettering(isWorn ? badge : number, 19), 0, 8));
  if (caption) parts.push(placed(lettering(caption, caption.length > 2 ? 15 : 24), 0, SHAPES[shape].badgeY));
  for (const [index, { shape, colour }] of load.entries()) {
    const thing = bodyOf(shape, { colour, seatColour: null, sideColour: null, angle: 0 });
    thing.scale.set(shape === "disc" ? 0.4 : 0.6);
    parts.push(placed(thing, 21, 8 - index * 14));
  }
  if (emote) parts.push(placed(bubbleOf(emote), 0, caption ? -76 : -58));
  return parts;
}

function bodyOf(shape: Look["shape"], costume: Costume): Graphics {
  const pen = new Graphics();
  SHAPES[shape].draw(pen, costume);
  return pen;
}

function bubbleOf(emote: string): Container {
  const text = lettering(emote, emote.length > 2 ? 17 : 22, INK);
  const bubble = new Graphics();
  drawBubble(bubble, Math.max(30, text.width + 16));
  return new Container({ children: [bubble, text] });
}

function placed(part: Container, x: number, y: number): Container {
  part.position.set(x, y);
  return part;
}
