/**
 * Delivers each result in the store's outbox at least once. A row is claimed before its try and deleted after it, so a
 * process that dies in between leaves it to be sent again. docs/results.md has the rules.
 */
import type { Logger } from "pino";
import { NO_ANSWER } from "../outbox/request.ts";
import { type OutboxTiming, OutboxWorker, STOPPING } from "../outbox/worker.ts";
import { reasonOf } from "../store/errors.ts";
import type { Journal } from "../store/journal.ts";
import type { Claimed, DestinationName } from "../store/result-outbox.ts";
import { type Destination, type Failure, hookDestination, type ResultHook } from "./destination.ts";
import { readResult } from "./payload.ts";
import { webhookDestination } from "./webhook.ts";
import type { WebhookOptions } from "./webhook-options.ts";

/** `retrying` and `failed` are tries that did not succeed. After `failed` there is no other. */
export type TryResult = "delivered" | "retrying" | "failed";

interface SenderOptions {
  readonly journal: Journal;
  /** At least one. */
  readonly destinations: readonly Destination[];
  /** Whether other nodes send from the same outbox. */
  readonly isShared: boolean;
  readonly metrics: { resultTried(destination: DestinationName, result: TryResult): void } | undefined;
  readonly timing?: Partial<OutboxTiming> | undefined;
  readonly log: Logger;
}

const MINUTE_MS = 60_000;
const HOUR_MS = 60 * MINUTE_MS;
/** Standard Webhooks' example schedule of three days, with one more early try for a receiver that is restarting. */
const TIMING: OutboxTiming = {
  pollMs: 1000,
  timeoutMs: 20_000,
  retryMs: [
    5000,
    ...[1, 5, 30].map((minutes) => minutes * MINUTE_MS),
    ...[2, 5, 10, 14, 20, 24].map((hours) => hours * HOUR_MS),
  ],
};
/** Each wait is longer by up to this share, so that results which failed together do not come back together. */
const JITTER = 0.2;
/** A lease outlasts its try's time limit by this much. */
const LEASE_SLACK_MS = 40_000;

/** It rejects if an option is malformed. */
export async function destinationsOf(options: {
  readonly onResult?: ResultHook | undefined;
  readonly webhook?: WebhookOptions | undefined;
}): Promise<Destination[]> {
  const { onResult, webhook } = options;
  const hooks = onResult === undefined ? [] : [hookDestination(onResult)];
  return webhook ? [...hooks, await webhookDestination(webhook)] : hooks;
}

export class ResultSender {
  readonly destinations: readonly DestinationName[];
  readonly #options: SenderOptions;
  readonly #timing: OutboxTiming;
  readonly #worker: OutboxWorker;
  /** By `performance.now`, and for this node alone. */
  readonly #pausedUntil = new Map<DestinationName, number>();

  /** Every match that ends from now on is queued, though nothing is sent before `start`. */
  constructor(options: SenderOptions) {
    this.destinations = options.destinations.map(({ name }) => name);
    this.#options = options;
    this.#timing = { ...TIMING, ...options.timing };
    this.#worker = new OutboxWorker({ round: () => this.#round(), timing: this.#timing, log: options.log });
    options.journal.resultOutbox.open(this.destinations, () => this.#worker.wake());
  }

  async start(): Promise<void> {
    const { journal, isShared } = this.#options;
    // If this fails, the leases run out by themselves.
    if (!isShared) await journal.resultOutbox.expireClaims().catch(() => undefined);
    this.#worker.start();
  }

  /** Gives one match's result, or all that are undelivered, a full set of tries from now. Says how many rows. */
  async resend(destinations: readonly DestinationName[], matchId?: string): Promise<number> {
    const count = await this.#options.journal.resultOutbox.requeue(destinations, matchId);
    for (const name of destinations) this.#pausedUntil.delete(name);
    this.#worker.wake();
    return count;
  }

  /** A try that is cut off does not count, and is due at once for the next server. */
  close(): Promise<void> {
    return this.#worker.close();
  }

  async #round(): Promise<boolean> {
    const { journal, destinations } = this.#options;
    let hasMore = false;
    for (const destination of destinations) {
      const { name } = destination;
      const [room, now] = [this.#worker.roomAt(name), performance.now()];
      if (room <= 0 || now < (this.#pausedUntil.get(name) ?? 0) || this.#worker.isStopping) continue;
      const rows = await journal.resultOutbox.claim(name, room, this.#timing.timeoutMs + LEASE_SLACK_MS);
      for (const row of rows) this.#worker.run(name, (signal) => this.#send(destination, row, now, signal));
      hasMore ||= rows.length === room;
    }
    return hasMore;
  }

  async #send(destination: Destination, row: Claimed, claimedAt: number, signal: AbortSignal): Promise<void> {
    const { journal, metrics, log } = this.#options;
    const about = { match: row.matchId, destination: row.destination, tries: row.tries };
    try {
      const failure = await this.#try(destination, row, claimedAt, signal);
      if (failure && signal.reason === STOPPING) return await journal.resultOutbox.release(row);
      if (!failure) {
        metrics?.resultTried(row.destination, "delivered");
        log.debug(about, "A result was delivered");
        return await journal.resultOutbox.delivered(row);
      }
      const { reason, err } = failure;
      const waitMs = this.#waitAfter(row, failure);
      this.#heed(row.destination, failure);
      await journal.resultOutbox.failed(row, reason, waitMs);
      metrics?.resultTried(row.destination, waitMs === null ? "failed" : "retrying");
      if (waitMs === null)
        log.error({ ...about, reason, err }, "A result is kept, and will not be tried again");
      else
        log[this.#worker.levelFor(row.destination)]({ ...about, reason, err }, "A result was not delivered");
    } catch (error) {
      const level = this.#worker.levelFor("store");
      log[level]({ ...about, reason: reasonOf(error) }, "The store failed, so a result will be sent again");
    }
  }

  /** Rejects only if the store does. */
  async #try(
    destination: Destination,
    { matchId, tries }: Claimed,
    claimedAt: number,
    signal: AbortSignal,
  ): Promise<Failure | undefined> {
    // Or a hook that ends the process would do so at every start.
    if (tries > this.#timing.retryMs.length + 1) return { reason: "the last try was cut off" };
    const result = await readResult(this.#options.journal, matchId);
    if (!result) return { reason: "the stored result is missing or damaged" };
    // After a long pause of this process, the try could outlast the lease and meet another node's.
    if (signal.aborted || performance.now() > claimedAt + LEASE_SLACK_MS) return { reason: NO_ANSWER };
    return destination.deliver(result, signal);
  }

  /** Null if there is to be no further try. */
  #waitAfter({ tries }: Claimed, { retryAfterMs = 0, asks }: Failure): number | null {
    const waitMs = this.#timing.retryMs[tries - 1];
    if (waitMs === undefined || asks === "stop") return null;
    return Math.round(Math.max(waitMs, retryAfterMs) * (1 + JITTER * Math.random()));
  }

  #heed(destination: DestinationName, { asks, retryAfterMs, reason }: Failure): void {
    const before = this.#pausedUntil.get(destination) ?? 0;
    if (!asks || before === Infinity) return;
    const pauseMs = asks === "stop" ? Infinity : (retryAfterMs ?? this.#timing.retryMs[0] ?? 0);
    this.#pausedUntil.set(destination, Math.max(before, performance.now() + pauseMs));
    if (asks === "stop")
      this.#options.log.error(
        { destination, reason },
        "The destination wants no more results. They wait for a restart, or for POST /admin/results/retry",
      );
  }
}
