import type { RecordedTick } from "./recording.ts";
import { BLANK, type Change, changed, type TurnReplay } from "./replay.ts";

/**
 * Picks one turn out of a viewpoint's ticks as they go by, and keeps no other. Tick numbers count hidden ticks too, so they
 * are not sent.
 */
export class TurnCollector {
  readonly #wanted: number | undefined;
  readonly #turns: number[] = [];
  #opening = BLANK;
  readonly #changes: Change[] = [];

  /** By default, the latest turn. */
  constructor(wanted: number | undefined) {
    this.#wanted = wanted;
  }

  get replay(): TurnReplay {
    const turn = this.#wanted ?? this.#turns.at(-1) ?? 1;
    return { turn, turns: this.#turns, opening: this.#opening, changes: this.#changes };
  }

  add({ turn, change }: RecordedTick): void {
    if (!change) return;
    const wanted = this.#wanted ?? Math.max(1, turn);
    if (turn > 0 && turn !== this.#turns.at(-1)) {
      this.#turns.push(turn);
      if (turn <= wanted) for (const earlier of this.#changes.splice(0)) this.#skip(earlier);
    }
    if (turn < wanted) this.#skip(change);
    else if (turn === wanted) this.#changes.push(change);
  }

  #skip(change: Change): void {
    this.#opening = changed(this.#opening, change);
  }
}
