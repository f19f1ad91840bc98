import type { Logger } from "pino";
import { type Answer, type Reply, refuse } from "../../../shared/protocol/reply.ts";
import type { Intent } from "../../../shared/protocol/requests.ts";
import type { Game } from "../engine/game.ts";
import type { Match } from "../engine/match.ts";
import type { Journal, JournalEntry, StoredMatch } from "../store/journal.ts";
import { HostedMatch, NOT_STARTED } from "./hosted-match.ts";

/** Those who watch a host. */
export interface Gallery {
  readonly anyoneConnected: boolean;
  /** Sends every side its frame. */
  publish(hosted: HostedMatch): void;
  /** The match met a fault that it cannot get past. */
  stopped(): void;
}

/** Loading replays at most this many entries. */
const ENTRIES_PER_SNAPSHOT = 200;
const RETRY_MS = 1000;

const UNAVAILABLE = refuse("unavailable", "That could not be stored, so nothing was changed. Try again.");
const STOPPED = refuse("stopped", "The match met a fault and was stopped.");
const CLOSED = refuse("closed", "The match's room is closing.");

/**
 * Runs one match in time: it takes one piece of work after another, stores each entry before anything is
 * sent, and keeps the one timer that brings the next tick or the end of the turn.
 */
export class Host {
  readonly #journal: Journal;
  readonly #log: Logger;
  #hosted: HostedMatch;
  #gallery: Gallery | undefined;
  #line: Promise<unknown> = Promise.resolve();
  #timer: NodeJS.Timeout | undefined;
  #nextTickAt = 0;
  #unsaved: number;
  #savedTurn: string;
  #closed = false;

  constructor(stored: StoredMatch, game: Game, journal: Journal, log: Logger) {
    this.#journal = journal;
    this.#log = log.child({ match: stored.record.id });
    this.#hosted = this.#open(stored, game);
    this.#unsaved = stored.entries.length;
    this.#savedTurn = this.#hosted.turnKey;
  }

  get hosted(): HostedMatch {
    return this.#hosted;
  }

  attach(gallery: Gallery): void {
    this.#gallery = gallery;
    gallery.publish(this.#hosted);
  }

  join(name: string, ticketHash: string): Promise<Reply> {
    return this.#change(() => this.#store({ type: "join", name, ticketHash }));
  }

  /** Every side's frame has been sent by the time this answers. */
  submit(seat: number, intent: Intent): Promise<Reply> {
    return this.#change(
      async () => this.#hosted.receipt(seat, intent.id) ?? this.#store({ type: "intent", seat, intent }),
    );
  }

  /** Asks the match a question, after all the work that came before. */
  ask<T>(question: (match: Match) => Answer<T>): Promise<Answer<T>> {
    return this.#inLine(async () => (this.#hosted.match ? question(this.#hosted.match) : NOT_STARTED));
  }

  /** Someone has connected or left. */
  async refresh(): Promise<void> {
    await this.#change(async () => ({ ok: true }));
  }

  /** Resolves once no write is under way. */
  async close(): Promise<void> {
    this.#closed = true;
    clearTimeout(this.#timer);
    await this.#line;
  }

  #open(stored: StoredMatch, game: Game): HostedMatch {
    return new HostedMatch(stored, game, (err) =>
      this.#log.error({ err }, "The game's code threw, and was rolled back"),
    );
  }

  #inLine<T>(work: () => Promise<Answer<T>>): Promise<Answer<T>> {
    const result = this.#line
      .then(() => (this.#closed ? CLOSED : work()))
      .catch((err: unknown) => {
        this.#log.error({ err }, "The match was stopped");
        this.#closed = true;
        clearTimeout(this.#timer);
        this.#gallery?.stopped();
        return STOPPED;
      });
    this.#line = result;
    return result;
  }

  #change(work: () => Promise<Reply>): Promise<Reply> {
    return this.#inLine(async () => {
      const reply = await work();
      await this.#startDeadline();
      await this.#checkpoint();
      this.#gallery?.publish(this.#hosted);
      this.#setTimer(reply === UNAVAILABLE ? RETRY_MS : 0);
      return reply;
    });
  }

  async #store(entry: JournalEntry): Promise<Reply> {
    const { record, game } = this.#hosted;
    const reply = this.#hosted.apply(entry);
    if (!reply.ok) return reply;
    try {
      await this.#journal.append(record.id, entry);
      this.#unsaved += 1;
      return reply;
    } catch (err) {
      this.#log.error({ err }, "An entry could not be stored");
      const stored = await this.#journal.load(record.id);
      if (!stored) throw err;
      this.#hosted = this.#open(stored, game);
      return UNAVAILABLE;
    }
  }

  /** A turn's time begins to run once somebody is there to plan it. */
  async #startDeadline(): Promise<void> {
    const { record, planning, deadline } = this.#hosted;
    if (record.turnSeconds === null || !planning || deadline !== null || !this.#gallery?.anyoneConnected)
      return;
    await this.#store({ type: "deadline", at: Date.now() + Math.ceil(record.turnSeconds * 1000) });
  }

  async #checkpoint(): Promise<void> {
    const { record, turnKey } = this.#hosted;
    if (turnKey === this.#savedTurn && this.#unsaved < ENTRIES_PER_SNAPSHOT) return;
    try {
      await this.#journal.checkpoint(record.id, this.#hosted.snapshot());
      this.#savedTurn = turnKey;
      this.#unsaved = 0;
    } catch (err) {
      this.#log.warn({ err }, "A snapshot could not be stored; the entries still hold the match");
    }
  }

  #setTimer(atLeastMs: number): void {
    clearTimeout(this.#timer);
    const due = this.#dueAt();
    if (due === null || this.#closed) return;
    this.#timer = setTimeout(
      () => this.#change(() => this.#advance()),
      Math.max(atLeastMs, due - Date.now()),
    );
  }

  #dueAt(): number | null {
    const { match, game, deadline } = this.#hosted;
    if (!match?.running) return deadline;
    return game.turns.realTime && !this.#gallery?.anyoneConnected ? null : this.#nextTickAt;
  }

  /** The timer may have been overtaken by other work in the line, so this asks again what is due. */
  async #advance(): Promise<Reply> {
    const { match, game } = this.#hosted;
    if (!match || Date.now() < (this.#dueAt() ?? Infinity)) return { ok: true };
    if (!match.running) return this.#store({ type: "timeUp" });
    if (game.turns.realTime) {
      this.#nextTickAt = Date.now() + game.turns.tickMs;
      return this.#store({ type: "tick" });
    }
    // A tick that shows nothing to anyone takes no time.
    this.#nextTickAt = match.tick() ? Date.now() + game.turns.tickMs : 0;
    return { ok: true };
  }
}
