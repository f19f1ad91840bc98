import type { Logger } from "pino";
import type { ServedGame } from "../lobby/served-game.ts";
import { type OutboxTiming, OutboxWorker } from "../outbox/worker.ts";
import type { Ownership } from "../session/ownership.ts";
import { reasonOf } from "../store/errors.ts";
import type { Journal } from "../store/journal.ts";
import type { Pending } from "../store/push-store.ts";
import { messageOf } from "./messages.ts";
import { type Delivery, type Push, post } from "./post.ts";
import { serviceOf } from "./services.ts";
import { vapidKeys } from "./vapid.ts";

interface SenderOptions {
  readonly journal: Journal;
  readonly servedGames: ReadonlyMap<string, ServedGame>;
  readonly services: readonly string[];
  readonly contact: string | undefined;
  readonly ownership: Ownership | undefined;
  readonly matches: { isConnected(id: string, seat: number): Promise<boolean> };
  readonly timing?: Partial<OutboxTiming> | undefined;
  readonly log: Logger;
}

const TIMING: OutboxTiming = { pollMs: 1000, timeoutMs: 10_000, retryMs: [10_000, 60_000, 600_000] };
const PAGE = 64;
/** If a node dies while it sends, another tries this long after the request would have timed out. */
const CLAIM_SLACK_MS = 50_000;
/** Of news that has no deadline. */
const LIFETIME_MS = 7 * 24 * 60 * 60 * 1000;

/** Sends the notifications in the store's outbox. */
export class PushSender {
  readonly #options: SenderOptions;
  readonly #timing: OutboxTiming;
  readonly #worker: OutboxWorker;

  constructor(options: SenderOptions) {
    this.#options = options;
    this.#timing = { ...TIMING, ...options.timing };
    this.#worker = new OutboxWorker({ round: () => this.#round(), timing: this.#timing, log: options.log });
    this.#worker.start();
  }

  /** A request that is cut off counts as failed, and is tried again after the restart. */
  close(): Promise<void> {
    return this.#worker.close();
  }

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
      if (this.#worker.isStopping) return false;
      if (pending.subscription && this.#isBusy(pending.subscription.service)) continue;
      const push = await this.#pushFor(pending);
      if (push) await this.#start(pending.row, push);
      else await journal.push.reschedule(pending.row, null);
    }
    return due.length === PAGE;
  }

  #isBusy(service: string): boolean {
    return this.#worker.roomAt(service) <= 0;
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
    this.#worker.run(service, (signal) =>
      post(push, { keys, contact, signal })
        .then((delivery) => this.#settle(claimed, push, delivery))
        .catch((error: unknown) => this.#warn(service, reasonOf(error))),
    );
  }

  async #settle(row: Pending["row"], { subscription }: Push, delivery: Delivery): Promise<void> {
    const { push: store } = this.#options.journal;
    if (delivery.result === "gone") await store.unsubscribe(subscription.device, subscription.endpoint);
    if ("reason" in delivery) {
      this.#warn(subscription.service, delivery.reason);
      // It holds for the subscription, and so for the next move's notification too.
      if (delivery.retryAfterMs !== undefined)
        await store.pause(subscription, Date.now() + delivery.retryAfterMs);
    }
    const waitMs = delivery.result === "failed" ? this.#timing.retryMs[row.tries - 1] : undefined;
    await store.reschedule(row, waitMs === undefined ? null : Date.now() + waitMs);
  }

  /** An endpoint lets anyone who has the keys push to that browser, and is never logged. */
  #warn(service: string, reason: string): void {
    this.#options.log[this.#worker.levelFor(service)](
      { service, reason },
      "A notification was not delivered",
    );
  }
}
