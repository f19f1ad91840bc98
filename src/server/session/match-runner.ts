import type { Logger } from "pino";
import type { Coroutine } from "../../../shared/coroutine.ts";
import type { Away } from "../../../shared/protocol/away.ts";
import { type Answer, ok, type Refusal, type Reply, refuse } from "../../../shared/protocol/reply.ts";
import type { Intent } from "../../../shared/protocol/requests.ts";
import { CLOSE, HOST_SEAT } from "../../../shared/protocol/socket.ts";
import type { Match } from "../engine/match.ts";
import type { CpuAccount } from "../scheduling/cpu-account.ts";
import type { JoinEntry } from "../store/entry.ts";
import type { MatchStatus, Position, ReplayTick } from "../store/journal.ts";
import { playerOf } from "../store/players.ts";
import type { Connections } from "./connections.ts";
import { type JournaledSession, OutOfSyncError, UNAVAILABLE } from "./journaled-session.ts";
import type { MatchClock } from "./match-clock.ts";
import { MatchQueue, type Sender } from "./match-queue.ts";
import { type MatchSession, NOT_STARTED } from "./match-session.ts";
import type { SessionMetrics } from "./metrics.ts";
import { Pacer } from "./pacer.ts";
import { ABANDONED, UNKNOWN_TICKET } from "./refusals.ts";

/** A seat, with its epoch: how often it has been reopened. */
export interface SeatRef {
  readonly seat: number;
  readonly side: string;
  readonly epoch: number;
  /** For a seat that has just been reopened. */
  readonly away?: Away | undefined;
}

/** A viewpoint's replay at one moment: the store has it up to `position`, and `unstored` follows. */
export interface ReplayExtent {
  readonly position: Position;
  readonly unstored: readonly ReplayTick[];
}

interface RunnerOptions {
  readonly account: CpuAccount;
  readonly clock: MatchClock;
  readonly log: Logger;
  readonly metrics?: SessionMetrics | undefined;
}

const RETRY_MS = 1000;
/** Within the range of `setTimeout`. */
const LONGEST_WAIT_MS = 24 * 60 * 60 * 1000;

const STOPPED = refuse("stopped", "The match met a fault and was stopped.");
const NOT_SEATED = refuse("unknown-seat", "That player has no seat in the match.");
const REPLACED = refuse("replaced", "This seat was opened somewhere else.");

/** Not an answer: the work may or may not have been done, and the match's next runner will know. */
export const CLOSED = refuse("closed", "The match's room is closing.");

/**
 * Runs one match. Work goes through a serial queue, each entry is stored before anything is sent, and one timer brings
 * what its `Pacer` has next.
 */
export class MatchRunner {
  /** Resolves once this runner will write no more, so that another may take the match. */
  readonly closed: Promise<void>;
  readonly clock: MatchClock;
  readonly #journaled: JournaledSession;
  readonly #account: CpuAccount;
  readonly #log: Logger;
  readonly #metrics: SessionMetrics | undefined;
  /** By the hash of its ticket, how many of a seat's intents could not be stored. */
  readonly #failures = new Map<string, number>();
  readonly #pacer: Pacer;
  readonly #queue: MatchQueue;
  #connections: Connections | undefined;
  #timer: NodeJS.Timeout | undefined;
  #loggedStage: MatchStatus;
  /** Whether it takes more work. */
  #open = true;
  #ended = false;
  #onClosed = (): void => undefined;

