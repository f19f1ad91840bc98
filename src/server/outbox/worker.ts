/** What the senders of notifications and of results have in common: polling, bounded tries, and a clean stop. */
import { setTimeout as sleep } from "node:timers/promises";
import type { Logger } from "pino";
import { reasonOf } from "../store/errors.ts";

export interface OutboxTiming {
  /** Between two looks at the outbox. */
  readonly pollMs: number;
  /** For one try. */
  readonly timeoutMs: number;
  /** The wait before each further try. */
  readonly retryMs: readonly number[];
}

interface WorkerOptions {
  /** Starts what is due, and waits for no answer. True if more may be due. */
  readonly round: () => Promise<boolean>;
  readonly timing: OutboxTiming;
  readonly log: Logger;
}

/** Each destination has its own, so that one which hangs holds up no other. */
const TRIES_AT_ONCE = 16;
/** How long a server that is stopping waits for its tries. */
const DRAIN_MS = 2000;
const WARN_EVERY_MS = 60_000;

/** The reason with which a try is aborted when the server stops. */
export const STOPPING = new Error("The server is stopping.");

/** A background job that empties an outbox. No match ever waits for it. */
export class OutboxWorker {
  readonly #options: WorkerOptions;
  /** The tries under way, each with the means to cut it off. */
  readonly #tries = new Map<Promise<void>, { destination: string; abort: AbortController }>();
  readonly #warnedAt = new Map<string, number>();
  #polling: Promise<void> | undefined;
  #wake = new AbortController();
  #isStopping = false;

  constructor(options: WorkerOptions) {
    this.#options = options;
  }

  get isStopping(): boolean {
    return this.#isStopping;
  }

  start(): void {
    this.#polling ??= this.#poll();
  }

  /** The next round begins at once, or as soon as the present one ends. */
  wake(): void {
    this.#wake.abort();
  }

  /** How many more tries a destination may be given now. */
  roomAt(destination: string): number {
    return (
      TRIES_AT_ONCE - [...this.#tries.values()].filter((each) => each.destination === destination).length
    );
  }

  /** `task` must not reject, and must end soon after its signal is aborted. */
  run(destination: string, task: (signal: AbortSignal) => Promise<void>): void {
    const abort = new AbortController();
    const timer = setTimeout(() => abort.abort(), this.#options.timing.timeoutMs);
    const running: Promise<void> = task(abort.signal).finally(() => {
      clearTimeout(timer);
      if (this.roomAt(destination) <= 0) this.wake();
      this.#tries.delete(running);
    });
    this.#tries.set(running, { destination, abort });
  }

  /** The level at which to log a failure, so that a destination which is down warns once a minute. */
  levelFor(destination: string): "warn" | "debug" {
    if (Date.now() - (this.#warnedAt.get(destination) ?? 0) < WARN_EVERY_MS) return "debug";
    this.#warnedAt.set(destination, Date.now());
    return "warn";
  }

  async close(): Promise<void> {
    this.#isStopping = true;
    this.wake();
    await this.#polling;
    const timer = setTimeout(() => {
      for (const { abort } of this.#tries.values()) abort.abort(STOPPING);
    }, DRAIN_MS);
    await Promise.all(this.#tries.keys());
    clearTimeout(timer);
  }

  async #poll(): Promise<void> {
    const { round, timing, log } = this.#options;
    while (!this.#isStopping) {
      this.#wake = new AbortController();
      const hasMore = await round().catch((error: unknown) => {
        // The sweeper reports a store that is out of reach.
        log.debug({ reason: reasonOf(error) }, "The outbox could not be read");
        return false;
      });
      await sleep(hasMore ? 0 : timing.pollMs, undefined, this.#wake).catch(() => undefined);
    }
  }
}
