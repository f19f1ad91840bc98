import type { Point } from "../../../shared/space/index.ts";
import { between } from "./geometry.ts";

/** A place that moves to where it is told at an even pace, so that steps in a row look like a walk. */
export class Glide {
  #from: Point;
  #to: Point;
  #durationMs = 0;
  #elapsedMs = 0;

  constructor(at: Point) {
    this.#from = at;
    this.#to = at;
  }

  get moving(): boolean {
    return this.#elapsedMs < this.#durationMs;
  }

  /** How much of the way is behind it, from 0 to 1. */
  get progress(): number {
    return this.moving ? this.#elapsedMs / this.#durationMs : 1;
  }

  get at(): Point {
    return between(this.#from, this.#to, this.progress);
  }

  headFor(to: Point, durationMs: number): void {
    if (to.x === this.#to.x && to.y === this.#to.y) return;
    this.#from = this.at;
    this.#to = to;
    this.#durationMs = durationMs;
    this.#elapsedMs = 0;
  }

  advance(elapsedMs: number): void {
    this.#elapsedMs += elapsedMs;
  }
}
