import type { Coroutine } from "../../../shared/coroutine.ts";
import { searchBotAction } from "../engine/bots/next-action.ts";
import type { JournalEntry } from "../store/entry.ts";
import type { MatchClock } from "./match-clock.ts";
import type { MatchSession } from "./match-session.ts";

/** Decides when bots move, and when one takes an absent player's seat. What it decides is stored as entries. */
export class BotScheduler {
  /** Since when each player has been away. */
  readonly #awaySince = new Map<number, number>();
  /** The turn and tick at which each bot last had nothing to do. */
  readonly #idleAt = new Map<number, string>();
  readonly #clock: MatchClock;
  /** `standInSeconds` is for the sake of players who wait. With none there, the rule for missed turns alone applies. */
  #isAnyoneWaiting = false;

  constructor(clock: MatchClock) {
    this.#clock = clock;
  }

  /** Records who is away, and returns the entries that give their seats back to those who have returned. */
  updatePresence(session: MatchSession, isConnected: (seat: number) => boolean): JournalEntry[] {
    const { roster, match } = session;
    this.#isAnyoneWaiting = roster.all.some((_, seat) => isConnected(seat));
    for (const [seat, { ticketHash }] of roster.all.entries()) {
      const isAway = match?.outcome === null && ticketHash !== null && !isConnected(seat);
      if (isAway) this.#awaySince.set(seat, this.#awaySince.get(seat) ?? this.#clock.now());
      else this.#awaySince.delete(seat);
    }
    return session.returnableSeats
      .filter(isConnected)
      .map((seat) => ({ type: "standIn", seat, active: false }));
  }

  /** When `next` may return an entry. `Infinity` if that takes another change to the match. */
  dueAt(session: MatchSession): number {
    if (this.#readyToMove(session).length > 0) return 0;
    return Math.min(...this.#takeovers(session).map(({ at }) => at));
  }

  *next(session: MatchSession): Coroutine<JournalEntry | undefined> {
    const overdue = this.#takeovers(session).find(({ at }) => at <= this.#clock.now());
    if (overdue) return { type: "standIn", seat: overdue.seat, active: true };
    for (const seat of this.#readyToMove(session)) {
      const action = session.match && (yield* searchBotAction(session.match, seat, Math.random, session.bot));
      if (action) return { type: "bot", seat, action };
      this.#idleAt.set(seat, momentOf(session));
    }
    return undefined;
  }

  #readyToMove(session: MatchSession): number[] {
    return session.awaitedBots.filter((seat) => this.#idleAt.get(seat) !== momentOf(session));
  }

  #takeovers({ record, roster, match }: MatchSession): { seat: number; at: number }[] {
    const { standInSeconds } = record.terms;
    if (standInSeconds === null || !this.#isAnyoneWaiting) return [];
    return [...this.#awaySince]
      .filter(([seat]) => !roster.at(seat).stoodIn && !match?.turns.seats[seat]?.resigned)
      .map(([seat, since]) => ({ seat, at: since + standInSeconds * 1000 }));
  }
}

function momentOf({ turnKey, match }: MatchSession): string {
  return `${turnKey} ${match?.turns.tick}`;
}
