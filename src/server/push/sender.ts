import { setTimeout as sleep } from "node:timers/promises";
import type { Logger } from "pino";
import type { ServedGame } from "../lobby/served-game.ts";
import type { Ownership } from "../session/ownership.ts";
import { reasonOf } from "../store/errors.ts";
import type { Journal } from "../store/journal.ts";
import type { Pending } from "../store/push-store.ts";
import { messageOf } from "./messages.ts";
import { type Delivery, type Push, post } from "./post.ts";
import { serviceOf } from "./services.ts";
import { vapidKeys } from "./vapid.ts";

export interface PushTiming {
  /** Between two looks at the outbox. */
  readonly pollMs: number;
  /** For one request. */
  readonly timeoutMs: number;
  /** The wait before each further try. */
  readonly retryMs: readonly number[];
}

interface SenderOptions {
  readonly journal: Journal;
  readonly servedGames: ReadonlyMap<string, ServedGame>;
  readonly services: readonly string[];
  readonly contact: string | undefined;
  readonly ownership: Ownership | undefined;
  readonly matches: { isConnected(id: string, seat: number): Promise<boolean> };
  readonly timing?: Partial<PushTiming> | undefined;
  readonly log: Logger;
}

const TIMING: PushTiming = { pollMs: 1000, timeoutMs: 10_000, retryMs: [10_000, 60_000, 600_000] };
/** Each service has its own, so that one which hangs holds up no other. */
const REQUESTS_PER_SERVICE = 16;
const PAGE = 64;
/** If a node dies while it sends, another tries this long after the request would have timed out. */
const CLAIM_SLACK_MS = 50_000;
/** How long a server that is stopping waits for its requests. */
const DRAIN_MS = 2000;
const WARN_EVERY_MS = 60_000;
const DAY_MS = 24 * 60 * 60 * 1000;
const LONGEST_PAUSE_MS = DAY_MS;
/** Of news that has no deadline. */
const LIFETIME_MS = 7 * DAY_MS;

/** A background job that empties the outbox. No match ever waits for it. */
export class PushSender {
  readonly #options: SenderOptions;
  readonly #timing: PushTiming;
  readonly #stop = new AbortController();
  /** The requests under way, each with its service and the means to cut it off. */
  readonly #requests = new Map<Promise<void>, { service: string; abort: AbortController }>();
  readonly #warnedAt = new Map<string, number>();
  readonly #running: Promise<void>;
  #wake = new AbortController();

  constructor(options: SenderOptions) {
    this.#options = options;
    this.#timing = { ...TIMING, ...options.timing };
    this.#running = this.#run();
  }

  /** A request that is cut off counts as failed, and is tried again after the restart. */
  async close(): Promise<void> {
    this.#stop.abort();
    this.#wake.abort();
    await this.#running;
    const timer = setTimeout(() => {
      for (const { abort } of this.#requests.values()) abort.abort();
    }, DRAIN_MS);
    await Promise.all(this.#requests.keys());
    clearTimeout(timer);
  }

  async #run(): Promise<void> {
    while (!this.#stop.signal.aborted) {
      this.#wake = new AbortController();
      const hasMore = await this.#round().catch((error: unknown) => {
        // The sweeper reports a store that is out of reach.
        this.#options.log.debug({ reason: reasonOf(error) }, "The outbox could not be read");
        return false;
      });
      await sleep(hasMore ? 0 : this.#timing.pollMs, undefined, this.#wake).catch(() => undefined);
    }
  }