  constructor(journaled: JournaledSession, { account, clock, log, metrics }: RunnerOptions) {
    this.clock = clock;
    this.#pacer = new Pacer(journaled, {
      account,
      clock,
      metrics,
      connections: () => this.#connections,
      publish: () => this.#publish(),
    });
    this.#account = account;
    this.#queue = new MatchQueue(account);
    this.#loggedStage = journaled.storedStage;
    this.#metrics = metrics;
    this.#journaled = journaled;
    this.#log = log;
    this.closed = new Promise((resolve) => {
      this.#onClosed = resolve;
    });
  }

  get session(): MatchSession {
    return this.#journaled.session;
  }

  get isOpen(): boolean {
    return this.#open;
  }

  /** Whether somebody who could start the match is there, or nobody has arrived yet. */
  get isAttended(): boolean {
    const isEmpty = !this.#connections?.anyoneConnected && this.spectators === 0;
    return isEmpty || this.isConnected(HOST_SEAT);
  }

  get spectators(): number {
    return this.#connections?.spectators ?? 0;
  }

  isConnected(seat: number): boolean {
    return this.#connections?.isConnected(seat) === true;
  }

  attach(connections: Connections): void {
    this.#connections = connections;
    this.#account.run(() => connections.publish(this.session));
  }

  /** Runs the deadlines and ticks that fell due while the match was out of memory. */
  runOverdue(): Promise<Reply> {
    return this.#change(undefined, () => this.#pacer.advance());
  }

  /** Idempotent: a ticket that has a seat already keeps it. */
  join(entry: JoinEntry, address: string): Promise<Reply> {
    return this.#change({ ticketHash: entry.ticketHash, address }, async () =>
      this.session.roster.seatOf(entry.ticketHash) === undefined ? this.#journaled.record(entry) : ok,
    );
  }

  /** Without an epoch, takes the seat over and raises its epoch. With one, lets the tab that had it last reconnect. */
  resume(sender: Sender, epoch: number | undefined): Promise<Answer<SeatRef>> {
    return this.#change(sender, async () => {
      const seat = this.session.roster.seatOf(sender.ticketHash);
      if (seat === undefined) return UNKNOWN_TICKET;
      if (epoch !== undefined && epoch < this.session.roster.at(seat).epoch) return REPLACED;
      const { seen: since, stoodIn } = this.session.roster.at(seat);
      const away = epoch === undefined && since ? { since, stoodIn } : undefined;
      const entry = { type: "resume", seat, seen: this.session.seenBy(seat) } as const;
      const reply = epoch === undefined ? await this.#journaled.record(entry) : ok;
      const occupant = this.session.roster.at(seat);
      return reply.ok ? { ok: true, seat, side: occupant.side, epoch: occupant.epoch, away } : reply;
    });
  }

  leave(sender: Sender): Promise<Reply> {
    return this.#change(sender, async () => {
      const seat = this.session.roster.seatOf(sender.ticketHash);
      return seat === undefined ? UNKNOWN_TICKET : this.#journaled.record({ type: "leave", seat });
    });
  }

  /** Ends the match without a winner, unless it is over, and closes its chat. One that never started is deleted. */
  end(text: string): Promise<Reply> {
    return this.#change(undefined, async () => {
      const { match, chat } = this.session;
      if (!match) return this.#delete();
      return chat.isClosed ? ok : this.#journaled.record({ type: "end", text, closesChat: true });
    });
  }

  /** Takes every seat of these players. A lobby cannot do without its host, and is deleted. */
  kick(players: readonly string[]): Promise<Reply> {
    return this.#change(undefined, async () => {
      const seats = this.session.roster.seatsWhere((occupant) => players.includes(playerOf(occupant) ?? ""));
      if (!this.session.match && seats.includes(HOST_SEAT)) return this.#delete();
      // The last first, since in a lobby the later seats move up.
      for (const seat of seats.toReversed()) {
        const reply = await this.#journaled.record({ type: "kick", seat });
        if (!reply.ok) return reply;
      }
      return seats.length > 0 ? ok : NOT_SEATED;
    });
  }

  /** Every side's frame has been sent by the time this answers. The seat may have moved while the intent was queued. */
  submit(sender: Sender, intent: Intent): Promise<Reply> {
    const { ticketHash } = sender;
    const failuresBefore = this.#failures.get(ticketHash);
    return this.#change(sender, async () => {
      const seat = this.session.roster.seatOf(ticketHash);
      if (seat === undefined) return UNKNOWN_TICKET;
      const { receipts } = this.session.roster.at(seat);
      const known = receipts.replyTo(intent.id);
      if (known) {
        this.#metrics?.intent("repeated");
        return known;
      }
      // It was sent in the belief that the one before it would land: an undo would now take back another command.
      if (this.#failures.get(ticketHash) !== failuresBefore) {
        receipts.keep(intent.id, UNAVAILABLE);
        this.#metrics?.intent("unavailable");
        return UNAVAILABLE;
      }
      const reply = await this.#journaled.record({ type: "intent", seat, intent }, (each) =>
        this.isConnected(each),
      );
      if (reply === UNAVAILABLE) this.#failures.set(ticketHash, (failuresBefore ?? 0) + 1);
      this.#metrics?.intent(reply.ok ? "accepted" : reply === UNAVAILABLE ? "unavailable" : "refused");
      return reply;
    });
  }

  /** Reads from memory through the queue, so it sees nothing that is not stored yet. */
  read<T>(sender: Sender | undefined, read: () => Answer<T>): Promise<Answer<T>> {
    return this.#ask(sender, async () => this.#account.run(read));
  }

  readMatch<T>(sender: Sender, question: (match: Match) => Answer<T>): Promise<Answer<T>> {
    return this.read(sender, () => (this.session.match ? question(this.session.match) : NOT_STARTED));
  }

  /** For a question that may take long, and is answered in slices. */
  searchMatch<T>(sender: Sender, search: (match: Match) => Coroutine<Answer<T>>): Promise<Answer<T>> {
    return this.#ask(sender, async () =>
      this.session.match ? this.#account.runSliced(search(this.session.match)) : NOT_STARTED,
    );
  }

  /** Call it from within a read. */
  replayExtent(viewpoint: string): ReplayExtent {
    return { position: this.#journaled.position, unstored: [...this.session.recorder.ticksOf(viewpoint)] };
  }

  /** After this, the store has every tick that has been played. */
  storeReplay(sender: Sender): Promise<Reply> {
    return this.#enqueue(sender, async () => ((await this.#journaled.storeReplay()) ? ok : UNAVAILABLE));
  }

  /** Someone has connected or left, or has asked for a pause or for its end. */
  refresh(sender?: Sender): Promise<Reply> {
    return this.#change(sender, async () => ok);
  }

  /** Finishes the write under way, unloads the match, and tells its clients to reconnect. */
  close(): Promise<void> {
    if (!this.#open) return this.closed;
    this.#open = false;
    void this.#queue.add(undefined, async () => {
      try {
        if (!this.#ended) await this.#journaled.unload();
        this.#logStage();
        this.#end(CLOSE.reconnect);
      } catch (error) {
        this.#fail(error);
      }
    });
    return this.closed;
  }

  /** A client that has waited too long asks again on a new socket, so its first questions would only pile up. */
  #ask<T>(sender: Sender | undefined, answer: () => Promise<Answer<T>>): Promise<Answer<T>> {
    return this.#enqueue(sender, async () => (sender?.isGone?.() ? ABANDONED : answer()));
  }

  #enqueue<T>(sender: Sender | undefined, work: () => Promise<Answer<T>>): Promise<Answer<T>> {
    // Only a player's address pays for the match, or anyone could lend it the rank of a busy one.
    const isSeated = sender !== undefined && this.session.roster.seatOf(sender.ticketHash) !== undefined;
    return this.#queue.add(isSeated ? sender : undefined, async () => {
      if (!this.#open) return CLOSED;
      try {
        this.#journaled.checkClaim();
        return await work();
      } catch (error) {
        return this.#fail(error);
      }
    });
  }

  async #delete(): Promise<Reply> {
    if (!(await this.#journaled.delete())) return UNAVAILABLE;
    this.#end(CLOSE.stopped);
    return ok;
  }

  #fail(err: unknown): Refusal {
    if (err instanceof OutOfSyncError) {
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
    this.#connections?.closeAll(code);
    this.#onClosed();
  }

  #change<T>(sender: Sender | undefined, work: () => Promise<Answer<T>>): Promise<Answer<T>> {
    return this.#enqueue(sender, async () => {
      const reply = await work();
      if (this.#ended) return reply;
      if (this.#journaled.isFull) await this.#endIfFull();
      // With nobody to watch the ticks, there is no reason to pace them.
      if (!this.#connections?.anyoneConnected) await this.#journaled.catchUp();
      const stored = reply !== UNAVAILABLE && (await this.#pacer.settle());
      if (stored) await this.#journaled.checkpoint();
      this.#logStage();
      this.#account.run(() => this.#publish());
      this.#setTimer(stored ? this.#pacer.dueAt : this.clock.now() + RETRY_MS);
      return reply;
    });
  }

  #logStage(): void {
    const stage = this.#journaled.storedStage;
    if (stage === this.#loggedStage) return;
    const { game, match, roster } = this.session;
    if (this.#loggedStage === "lobby")
      this.#log.info({ game: game.name, seats: roster.all.length }, "Match started");
    if (stage === "over")
      this.#log.info({ turn: match?.turns.turn, winners: match?.outcome?.winners }, "Match ended");
    this.#loggedStage = stage;
  }

  async #endIfFull(): Promise<void> {
    await this.#journaled.catchUp();
    if (this.session.match?.outcome !== null) return;
    this.#log.warn("The match has reached MAX_ENTRIES_PER_MATCH, and is ended");
    await this.#journaled.record({ type: "end", text: "The match has grown too long for this server." });
  }

  #setTimer(at: number): void {
    clearTimeout(this.#timer);
    if (at === Infinity || !this.#open) return;
    const waitMs = Math.min(Math.max(0, at - this.clock.now()), LONGEST_WAIT_MS);
    this.#timer = setTimeout(() => this.#change(undefined, () => this.#pacer.advance()), waitMs);
  }

  #publish(): void {
    this.#journaled.checkClaim();
    this.#connections?.publish(this.session);
  }
}
