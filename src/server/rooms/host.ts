import type { Logger } from "pino";
import { type Answer, ok, type Refusal, type Reply, refuse } from "../../../shared/protocol/reply.ts";
import type { Intent } from "../../../shared/protocol/requests.ts";
import { CLOSE } from "../../../shared/protocol/socket.ts";
import type { Match } from "../engine/match.ts";
import type { JoinEntry } from "../store/entry.ts";
import { type HostedMatch, NOT_STARTED } from "./hosted-match.ts";
import { type KeptMatch, OutOfStepError, UNAVAILABLE } from "./kept-match.ts";

/** Those who watch a host. */
export interface Gallery {
  readonly anyoneConnected: boolean;
  /** Sends every side its frame. */
  publish(hosted: HostedMatch): void;
  /** Closes every socket, with this code. */
  dismiss(code: number): void;
}

const RETRY_MS = 1000;
/** Below what a timer can hold, even if the clock has been set back by months. */
const LONGEST_WAIT_MS = 24 * 60 * 60 * 1000;

const STOPPED = refuse("stopped", "The match met a fault and was stopped.");
const REPLACED = refuse("replaced", "This seat was opened somewhere else.");

/** No answer at all: the work may or may not have been done, and the match's next host will know. */
export const CLOSED = refuse("closed", "The match's room is closing.");

/**
 * Runs one match in time: it takes one piece of work after another, stores each entry before anything is
 * sent, and keeps the one timer that brings the next tick or the end of the turn.
 */
export class Host {
  /** Resolves once this host will write no more, so that another may take the match. */
  readonly closed: Promise<void>;
  readonly #kept: KeptMatch;
  readonly #log: Logger;
  /** By seat, how many of its intents could not be stored. */
  readonly #failures: number[] = [];
  #gallery: Gallery | undefined;
  #line: Promise<unknown> = Promise.resolve();
  #timer: NodeJS.Timeout | undefined;
  #nextTickAt = 0;
  /** Whether it takes more work. */
  #open = true;
  #ended = false;
  #onClosed = (): void => undefined;

  constructor(kept: KeptMatch, log: Logger) {
    this.#kept = kept;
    this.#log = log;
    this.closed = new Promise((resolve) => {
      this.#onClosed = resolve;
    });
  }

  get hosted(): HostedMatch {
    return this.#kept.hosted;
  }

  get isOpen(): boolean {
    return this.#open;
  }

  attach(gallery: Gallery): void {
    this.#gallery = gallery;
    gallery.publish(this.hosted);
  }

  /** Does what fell due while the match was out of memory. */
  settle(): Promise<Reply> {
    return this.#change(() => this.#advance());
  }

