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

  /** The index of the frame that a loop with these durations shows, if it began at `startMs`. */
  frameOf(durationsMs: readonly number[], startMs = 0): number {
    const loopMs = durationsMs.reduce((sum, ms) => sum + ms, 0);
    if (this.#isStopped || durationsMs.length < 2 || loopMs === 0) return 0;
    let leftMs = -(Math.max(0, this.#nowMs - startMs) % loopMs);
    let index = -1;
    while (leftMs <= 0 && index + 1 < durationsMs.length) leftMs += durationsMs[++index] ?? 0;
    this.wakeAt(this.#nowMs + leftMs);
    return index;
  }

  wakeAt(timeMs: number): void {
    this.#wakeMs = Math.min(this.#wakeMs, timeMs);
  }
}
