import { setTimeout as sleep } from "node:timers/promises";
import { CpuAccount, NO_ADDRESS, type Thread } from "../scheduling/cpu-account.ts";
import { readSnapshot, restore } from "../session/restore.ts";
import { standingsIn, standingsOf } from "../session/standings.ts";
import { DamageError } from "../store/errors.ts";
import { type Journal, STALLS_TO_SET_ASIDE, type StoredMatch } from "../store/journal.ts";
import type { SeatRow } from "../store/seats.ts";
import { inSteps } from "../store/steps.ts";
import type { ServedGame } from "./served-game.ts";

interface BackfillOptions {
  readonly journal: Journal;
  readonly servedGames: ReadonlyMap<string, ServedGame>;
  readonly thread: Thread;
}

const MATCHES_AT_ONCE = 20;

/** Indexes the seats of the matches that an earlier release stored, once each. */
export class SeatBackfill {
  readonly #options: BackfillOptions;
  #running: Promise<void> | undefined;
  #isDone = false;

  constructor(options: BackfillOptions) {
    this.#options = options;
  }

  finish(signal?: AbortSignal): Promise<void> {
    this.#running = inSteps(() => this.#step(), signal);
    return this.#running;
  }

  /** Waits for the run that is under way, but no longer than this. Its failure is for whoever began it to report. */
  async waitAtMost(ms: number): Promise<void> {
    if (this.#isDone) return;
    await Promise.race([this.#running?.catch(() => undefined), sleep(ms, undefined, { ref: false })]);
  }

  async #step(): Promise<boolean> {
    if (this.#isDone) return false;
    const { journal } = this.#options;
    const matches = [];
    for (const match of await journal.seats.unindexed(MATCHES_AT_ONCE))
      matches.push({ ...match, seats: await this.#seatsOf(match.id) });
    this.#isDone = matches.length === 0;
    if (!this.#isDone) await journal.seats.backfill(matches);
    return !this.#isDone;
  }

  /** A damaged match has none. */
  async #seatsOf(id: string): Promise<SeatRow[]> {
    try {
      const stored = await this.#options.journal.load(id);
      const account = CpuAccount.ofMatch(this.#options.thread, id, NO_ADDRESS);
      await account.nextSlice();
      return stored
        ? ((await this.#replayed(stored, account)) ?? account.run(() => snapshotted(stored)))
        : [];
    } catch (error) {
      if (error instanceof DamageError) return [];
      throw error;
    }
  }

  /** Only a match that a crash has left with entries after its snapshot needs its rules. Undefined if they cannot be run. */
  async #replayed(stored: StoredMatch, account: CpuAccount): Promise<SeatRow[] | undefined> {
    const game = this.#options.servedGames.get(stored.record.game)?.game;
    if (stored.entries.length === 0 || !game || stored.stalls >= STALLS_TO_SET_ASIDE) return undefined;
    const restoring = account.runSliced(restore(stored, game, () => undefined));
    return restoring.then(
      ({ session }) => account.run(() => standingsIn(session)),
      () => undefined,
    );
  }
}

/** The release had no prompts, and seats that are out have ended their turns. */
function snapshotted({ record, snapshot, indexed }: StoredMatch): SeatRow[] {
  if (!snapshot) return [];
  const { players, match } = readSnapshot(snapshot);
  const facts = match && {
    turns: match.turns,
    outcome: match.outcome,
    waitsForNobody: match.turns.planning && match.turns.running,
    asked: undefined,
    moveKey: () => "stored",
    isOut: (seat: number) => match.turns.seats[seat]?.resigned === true,
  };
  return standingsOf({
    players,
    capacity: record.capacity,
    deadline: indexed.dueAt || null,
    match: facts ?? undefined,
  });
}
