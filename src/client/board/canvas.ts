import type { Camera, Size } from "./camera.ts";
import { type Box, UNIT } from "./geometry.ts";
import { type Pen, penOf } from "./pen.ts";

/** Denser screens gain nothing that shows, and phones pay for every pixel. */
const MAX_RESOLUTION = 2;
const FIRST_FRAME_MS = 16;
/** Signs shrink with the board down to this many of the page's pixels to the unit. */
const SIGN_SCALE = 50;
const LARGEST_SIGNS = 1.6;

/** The viewport of one frame. Lengths are in the canvas's own pixels. */
export interface Viewport extends Size {
  /** Where the terrain's origin is: on a whole pixel, so that the ground stays sharp as it scrolls. */
  readonly x: number;
  readonly y: number;
  /** Pixels to the terrain's unit. */
  readonly scale: number;
  /** The same in the page's pixels, by which things are legible or not. */
  readonly pageScale: number;
  readonly visible: Box;
  /** By how much words and signs are enlarged, so that they can be read from afar. */
  readonly signSize: number;
}

/**
 * Moves things on by some milliseconds and draws them. Returns how long it is until the picture changes: 0 while
 * something moves, and Infinity if it is still.
 */
type Animate = (elapsedMs: number, nowMs: number) => number;

/** A canvas that draws a frame when it is asked to or something moves, and otherwise none. */
export class BoardCanvas {
  readonly canvas = document.createElement("canvas");
  readonly pen: Pen = penOf(this.canvas);
  readonly #animate: Animate;
  /** 0 until it has a size. */
  #resolution = 0;
  #request: number | null = null;
  #timer: number | undefined;
  #lastFrameMs: number | null = null;

  constructor(animate: Animate) {
    this.#animate = animate;
  }

  /** Resizing wipes a canvas, so this draws at once. */
  resize({ width, height }: Size): void {
    this.#resolution = Math.min(window.devicePixelRatio, MAX_RESOLUTION);
    this.canvas.width = Math.round(width * this.#resolution);
    this.canvas.height = Math.round(height * this.#resolution);
    this.#frame(performance.now());
  }

  /** Wipes the canvas, and sets the pen to draw in art pixels as the camera sees them. */
  begin({ projection: { origin, scale: pageScale }, visible }: Camera): Viewport {
    const { width, height } = this.canvas;
    const [x, y] = [Math.round(origin.x * this.#resolution), Math.round(origin.y * this.#resolution)];
    const scale = pageScale * this.#resolution;
    this.pen.resetTransform();
    this.pen.clearRect(0, 0, width, height);
    this.pen.setTransform(scale / UNIT, 0, 0, scale / UNIT, x, y);
    const signSize = Math.min(LARGEST_SIGNS, Math.max(1, SIGN_SCALE / pageScale));
    return { width, height, x, y, scale, pageScale, visible, signSize };
  }

  invalidate(): void {
    if (this.#resolution > 0) this.#request ??= requestAnimationFrame((nowMs) => this.#frame(nowMs));
  }

  destroy(): void {
    this.#cancel();
    this.canvas.remove();
  }

  #cancel(): void {
    if (this.#request !== null) cancelAnimationFrame(this.#request);
    this.#request = null;
    clearTimeout(this.#timer);
  }

  #frame(nowMs: number): void {
    this.#cancel();
    const elapsedMs = this.#lastFrameMs === null ? FIRST_FRAME_MS : Math.max(0, nowMs - this.#lastFrameMs);
    const waitMs = this.#animate(elapsedMs, nowMs);
    this.#lastFrameMs = waitMs === 0 ? nowMs : null;
    if (waitMs === 0) this.invalidate();
    else if (waitMs < Infinity) this.#timer = window.setTimeout(() => this.invalidate(), waitMs);
  }
}
