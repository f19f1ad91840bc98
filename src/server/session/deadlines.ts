import type { Match } from "../engine/match.ts";

/** A real-time match has no turn timer, and stands still for everyone while a prompt is open. */
const REAL_TIME_PROMPT_SECONDS = 30;

interface Timer {
  /** The key of what it is for. */
  readonly turn: string;
  readonly at: number;
}

interface InterruptedTimer extends Timer {
  /** Since when it stands still, if it does. */
  readonly pausedAt: number | null;
}

export interface DeadlineData extends Timer {
  /** From a turn's first prompt on, the timer of the turn itself. */
  readonly interrupts?: InterruptedTimer | undefined;
}

/**
 * When the time is up for what a match waits for. A prompt to the seat whose turn it is runs on that turn's time, and
 * one to any other seat stops the turn's timer. So nobody can gain time by prompts, or use up another's.
 */
export class Deadlines {
  readonly #turnSeconds: number | null;
  #last: DeadlineData | null;

  constructor(turnSeconds: number | null, data: DeadlineData | null) {
    this.#turnSeconds = turnSeconds;
    this.#last = data;
  }

  /** Null until it has been set. */
  of(match: Match): number | null {
    return match.outcome === null && this.#last?.turn === match.turnKey ? this.#last.at : null;
  }

  /** What it would be if it were set now. Null if the match waits for nothing, or for as long as it takes. */
  from(match: Match, now: number): number | null {
    const seconds = this.#allowedSeconds(match);
    if (seconds === null) return null;
    const limit = isTurnsTimeRunning(match) ? this.#turnsEnd(match, now) : undefined;
    return Math.min(now + Math.ceil(seconds * 1000), limit ?? Infinity);
  }

  /** `now` is given once the match has had a prompt. */
  set(match: Match, at: number, now?: number): void {
    const interrupts = now === undefined ? undefined : this.#turnTimer(match, at, now);
    this.#last = { turn: match.turnKey, at, interrupts };
  }

  toJSON(): DeadlineData | null {
    return this.#last;
  }

  #allowedSeconds({ outcome, policy: { realTime }, prompt, turns }: Match): number | null {
    if (outcome) return null;
    if (prompt) return prompt.definition.seconds ?? (realTime ? REAL_TIME_PROMPT_SECONDS : this.#turnSeconds);
    return turns.planning && !realTime ? this.#turnSeconds : null;
  }

  #turnTimer(match: Match, deadline: number, now: number): InterruptedTimer | undefined {
    const at = match.prompt ? this.#turnsEnd(match, now) : deadline;
    if (at === undefined) return undefined;
    return { turn: match.planKey, at, pausedAt: isTurnsTimeRunning(match) ? null : now };
  }

  /** When the present turn's time is up, if its timer has been started and runs from now on. */
  #turnsEnd({ planKey }: Match, now: number): number | undefined {
    const last = this.#last;
    if (last?.interrupts?.turn === planKey) {
      const { at, pausedAt } = last.interrupts;
      return at + now - (pausedAt ?? now);
    }
    return last?.turn === planKey ? last.at : undefined;
  }
}

function isTurnsTimeRunning(match: Match): boolean {
  return !match.prompt || match.isOnTurn(match.prompt.seat);
}
