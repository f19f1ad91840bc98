import { setTimeout as sleep } from "node:timers/promises";
import type { Logger } from "pino";
import { RefusedError } from "../../../shared/protocol/reply.ts";
import type { Ownership } from "../session/ownership.ts";
import { reasonOf } from "../store/errors.ts";
import type { Journal, MatchStatus } from "../store/journal.ts";
import type { SteadyClock } from "../store/steady-clock.ts";

/** For how many days after its last move a match is kept. `Infinity` keeps it for ever. */
export interface Retention {
  readonly lobbyDays: number;
  readonly abandonedDays: number;
  readonly finishedDays: number;
}

export const RETENTION: Retention = { lobbyDays: 1, abandonedDays: 90, finishedDays: 30 };

/** What the sweeper needs of `OpenMatches`. */
interface LoadedMatches {
  has(id: string): boolean;
  runOverdue(id: string): Promise<void>;
}

interface SweeperOptions {
  readonly journal: Journal;
  readonly matches: LoadedMatches;
  readonly backfill: { finish(signal: AbortSignal): Promise<void> };
  readonly playerTasks: { runDue(): Promise<void> };
  readonly counter: { catchUp(signal: AbortSignal): Promise<void> };
  readonly ownership: Ownership | undefined;
  readonly retention: Retention;
  readonly clock: SteadyClock;
  readonly log: Logger;
}

const SWEEP_MS = 1000;
/** Whoever reads a leaderboard counts what is waiting first. This only keeps that from being much. */
const COUNT_MS = 2000;
const EXPIRY_MS = 10 * 60 * 1000;
const RETRY_MS = 10_000;
const DAY_MS = 24 * 60 * 60 * 1000;

/** A background job for the matches that are not in memory: it does what is overdue or left undone, indexes old matches, counts results, and deletes expired ones. */
export class Sweeper {
  readonly #options: SweeperOptions;
  readonly #stop = new AbortController();
  /** Reported once, and not tried again each second. A player's return does try again. */
  readonly #unloadable = new Set<string>();
  readonly #sweeping: Promise<unknown>;

  constructor(options: SweeperOptions) {
    this.#options = options;
    this.#sweeping = Promise.all([
      this.#repeat(() => this.#runOverdue(), SWEEP_MS),
      this.#repeat(() => options.backfill.finish(this.#stop.signal), EXPIRY_MS),
      this.#repeat(() => options.playerTasks.runDue(), RETRY_MS),
      this.#repeat(() => options.counter.catchUp(this.#stop.signal), COUNT_MS),
      this.#repeat(() => this.#expire(), EXPIRY_MS),
    ]);
  }

  async close(): Promise<void> {
    this.#stop.abort();
    await this.#sweeping;
  }

  /** A round that fails is tried again soon, and is reported once. */
  async #repeat(round: () => Promise<void>, everyMs: number): Promise<void> {
    const { signal } = this.#stop;
    let hasFailed = false;
    while (!signal.aborted) {
      try {
        await round();
        hasFailed = false;
      } catch (error) {
        this.#options.log[hasFailed ? "debug" : "warn"]({ reason: reasonOf(error) }, "A sweep was cut short");
        hasFailed = true;
      }
      await sleep(hasFailed ? Math.min(everyMs, RETRY_MS) : everyMs, undefined, { signal }).catch(
        () => undefined,
      );
    }
  }

  async #runOverdue(): Promise<void> {
    const { journal, matches, ownership, clock } = this.#options;
    const due = new Set(await journal.due(clock.earliest(), ownership?.leaseId));
    // One that has left the list, as by being set aside, gets a new try when it is back.
    for (const id of this.#unloadable) if (!due.has(id)) this.#unloadable.delete(id);
    for (const id of due) {
      if (this.#stop.signal.aborted) return;
      if (matches.has(id) || this.#unloadable.has(id)) continue;
      try {
        await matches.runOverdue(id);
      } catch (error) {
        // The cause has been logged. Whatever it is, the sweep goes on to the other matches.
        if (error instanceof RefusedError && error.code === "stopped") this.#unloadable.add(id);
      }
    }
  }

  async #expire(): Promise<void> {
    const { journal, matches, retention, log } = this.#options;
    const periods: [MatchStatus, number][] = [
      ["lobby", retention.lobbyDays],
      ["playing", retention.abandonedDays],
      ["over", retention.finishedDays],
    ];
    const { signal } = this.#stop;
    const spare = (id: string): boolean => matches.has(id);
    const now = await journal.expiryTime();
    for (const [stage, days] of periods) {
      const count = days === Infinity ? 0 : await journal.expire(stage, now - days * DAY_MS, spare, signal);
      if (count > 0) log.info({ stage, count }, "Old matches were deleted");
    }
    await journal.maintain(signal);
  }
}