  /** Starts what is due, and waits for no answer. True if more may be due. */
  async #round(): Promise<boolean> {
    const { journal, servedGames, services, ownership } = this.#options;
    const games = [...servedGames.keys()];
    const busy = services.filter((service) => this.#isBusy(service));
    const due = await journal.push.due({
      now: Date.now(),
      limit: PAGE,
      leaseId: ownership?.leaseId,
      games,
      busy,
    });
    for (const pending of due) {
      if (this.#stop.signal.aborted) return false;
      if (pending.subscription && this.#isBusy(pending.subscription.service)) continue;
      const push = await this.#pushFor(pending);
      if (push) await this.#start(pending.row, push);
      else await journal.push.reschedule(pending.row, null);
    }
    return due.length === PAGE;
  }

  #isBusy(service: string): boolean {
    const requests = [...this.#requests.values()].filter((request) => request.service === service);
    return requests.length >= REQUESTS_PER_SERVICE;
  }

  /** Undefined if it is no longer true, or not to be sent. This is asked before each try. */
  async #pushFor(pending: Pending): Promise<Push | undefined> {
    const { journal, servedGames, services, matches } = this.#options;
    const { row, match, seat, subscription } = pending;
    const game = servedGames.get(match.game)?.game;
    if (!game || !seat || !subscription || row.tries > this.#timing.retryMs.length) return undefined;
    const expiresAt = seat.standing.deadline ?? seat.changedAt + LIFETIME_MS;
    if (seat.moveKey !== row.move_key || expiresAt <= Date.now()) return undefined;
    const isRealTime = game.policies.some(({ name, realTime }) => name === match.policy && realTime);
    if (isRealTime && match.turnSeconds === null) return undefined;
    if (!serviceOf(subscription.endpoint, services)) return undefined;
    // A tab that has been forgotten is connected too.
    if (row.kind !== "reminder" && (await matches.isConnected(match.id, seat.standing.seat)))
      return undefined;
    if (!(await journal.profiles.devicesOf(seat.profile)).includes(subscription.device)) return undefined;
    return { subscription, expiresAt, message: messageOf(pending, seat.standing, game.info.title) };
  }

  /** Of several nodes that have read the row, one gets to claim it. */
  async #start(row: Pending["row"], push: Push): Promise<void> {
    const { journal, contact } = this.#options;
    const { timeoutMs } = this.#timing;
    const { service } = push.subscription;
    const keys = await vapidKeys(journal);
    const claimed = await journal.push.reschedule(
      row,
      Date.now() + timeoutMs + CLAIM_SLACK_MS,
      row.tries + 1,
    );
    if (!claimed) return;
    const abort = new AbortController();
    const timer = setTimeout(() => abort.abort(), timeoutMs);
    const request: Promise<void> = post(push, { keys, contact, signal: abort.signal })
      .then((delivery) => this.#settle(claimed, push, delivery))
      .catch((error: unknown) => this.#warn(service, reasonOf(error)))
      .finally(() => {
        clearTimeout(timer);
        if (this.#isBusy(service)) this.#wake.abort();
        this.#requests.delete(request);
      });
    this.#requests.set(request, { service, abort });
  }

  async #settle(row: Pending["row"], { subscription }: Push, delivery: Delivery): Promise<void> {
    const { push: store } = this.#options.journal;
    if (delivery.result === "gone") await store.unsubscribe(subscription.device, subscription.endpoint);
    if ("reason" in delivery) {
      this.#warn(subscription.service, delivery.reason);
      // It holds for the subscription, and so for the next move's notification too.
      if (delivery.retryAt !== undefined)
        await store.pause(subscription, Math.min(delivery.retryAt, Date.now() + LONGEST_PAUSE_MS));
    }
    const waitMs = delivery.result === "failed" ? this.#timing.retryMs[row.tries - 1] : undefined;
    await store.reschedule(row, waitMs === undefined ? null : Date.now() + waitMs);
  }

  /** An endpoint lets anyone who has the keys push to that browser, and is never logged. */
  #warn(service: string, reason: string): void {
    const isRecent = Date.now() - (this.#warnedAt.get(service) ?? 0) < WARN_EVERY_MS;
    if (!isRecent) this.#warnedAt.set(service, Date.now());
    this.#options.log[isRecent ? "debug" : "warn"]({ service, reason }, "A notification was not delivered");
  }
}
