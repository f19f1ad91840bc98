import type { Point } from "../../../../shared/space/index.ts";
import { alongArc, between, distance } from "../geometry.ts";

/** A leap, in art pixels. */
export interface Flight {
  readonly from: Point;
  readonly to: Point;
  readonly rise: number;
}

/** A dash slows as it arrives. A blink fades out where it is, and in where it goes. */
export type Gait = "walk" | "dash" | "blink";

/** A position that is interpolated to its target at an even pace, so that steps in a row look like a walk. */
export class Tween {
  #from: Point;
  #to: Point;
  #gait: Gait = "walk";
  #flight: Flight | null = null;
  #durationMs = 0;
  #elapsedMs = 0;
  #legs = 0;

  constructor(at: Point) {
    this.#from = at;
    this.#to = at;
  }

  get moving(): boolean {
    return this.#elapsedMs < this.#durationMs;
  }

  /** On the ground. */
  get at(): Point {
    const progress = this.#progress;
    const shares = { walk: progress, dash: 1 - (1 - progress) ** 3, blink: Math.round(progress) };
    return between(this.#from, this.#to, shares[this.#gait]);
  }

  /** Where the body is during a leap: on the arc, over `at`. */
  get aloft(): Point | null {
    const flight = this.#flight;
    return flight && alongArc(flight.from, flight.to, flight.rise, shareOf(flight, this.at));
  }

  get opacity(): number {
    return this.#gait === "blink" ? Math.abs(1 - 2 * this.#progress) : 1;
  }

  get isOnFoot(): boolean {
    return this.moving && !this.#flight && this.#gait !== "blink";
  }

  /** From -1 to 1, on alternate feet. */
  get stride(): number {
    if (!this.isOnFoot) return 0;
    return Math.sin(this.#progress * Math.PI) * (this.#legs % 2 === 0 ? 1 : -1);
  }

  get #progress(): number {
    return this.moving ? this.#elapsedMs / this.#durationMs : 1;
  }

  headFor(to: Point, durationMs: number, gait: Gait = "walk"): void {
    if (distance(to, this.#to) < 0.01) return;
    this.#flight = null;
    this.#start(to, durationMs, gait);
  }

  /** A leap is told node by node. Each is taken as the nearest point on its line, so that it does not zigzag. */
  flyOver(flight: Flight, below: Point, durationMs: number): void {
    this.#flight = flight;
    const to = between(flight.from, flight.to, shareOf(flight, below));
    if (distance(to, this.#to) >= 0.01) this.#start(to, durationMs, "walk");
  }

  advance(elapsedMs: number): void {
    this.#elapsedMs += elapsedMs;
  }

  #start(to: Point, durationMs: number, gait: Gait): void {
    // A blink that is cut short has still arrived.
    this.#from = this.#gait === "blink" ? this.#to : this.at;
    this.#to = to;
    this.#gait = gait;
    this.#durationMs = durationMs;
    this.#elapsedMs = 0;
    this.#legs++;
  }
}

function shareOf({ from, to }: Flight, { x, y }: Point): number {
  const along = (x - from.x) * (to.x - from.x) + (y - from.y) * (to.y - from.y);
  return Math.min(1, Math.max(0, along / (distance(from, to) ** 2 || 1)));
}
