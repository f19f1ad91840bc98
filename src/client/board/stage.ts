import "pixi.js/unsafe-eval";
import { autoDetectRenderer, Container, type Renderer, Ticker } from "pixi.js";
import type { Projection, Size } from "./camera.ts";
import { UNIT } from "./geometry.ts";
import { GROUND } from "./palette.ts";

/** Denser screens gain nothing that shows, and phones pay for every pixel. */
const MAX_RESOLUTION = 2;
const FIRST_FRAME_MS = 16;

/** Moves things on by some milliseconds, and returns true if they are still moving. */
export type Animate = (elapsedMs: number) => boolean;

export function createRenderer(): Promise<Renderer> {
  // Pixi's own clock would wake the page on every frame. The stage winds it by hand instead.
  Ticker.system.autoStart = false;
  return autoDetectRenderer({
    preference: ["webgl", "canvas"],
    background: GROUND.night,
    antialias: window.devicePixelRatio < MAX_RESOLUTION,
    // Pointers, labels for screen readers and overlays are the page's business.
    skipExtensionImports: true,
  });
}

/** A canvas that draws a frame when it is asked to or something moves, and otherwise none. */
export class Stage {
  /** Its children are placed in art pixels. */
  readonly world = new Container({ isRenderGroup: true });
  readonly #root = new Container({ children: [this.world] });
  readonly #renderer: Renderer;
  readonly #animate: Animate;
  #request: number | null = null;
  #lastFrameMs: number | null = null;

  constructor(renderer: Renderer, animate: Animate) {
    this.#renderer = renderer;
    this.#animate = animate;
    this.canvas.addEventListener("webglcontextrestored", () => this.invalidate());
  }

  get canvas(): HTMLCanvasElement {
    return this.#renderer.canvas;
  }

  /** Resizing wipes a canvas, so this draws at once. */
  resize({ width, height }: Size): void {
    this.#renderer.resize(width, height, Math.min(window.devicePixelRatio, MAX_RESOLUTION));
    this.#cancel();
    this.#frame(performance.now());
  }

  project({ origin, scale }: Projection): void {
    this.world.position.set(origin.x, origin.y);
    this.world.scale.set(scale / UNIT);
  }

  invalidate(): void {
    this.#request ??= requestAnimationFrame((nowMs) => this.#frame(nowMs));
  }

  destroy(): void {
    this.#cancel();
    this.#root.destroy({ children: true, texture: true, textureSource: true, context: true });
    this.#renderer.destroy({ removeView: true });
  }

  #cancel(): void {
    if (this.#request !== null) cancelAnimationFrame(this.#request);
    this.#request = null;
  }

  #frame(nowMs: number): void {
    this.#request = null;
    const elapsedMs = this.#lastFrameMs === null ? FIRST_FRAME_MS : Math.max(0, nowMs - this.#lastFrameMs);
    const moving = this.#animate(elapsedMs);
    this.#renderer.render(this.#root);
    Ticker.system.update(nowMs);
    this.#lastFrameMs = moving ? nowMs : null;
    if (moving) this.invalidate();
  }
}
