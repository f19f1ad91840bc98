import type { Mark } from "../../../../shared/protocol/marks.ts";
import type { Point, Terrain } from "../../../../shared/space/index.ts";
import type { AnimationClock } from "../animation-clock.ts";
import type { Viewport } from "../canvas.ts";
import { artCentre, type Box, boxAround, distance, grown, UNIT } from "../geometry.ts";
import type { Label } from "../labels/label.ts";
import { isCreature, isLandmark } from "../looks.ts";
import { block, isolated, type Pen, placed } from "../pen.ts";
import type { Pictures } from "../pictures.ts";
import { Animator } from "./animator.ts";
import type { PieceSpec } from "./appearance.ts";
import { drawBase, drawBody } from "./body.ts";
import { BODY_RADIUS, drawCaptions, labelsOf } from "./captions.ts";
import type { OneShot } from "./one-shots.ts";
import { SHAPES } from "./shapes.ts";
import { type Flight, Tween } from "./tween.ts";

/** Further than this, an entity did not walk: it was seen again somewhere else. */
const STRIDE_UNITS = 3;
/** How many ticks a blink and a dash take to show. */
const TICKS = { blink: 2, dash: 1.8 } as const;
const HOP_PIXELS = 4;
const ALOFT_PIXELS = 26;
const ELBOW_PIXELS = 34;
const UNDERFOOT = { aside: 20, size: 0.65, layers: 2 } as const;
const PIXELS_PER_LAYER = 1e7;
/** From afar a creature or a landmark outgrows its node, so that it can still be found. In the page's pixels. */
const SMALLEST_PIXELS = 26;
/** With fewer of the page's pixels to the unit than this, any other piece is a dot. */
const DOT_SCALE = 9;

export interface Timing {
  /** How long a tick takes to show; 0 if nothing is to be seen moving. */
  readonly tickMs: number;
  /** Whether a step takes as many ticks as it is long. */
  readonly realTime: boolean;
}

/** One entity, or its ghost, on the board. */
export class Piece {
  readonly #terrain: Terrain;
  readonly #tween: Tween;
  readonly #animator: Animator;
  #spec: PieceSpec;
  #flight: Flight | null = null;

  constructor(terrain: Terrain, spec: PieceSpec, clock: AnimationClock) {
    this.#terrain = terrain;
    this.#spec = spec;
    this.#tween = new Tween(artCentre(terrain, spec.node));
    this.#animator = new Animator(clock);
  }

  /** In art pixels. */
  get at(): Point {
    const { x, y } = this.#tween.at;
    const { underfoot, elbowRoom } = this.#spec.appearance;
    const aside = underfoot ? UNDERFOOT.aside : 0;
    return { x: x - aside + elbowRoom * ELBOW_PIXELS, y: y + aside };
  }

  /** The greater covers the lesser. */
  get depth(): number {
    const { shape, underfoot } = this.#spec.appearance;
    return (SHAPES[shape].layer + (underfoot ? UNDERFOOT.layers : 0)) * PIXELS_PER_LAYER + this.at.y;
  }

  /** `arc` is how it was just seen to travel, if not on foot. */
  update(spec: PieceSpec, arc: (Mark & { type: "arc" }) | undefined, { tickMs, realTime }: Timing): void {
    const to = artCentre(this.#terrain, spec.node);
    const units = distance(artCentre(this.#terrain, this.#spec.node), to) / UNIT;
    this.#spec = spec;
    if (arc?.manner === "leap") {
      this.#flight = {
        from: artCentre(this.#terrain, arc.from),
        to: artCentre(this.#terrain, arc.to),
        rise: arc.rise,
      };
    }
    const isAloft = spec.appearance.posture === "aloft";
    const flight = this.#flight && (isAloft || distance(to, this.#flight.to) === 0) ? this.#flight : null;
    if (!isAloft) this.#flight = null;

    if (flight) this.#tween.flyOver(flight, to, tickMs);
    else if (arc?.manner === "blink" || arc?.manner === "dash")
      this.#tween.headFor(to, tickMs * TICKS[arc.manner], arc.manner);
    else this.#tween.headFor(to, units > STRIDE_UNITS ? 0 : tickMs * (realTime ? Math.max(1, units) : 1));
  }

  /** `oneShot` is what it was just seen to do or suffer. */
  animate(oneShot: OneShot | undefined, speed: number): void {
    this.#animator.update(oneShot, speed);
  }

  /** Returns true while it is still on its way. */
  advance(elapsedMs: number): boolean {
    // First, so that a step which one slow frame finishes still counts.
    this.#animator.advance(this.#tween.isOnFoot);
    this.#tween.advance(elapsedMs);
    return this.#tween.moving;
  }

  draw(pen: Pen, viewport: Viewport, pictures: Pictures): void {
    const { appearance, selected } = this.#spec;
    const { at } = this;
    const { opacity, stride } = this.#tween;
    if (this.#isDot(viewport)) {
      block(pen, at.x - UNIT / 2, at.y - UNIT / 2, UNIT, UNIT, appearance.colour);
      return;
    }
    const frame = this.#animator.frameOf(appearance);
    isolated(pen, () => {
      pen.globalAlpha = opacity;
      placed(pen, at, this.#size(viewport), () => drawBase(pen, appearance, selected));
      placed(pen, this.#bodyAt, this.#size(viewport), () =>
        drawBody(pen, appearance, stride, frame, pictures),
      );
    });
  }

  drawCaptions(pen: Pen, viewport: Viewport): void {
    if (this.#isDot(viewport)) return;
    const size = this.#size(viewport);
    placed(pen, this.#bodyAt, size, () => drawCaptions(pen, this.#spec.appearance));
  }

  labels(pen: Pen, viewport: Viewport): Label[] {
    if (this.#isDot(viewport)) return [];
    return labelsOf(pen, this.#spec.appearance, this.#bodyAt, this.#size(viewport), viewport.signSize);
  }

  /** What no label should hide, in art pixels. Furniture and the like have none. */
  body(viewport: Viewport): Box | null {
    const { hostile, badge } = this.#spec.appearance;
    if (!(this.#standsOut || hostile || badge)) return null;
    return grown(boxAround([this.#bodyAt]), BODY_RADIUS * this.#size(viewport));
  }

  get #bodyAt(): Point {
    const { aloft, stride } = this.#tween;
    const { x, y } = this.at;
    if (aloft && (this.#flight || this.#tween.moving)) return aloft;
    const { posture, clips } = this.#spec.appearance;
    const hop = clips.some(({ name }) => name === "walk") ? 0 : Math.abs(stride) * HOP_PIXELS;
    return { x, y: y - (posture === "aloft" ? ALOFT_PIXELS : hop) };
  }

  get #standsOut(): boolean {
    const { shape } = this.#spec.appearance;
    return isCreature(shape) || isLandmark(shape);
  }

  #isDot({ pageScale }: Viewport): boolean {
    return pageScale < DOT_SCALE && !this.#standsOut;
  }

  #size({ pageScale }: Viewport): number {
    const size = this.#standsOut ? Math.max(1, SMALLEST_PIXELS / pageScale) : 1;
    return size * (this.#spec.appearance.underfoot ? UNDERFOOT.size : 1);
  }
}
