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
import { BotScheduler } from "./bot-scheduler.ts";
import type { Connections } from "./connections.ts";
import { type JournaledSession, OutOfSyncError, UNAVAILABLE } from "./journaled-session.ts";
import type { MatchClock } from "./match-clock.ts";
import { MatchQueue, type Sender } from "./match-queue.ts";
import { type MatchSession, NOT_STARTED } from "./match-session.ts";
import type { SessionMetrics } from "./metrics.ts";
import { isPaused } from "./pause.ts";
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
/** By which two nodes' clocks may differ. */
const CLOCK_SLACK_MS = 5000;
/** Within the range of `setTimeout`. */
const LONGEST_WAIT_MS = 24 * 60 * 60 * 1000;

const STOPPED = refuse("stopped", "The match met a fault and was stopped.");
const NOT_SEATED = refuse("unknown-seat", "That player has no seat in the match.");
const REPLACED = refuse("replaced", "This seat was opened somewhere else.");

/** Not an answer: the work may or may not have been done, and the match's next runner will know. */
export const CLOSED = refuse("closed", "The match's room is closing.");

/**
 * Runs one match. Work goes through a serial queue, each entry is stored before anything is sent, and one timer brings
 * the next tick, a bot's move or the end of the turn.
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
  readonly #bots: BotScheduler;
  readonly #queue: MatchQueue;
  #connections: Connections | undefined;
  #timer: NodeJS.Timeout | undefined;
  #nextTickAt = 0;
  #loggedStage: MatchStatus;
  /** Whether it takes more work. */
  #open = true;
  #ended = false;
  #onClosed = (): void => undefined;

  constructor(journaled: JournaledSession, { account, clock, log, metrics }: RunnerOptions) {
    this.clock = clock;
    this.#bots = new BotScheduler(clock);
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
    return this.#change(undefined, () => this.#advance());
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
      const stored = reply !== UNAVAILABLE && (await this.#settleSeats()) && (await this.#startDeadline());
      if (stored) await this.#journaled.checkpoint();
      this.#logStage();
      this.#account.run(() => this.#publish());
      this.#setTimer(stored ? Math.min(this.#dueAt(), this.#botsDueAt()) : this.clock.now() + RETRY_MS);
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

  /** Deals with those who have missed too many turns, and gives their seats back to those who have returned. False if that could not be stored. */
  async #settleSeats(): Promise<boolean> {
    for (let entry = this.session.absence; entry; entry = this.session.absence) {
      if (!(await this.#journaled.record(entry)).ok) return false;
    }
    for (const entry of this.#bots.updatePresence(this.session, (seat) => this.isConnected(seat))) {
      if (!(await this.#journaled.record(entry)).ok) return false;
    }
    return true;
  }

  /** A short turn's time begins to run once somebody is there to plan it. False if that could not be stored. */
  async #startDeadline(): Promise<boolean> {
    const { deadline } = this.session;
    const entry = this.session.deadlineFrom(this.clock.now());
    if (!entry) return true;
    // One that is further off than a whole turn was set by a clock that has since been put back.
    const isWaiting = !this.#connections?.anyoneConnected && !this.session.runsUnattended;
    if (deadline === null ? isWaiting : deadline <= entry.at + CLOCK_SLACK_MS) return true;
    return (await this.#journaled.record(entry)).ok;
  }

  #setTimer(at: number): void {
    clearTimeout(this.#timer);
    if (at === Infinity || !this.#open) return;
    const waitMs = Math.min(Math.max(0, at - this.clock.now()), LONGEST_WAIT_MS);
    this.#timer = setTimeout(() => this.#change(undefined, () => this.#advance()), waitMs);
  }

  #dueAt(): number {
    const { match, deadline } = this.session;
    if (!match?.running) return deadline ?? Infinity;
    return match.resolving || this.#isBeingPlayed ? this.#nextTickAt : Infinity;
  }

  get #isBeingPlayed(): boolean {
    return this.#connections?.anyoneConnected === true && !isPaused(this.session, this.#connections);
  }

  /** Bots wait for a player, or with long turns for one who still plays. Otherwise a deserted match would play itself to the end. */
  #botsDueAt(): number {
    return this.#isBeingPlayed || this.session.runsUnattended ? this.#bots.dueAt(this.session) : Infinity;
  }

  async #moveBots(): Promise<Reply> {
    const entry =
      this.clock.now() < this.#botsDueAt()
        ? undefined
        : await this.#account.runSliced(this.#bots.next(this.session));
    if (!entry) return ok;
    const reply = await this.#journaled.record(entry);
    if (reply.ok || reply === UNAVAILABLE || entry.type !== "bot") return reply;
    // The bot would only repeat its refused action, so its turn is ended.
    return this.#journaled.record({ ...entry, action: { type: "endTurn" } });
  }

  /** The timer may have been overtaken by other work in the queue, so this asks again what is due. */
  async #advance(): Promise<Reply> {
    const moved = await this.#moveBots();
    const { match } = this.session;
    if (!moved.ok || !match || this.clock.now() < this.#dueAt()) return moved;
    if (!match.running) return this.#journaled.record({ type: "timeUp" });
    if (!match.resolving) {
      this.#nextTickAt = this.clock.now() + match.policy.tickMs;
      // The tick is applied before `record` first waits, so the write is not timed with it.
      return this.#timed(() => this.#journaled.record({ type: "tick" }));
    }
    await this.#account.runSliced(this.#resolve());
    return ok;
  }

  /** Runs a tick, and those that are due straight after it. */
  *#resolve(): Coroutine<void> {
    const { session } = this;
    for (;;) {
      // A tick that shows nothing to anyone takes no time.
      const paceMs = this.#timed(() => session.tick()) ? (session.match?.policy.tickMs ?? 0) : 0;
      this.#nextTickAt = paceMs > 0 ? this.clock.now() + paceMs / (this.#connections?.speed ?? 1) : 0;
      if (paceMs > 0 || !session.resolving) return;
      this.#publish();
      yield;
    }
  }

  #publish(): void {
    this.#journaled.checkClaim();
    this.#connections?.publish(this.session);
  }

  #timed<T>(tick: () => T): T {
    const start = performance.now();
    const result = tick();
    this.#metrics?.tick((performance.now() - start) / 1000);
    return result;
  }
}
