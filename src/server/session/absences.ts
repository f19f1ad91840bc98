/** A match whose turns last hours goes on with nobody connected, for as long as any of its players is still playing it. */
import { ABSENCE_DEFAULTS, hasLongTurns } from "../../../shared/protocol/limits.ts";
import type { Match } from "../engine/match.ts";
import type { JournalEntry } from "../store/entry.ts";
import type { MatchRecord } from "../store/journal.ts";
import type { Roster } from "./roster.ts";

/** Counts the turns that players miss, and says what follows. In a match with shorter turns it does nothing. */
export class Absences {
  readonly #record: MatchRecord;
  readonly #roster: Roster;

  constructor(record: MatchRecord, roster: Roster) {
    this.#record = record;
    this.#roster = roster;
  }

  /** A player who has planned and not ended the turn has not missed it. */
  noteAction(seat: number, planKey: string): void {
    if (!hasLongTurns(this.#record)) return;
    Object.assign(this.#roster.at(seat), { missed: undefined, actedIn: planKey });
  }

  /** Opening a seat takes it back from a bot. A tab that was merely left open does not. */
  noteOpened(seat: number): void {
    if (this.#roster.at(seat).stoodIn) this.#roster.at(seat).missed = undefined;
  }

  hasMissedTooMany(seat: number): boolean {
    const { missedTurns = ABSENCE_DEFAULTS.missedTurns } = this.#record.terms;
    return (this.#roster.at(seat).missed ?? 0) >= missedTurns;
  }

  /** To be called before the time is up. A prompt's can be far shorter than a turn's, and does not count. */
  noteTimeUp(match: Match): void {
    if (!hasLongTurns(this.#record) || match.prompt) return;
    for (const seat of this.#players(match)) {
      const player = this.#roster.at(seat);
      if (match.mayPlan(seat) && player.actedIn !== match.planKey) player.missed = (player.missed ?? 0) + 1;
    }
  }

  /** Whether its clock runs and its bots move with nobody connected. Time in real time passes only for those who watch. */
  runsUnattended(match: Match | undefined): boolean {
    if (!hasLongTurns(this.#record) || match?.outcome !== null || match.policy.realTime) return false;
    return this.#players(match).length > 0;
  }

  /** What is to be done about a player who has missed too many turns in a row. */
  next(match: Match | undefined): JournalEntry | undefined {
    if (!hasLongTurns(this.#record) || match?.outcome !== null) return undefined;
    const { onMissed = ABSENCE_DEFAULTS.onMissed } = this.#record.terms;
    const players = this.#players(match);
    const absent = players.filter((seat) => this.hasMissedTooMany(seat));
    const [seat] = absent;
    if (seat === undefined) return undefined;
    if (onMissed === "bot") return { type: "standIn", seat, active: true };
    // One at a time, the last of them would win.
    if (absent.length > 1 && absent.length === players.length)
      return { type: "end", text: "Every player has missed too many turns." };
    return { type: "forfeit", seat };
  }

  /** The seats that people still play. */
  #players(match: Match): number[] {
    return this.#roster.seatsWhere(
      ({ ticketHash, stoodIn }, seat) => ticketHash !== null && !stoodIn && !match.sitsOut(seat),
    );
  }
}
