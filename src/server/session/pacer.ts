import type { Coroutine } from "../../../shared/coroutine.ts";
import { ok, type Reply } from "../../../shared/protocol/reply.ts";
import type { CpuAccount } from "../scheduling/cpu-account.ts";
import { BotScheduler } from "./bot-scheduler.ts";
import type { Connections } from "./connections.ts";
import { type JournaledSession, UNAVAILABLE } from "./journaled-session.ts";
import type { MatchClock } from "./match-clock.ts";
import type { MatchSession } from "./match-session.ts";
import type { SessionMetrics } from "./metrics.ts";
import { isPaused } from "./pause.ts";

interface PacerOptions {
  readonly account: CpuAccount;
  readonly clock: MatchClock;
  readonly metrics: SessionMetrics | undefined;
  /** Undefined while the match has no room. */
  readonly connections: () => Connections | undefined;
  readonly publish: () => void;
}

/** By which two nodes' clocks may differ. */
const CLOCK_SLACK_MS = 5000;

/** What a match does with no player's input, and when: ticks, bots' moves, stand-ins and deadlines. Call it from the match's queue. */
export class Pacer {
  readonly #journaled: JournaledSession;
  readonly #options: PacerOptions;
  readonly #bots: BotScheduler;
  #nextTickAt = 0;

  constructor(journaled: JournaledSession, options: PacerOptions) {
    this.#journaled = journaled;
    this.#options = options;
    this.#bots = new BotScheduler(options.clock);
  }

  /** When `advance` next has something to do. */
  get dueAt(): number {
    return Math.min(this.#tickOrDeadlineAt, this.#botsDueAt);
  }

  /** Stores what follows from a change of the match or of who is connected. False if that could not be stored. */
  async settle(): Promise<boolean> {
    return (await this.#settleSeats()) && this.#startDeadline();
  }

  /** A timer may have been overtaken by other work in the queue, so this asks again what is due. */
  async advance(): Promise<Reply> {
    const { account, clock } = this.#options;
    const moved = await this.#moveBots();
    const { match } = this.#session;
    if (!moved.ok || !match || clock.now() < this.#tickOrDeadlineAt) return moved;
    if (!match.running) return this.#journaled.record({ type: "timeUp" });
    if (!match.resolving) {
      this.#nextTickAt = clock.now() + match.policy.tickMs;
      // The tick is applied before `record` first waits, so the write is not timed with it.
      return this.#timed(() => this.#journaled.record({ type: "tick" }));
    }
    await account.runSliced(this.#resolve());
    return ok;
  }

  get #session(): MatchSession {
    return this.#journaled.session;
  }

  get #tickOrDeadlineAt(): number {
    const { match, deadline } = this.#session;
    if (!match?.running) return deadline ?? Infinity;
    return match.resolving || this.#isBeingPlayed ? this.#nextTickAt : Infinity;
  }

  get #isBeingPlayed(): boolean {
    const connections = this.#options.connections();
    return connections?.anyoneConnected === true && !isPaused(this.#session, connections);
  }

  /** Bots wait for a player, or with long turns for one who still plays. Otherwise a deserted match would play itself to the end. */
  get #botsDueAt(): number {
    return this.#isBeingPlayed || this.#session.runsUnattended ? this.#bots.dueAt(this.#session) : Infinity;
  }

  /** Deals with those who have missed too many turns, and gives their seats back to those who have returned. */
  async #settleSeats(): Promise<boolean> {
    for (let entry = this.#session.absence; entry; entry = this.#session.absence) {
      if (!(await this.#journaled.record(entry)).ok) return false;
    }
    const isConnected = (seat: number): boolean => this.#options.connections()?.isConnected(seat) === true;
    for (const entry of this.#bots.updatePresence(this.#session, isConnected)) {
      if (!(await this.#journaled.record(entry)).ok) return false;
    }
    return true;
  }

  /** A short turn's time begins to run once somebody is there to plan it. */
  async #startDeadline(): Promise<boolean> {
    const { deadline } = this.#session;
    const entry = this.#session.deadlineFrom(this.#options.clock.now());
    if (!entry) return true;
    // One that is further off than a whole turn was set by a clock that has since been put back.
    const isWaiting = !this.#options.connections()?.anyoneConnected && !this.#session.runsUnattended;
    if (deadline === null ? isWaiting : deadline <= entry.at + CLOCK_SLACK_MS) return true;
    return (await this.#journaled.record(entry)).ok;
  }

  async #moveBots(): Promise<Reply> {
    const { account, clock } = this.#options;
    const entry =
      clock.now() < this.#botsDueAt ? undefined : await account.runSliced(this.#bots.next(this.#session));
    if (!entry) return ok;
    const reply = await this.#journaled.record(entry);
    if (reply.ok || reply === UNAVAILABLE || entry.type !== "bot") return reply;
    // The bot would only repeat its refused action, so its turn is ended.
    return this.#journaled.record({ ...entry, action: { type: "endTurn" } });
  }

  /** Runs a tick, and those that are due straight after it. */
  *#resolve(): Coroutine<void> {
    const { clock, connections, publish } = this.#options;
    const session = this.#session;
    for (;;) {
      // A tick that shows nothing to anyone takes no time.
      const paceMs = this.#timed(() => session.tick()) ? (session.match?.policy.tickMs ?? 0) : 0;
      this.#nextTickAt = paceMs > 0 ? clock.now() + paceMs / (connections()?.speed ?? 1) : 0;
      if (paceMs > 0 || !session.resolving) return;
      publish();
      yield;
    }
  }

  #timed<T>(tick: () => T): T {
    const start = performance.now();
    const result = tick();
    this.#options.metrics?.tick((performance.now() - start) / 1000);
    return result;
  }
}