  /** One who has a seat already keeps it. */
  join(entry: JoinEntry): Promise<Reply> {
    return this.#change(async () =>
      this.hosted.seatOf(entry.ticketHash) === undefined ? this.#kept.record(entry) : ok,
    );
  }

  /** Opens a seat anew, or with an epoch, lets the tab that had it last come back. */
  resume(seat: number, epoch: number | undefined): Promise<Answer<{ readonly epoch: number }>> {
    return this.#change(async () => {
      if (epoch !== undefined && epoch < this.hosted.epochOf(seat)) return REPLACED;
      const reply = epoch === undefined ? await this.#kept.record({ type: "resume", seat }) : ok;
      return reply.ok ? { ok: true, epoch: this.hosted.epochOf(seat) } : reply;
    });
  }

  /** Every side's frame has been sent by the time this answers. */
  submit(seat: number, intent: Intent): Promise<Reply> {
    const failuresBefore = this.#failures[seat];
    return this.#change(async () => {
      const receipts = this.hosted.receiptsOf(seat);
      const known = receipts.replyTo(intent.id);
      if (known) return known;
      // It was sent in the belief that the one before it would land: an undo would now take back another command.
      if (this.#failures[seat] !== failuresBefore) {
        receipts.keep(intent.id, UNAVAILABLE);
        return UNAVAILABLE;
      }
      const reply = await this.#kept.record({ type: "intent", seat, intent });
      if (reply === UNAVAILABLE) this.#failures[seat] = (failuresBefore ?? 0) + 1;
      return reply;
    });
  }

  /** Asks the match a question, after all the work that came before. */
  ask<T>(question: (match: Match) => Answer<T>): Promise<Answer<T>> {
    return this.#inLine(async () => (this.hosted.match ? question(this.hosted.match) : NOT_STARTED));
  }

  /** Someone has connected or left. */
  async refresh(): Promise<void> {
    await this.#change(async () => ok);
  }

  /** Finishes the write under way, puts the match away, and tells whoever is connected to come back. */
  close(): Promise<void> {
    if (!this.#open) return this.closed;
    this.#open = false;
    void this.#line
      .then(() => (this.#ended ? undefined : this.#kept.putAway()))
      .then(
        () => this.#end(CLOSE.reconnect),
        (error: unknown) => this.#fail(error),
      );
    return this.closed;
  }

  #inLine<T>(work: () => Promise<Answer<T>>): Promise<Answer<T>> {
    const result = this.#line
      .then(() => (this.#open ? work() : CLOSED))
      .catch((error: unknown) => this.#fail(error));
    this.#line = result;
    return result;
  }

  #fail(err: unknown): Refusal {
    if (err instanceof OutOfStepError) {
      this.#log.warn({ reason: err.message }, "The match must be loaded again");
      this.#end(CLOSE.reconnect);
      return CLOSED;
    }
    this.#log.error({ err }, "The match was stopped");
    this.#end(CLOSE.stopped);
    return STOPPED;
  }

  #end(code: number): void {
    if (this.#ended) return;
    this.#ended = true;
    this.#open = false;
    clearTimeout(this.#timer);
    this.#gallery?.dismiss(code);
    this.#onClosed();
  }

  #change<T>(work: () => Promise<Answer<T>>): Promise<Answer<T>> {
    return this.#inLine(async () => {
      const reply = await work();
      // With nobody to watch the ticks, there is no reason to pace them.
      if (!this.#gallery?.anyoneConnected) this.hosted.catchUp();
      const stored = reply !== UNAVAILABLE && (await this.#startDeadline());
      if (stored) await this.#kept.checkpoint();
      this.#gallery?.publish(this.hosted);
      this.#setTimer(stored ? this.#dueAt() : Date.now() + RETRY_MS);
      return reply;
    });
  }

  /** A turn's time begins to run once somebody is there to plan it. False if that could not be stored. */
  async #startDeadline(): Promise<boolean> {
    const { record, planning, deadline } = this.hosted;
    if (record.turnSeconds === null || !planning || deadline !== null || !this.#gallery?.anyoneConnected)
      return true;
    const at = Date.now() + Math.ceil(record.turnSeconds * 1000);
    return (await this.#kept.record({ type: "deadline", at })).ok;
  }

  #setTimer(at: number | null): void {
    clearTimeout(this.#timer);
    if (at === null || !this.#open) return;
    const waitMs = Math.min(Math.max(0, at - Date.now()), LONGEST_WAIT_MS);
    this.#timer = setTimeout(() => this.#change(() => this.#advance()), waitMs);
  }

  #dueAt(): number | null {
    const { match, game, deadline } = this.hosted;
    if (!match?.running) return deadline;
    return game.turns.realTime && !this.#gallery?.anyoneConnected ? null : this.#nextTickAt;
  }

  /** The timer may have been overtaken by other work in the line, so this asks again what is due. */
  async #advance(): Promise<Reply> {
    const { match, game } = this.hosted;
    if (!match || Date.now() < (this.#dueAt() ?? Infinity)) return ok;
    if (!match.running) return this.#kept.record({ type: "timeUp" });
    if (game.turns.realTime) {
      this.#nextTickAt = Date.now() + game.turns.tickMs;
      return this.#kept.record({ type: "tick" });
    }
    // A tick that shows nothing to anyone takes no time.
    this.#nextTickAt = match.tick() ? Date.now() + game.turns.tickMs : 0;
    return ok;
  }
}
