import { Container, Graphics } from "pixi.js";
import type { Look } from "../../../shared/protocol/game-info.ts";
import { sameJson } from "../../../shared/protocol/json.ts";
import type { Point } from "../../../shared/space/index.ts";
import { Glide } from "./glide.ts";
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
  /** The things that it carries. */
  readonly load: readonly Look[];
}

const ALPHA: Readonly<Record<Appearance["presence"], number>> = { seen: 1, remembered: 0.45, planned: 0.6 };
/** What is remembered of things is seldom stale, and they must stay easy to find. */
const REMEMBERED_THING_ALPHA = 0.7;
const STEP_HOP_PIXELS = 4;
const PIXELS_PER_LAYER = 1e7;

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

  advance(elapsedMs: number): void {
    this.glide.advance(elapsedMs);
    const { x, y } = this.glide.at;
    this.root.position.set(x, y - Math.sin(this.glide.progress * Math.PI) * STEP_HOP_PIXELS);
    this.root.zIndex = SHAPES[this.#appearance?.shape ?? "pad"].layer * PIXELS_PER_LAYER + y;
  }
}

function partsOf(appearance: Appearance): Container[] {
  const { shape, badge, number, emote, selected, load } = appearance;
  const parts: Container[] = [];
  if (selected) parts.push(new Graphics().ellipse(0, 12, 31, 23).stroke({ color: PAPER, width: 3.5 }));
  parts.push(bodyOf(shape, appearance));
  if (shape === "figure" && number) parts.push(placed(lettering(number, 16), 0, 8));
  if (badge) parts.push(placed(lettering(badge, badge.length > 2 ? 15 : 24), 0, SHAPES[shape].badgeY));
  for (const [index, { shape, colour }] of load.entries()) {
    const thing = bodyOf(shape, { colour, seatColour: null, angle: 0 });
    thing.scale.set(0.55);
    parts.push(placed(thing, 19, 2 - index * 12));
  }
  if (emote) parts.push(placed(bubbleOf(emote), 0, badge ? -72 : -54));
  return parts;
}

function bodyOf(shape: Look["shape"], costume: Costume): Graphics {
  const pen = new Graphics();
  SHAPES[shape].draw(pen, costume);
  return pen;
}

function bubbleOf(emote: string): Container {
  const text = lettering(emote, 22, INK);
  const bubble = new Graphics();
  drawBubble(bubble, Math.max(30, text.width + 16));
  return new Container({ children: [bubble, text] });
}

function placed(part: Container, x: number, y: number): Container {
  part.position.set(x, y);
  return part;
}
