/** The fog over all that a side does not see. Its mask covers a window round the view, so any level costs the same. */
import type { GroundMap } from "../../../../shared/space/terrain/ground-map.ts";
import type { Viewport } from "../canvas.ts";
import { type Box, grown, holds, within } from "../geometry.ts";
import type { Pen } from "../pen.ts";
import { FogMask, SHARP_UNITS } from "./fog-mask.ts";

/** A new window is this many times as wide as the view, so that scrolling seldom needs another. */
const WINDOW_VIEWS = 2;
/** How far the view may be zoomed in before its window is too coarse. */
const MOST_ZOOM = 1.5;

export class Fog {
  #ground: GroundMap;
  readonly #bounds: Box;
  #sight: readonly number[] | null = null;
  #mask: FogMask | null = null;
  #remainingMs = 0;

  constructor(ground: GroundMap, bounds: Box) {
    this.#ground = ground;
    this.#bounds = grown(bounds, 1);
  }

  light(ground: GroundMap, sight: readonly number[], fadeMs: number): void {
    this.#ground = ground;
    this.#sight = sight;
    this.#remainingMs = fadeMs;
    this.#mask?.light(ground, sight);
    if (fadeMs === 0) this.#mask?.blend(1);
  }

  /** Returns true while it is still fading. */
  advance(elapsedMs: number): boolean {
    if (this.#remainingMs <= 0) return false;
    this.#mask?.blend(Math.min(1, elapsedMs / this.#remainingMs));
    this.#remainingMs -= elapsedMs;
    return this.#remainingMs > 0;
  }

  draw(pen: Pen, viewport: Viewport): void {
    if (!this.#sight) return;
    const view = within(this.#bounds, viewOf(viewport));
    const side = Math.max(SHARP_UNITS, sideOf(view) * WINDOW_VIEWS);
    if (!this.#mask || !holds(this.#mask.box, view) || sideOf(this.#mask.box) > side * MOST_ZOOM) {
      this.#mask = new FogMask(windowOn(this.#bounds, view, side));
      this.#mask.light(this.#ground, this.#sight);
      this.#mask.blend(1);
    }
    this.#mask.draw(pen);
  }
}

/** Unlike `visible`, it follows the origin to its whole pixel, so no edge of the canvas is left without fog. */
function viewOf({ x, y, width, height, scale }: Viewport): Box {
  return { left: -x / scale, top: -y / scale, right: (width - x) / scale, bottom: (height - y) / scale };
}

/** A square round the view, pushed into the bounds and cut to them. */
function windowOn(bounds: Box, view: Box, side: number): Box {
  const start = (middle: number, low: number, high: number): number =>
    low + Math.max(0, Math.ceil(Math.min(middle - side / 2, high - side) - low));
  const left = start((view.left + view.right) / 2, bounds.left, bounds.right);
  const top = start((view.top + view.bottom) / 2, bounds.top, bounds.bottom);
  return within(bounds, { left, top, right: left + side, bottom: top + side });
}

function sideOf({ left, top, right, bottom }: Box): number {
  return Math.max(right - left, bottom - top);
}
