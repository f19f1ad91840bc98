/** The frame that an animation shows now. */
export interface CurrentFrame {
  readonly index: number;
  /** The time at which it gives way to the next. */
  readonly untilMs: number;
}

/**
 * The one clock of animated tiles and sprites. It notes the earliest change among those that a frame of the board asks
 * about, so that the board can sleep until then. While it is stopped, every animation shows its first frame.
 */
export class AnimationClock {
  #nowMs = 0;
  #isStopped = true;
  #wakeMs = Infinity;

  get nowMs(): number {
    return this.#nowMs;
  }

  get isStopped(): boolean {
    return this.#isStopped;
  }

  /** How long it is until something that was drawn in this frame changes. */
  get waitMs(): number {
    return this.#isStopped ? Infinity : Math.max(0, this.#wakeMs - this.#nowMs);
  }

  beginFrame(nowMs: number, isStopped: boolean): void {
    this.#nowMs = nowMs;
    this.#isStopped = isStopped;
    this.#wakeMs = Infinity;
  }

  /** Where a loop of frames with these durations is, if it began at `startMs`. */
  frameOf(durationsMs: readonly number[], startMs = 0): CurrentFrame {
    const loopMs = durationsMs.reduce((sum, ms) => sum + ms, 0);
    if (this.#isStopped || durationsMs.length < 2 || loopMs === 0) return { index: 0, untilMs: Infinity };
    let leftMs = -(Math.max(0, this.#nowMs - startMs) % loopMs);
    let index = -1;
    while (leftMs <= 0 && index + 1 < durationsMs.length) leftMs += durationsMs[++index] ?? 0;
    const untilMs = this.#nowMs + leftMs;
    this.wakeAt(untilMs);
    return { index, untilMs };
  }

  wakeAt(timeMs: number): void {
    this.#wakeMs = Math.min(this.#wakeMs, timeMs);
  }
}
