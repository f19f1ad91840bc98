import { matchMaker } from "@colyseus/core";
import type { Logger } from "pino";
import { type Refusal, RefusedError, refuse } from "../../../shared/protocol/reply.ts";
import type { ServedGame } from "../lobby/served-game.ts";
import type { ReplayReader } from "../replay/replay-reader.ts";
import { CpuAccount, NO_ADDRESS, type Thread } from "../scheduling/cpu-account.ts";
import { JournaledSession } from "../session/journaled-session.ts";
import { MatchClock } from "../session/match-clock.ts";
import { CLOSED, MatchRunner } from "../session/match-runner.ts";
import type { SessionMetrics } from "../session/metrics.ts";
import type { Claim, Ownership } from "../session/ownership.ts";
import { fromStore, MOVED, NO_STORE, refused } from "../session/refusals.ts";
import { DamageError, reasonOf } from "../store/errors.ts";
import { type Journal, STALLS_TO_SET_ASIDE, type StoredMatch } from "../store/journal.ts";
import type { SteadyClock } from "../store/steady-clock.ts";
import { MatchRoom, type RoomOptions } from "./match-room.ts";

export interface OpenMatchesOptions {
  readonly servedGames: ReadonlyMap<string, ServedGame>;
  readonly journal: Journal;
  readonly log: Logger;
  readonly thread: Thread;
  readonly clock: SteadyClock;
  readonly replays: ReplayReader;
  /** How many may be in memory at once. */
  readonly capacity: number;
  readonly entriesPerMatch: number;
  readonly ownership: Ownership | undefined;
  readonly metrics: SessionMetrics | undefined;
  /** Whether anyone may be told why a match cannot be loaded. */
  readonly dev: boolean;
}

export interface OpenRoom {
  readonly runner: MatchRunner;
  readonly listing: Awaited<ReturnType<typeof matchMaker.handleCreateRoom>>;
}

const ROOM_NAME = "takeback";
const RETRY_WHEN_FULL_SECONDS = 30;
/** How many of its bots' moves a match gets in one sweep. Other overdue matches wait meanwhile. */
const OVERDUE_STEPS = 50;
const SET_ASIDE_REPORTED = 100;

/** The matches in this process's memory: one runner for each, however many requests load it at once. */
export class OpenMatches {
  readonly #options: OpenMatchesOptions;
  readonly #runners = new Map<string, Promise<MatchRunner | undefined>>();
  readonly #listings = new WeakMap<MatchRunner, Promise<OpenRoom["listing"]>>();
  readonly #loaded = new Set<MatchRunner>();
  readonly #public = new Set<MatchRunner>();
  #stopping = false;

  constructor(options: OpenMatchesOptions) {
    this.#options = options;
    matchMaker.defineRoomType(ROOM_NAME, MatchRoom);
  }

  has(id: string): boolean {
    return this.#runners.has(id);
  }

  /** It loads nothing. */
  async isConnected(id: string, seat: number): Promise<boolean> {
    const runner = await this.#runners.get(id)?.catch(() => undefined);
    return runner?.isConnected(seat) === true;
  }

  get all(): Iterable<MatchRunner> {
    return this.#loaded;
  }

  /** The public matches that somebody is in, those that have been in memory longest first. */
  get listed(): MatchRunner[] {
    return [...this.#public].filter((runner) => runner.isOpen && this.#listings.has(runner));
  }

  get isStopping(): boolean {
    return this.#stopping;
  }

  /** Throws the refusal if this process can take no further match. */
  checkCapacity(): void {
    const refusal = this.#capacityRefusal;
    if (refusal) throw refused(refusal);
  }

  /**
   * The match's room, which lasts while anyone is connected or expected. Undefined if there is no such match.
   * Loading it is charged to `address`.
   */
  async room(id: string, address: string): Promise<OpenRoom | undefined> {
    const { replays, metrics, journal } = this.#options;
    const { reports } = journal.moderation;
    const runner = await this.#runnerOf(id, address, this.#capacityRefusal);
    if (!runner) return undefined;
    if (!runner.isOpen) return runner.closed.then(() => this.room(id, address));
    const listing =
      this.#listings.get(runner) ??
      matchMaker.handleCreateRoom(ROOM_NAME, { runner, replays, reports, metrics } satisfies RoomOptions);
    this.#listings.set(runner, listing);
    try {
      return { runner, listing: await listing };
    } catch (error) {
      await runner.close();
      throw error;
    }
  }

  /** Loads a match for as long as it takes to do what is due, also on a server that is full. */
  async runOverdue(id: string): Promise<void> {
    if (this.#stopping) return;
    const runner = await this.#runnerOf(id, NO_ADDRESS);
    if (!runner) return;
    for (let step = 0; step < OVERDUE_STEPS && runner.isOpen && runner.session.hasWork; step++)
      if (!(await runner.runOverdue()).ok) break;
    if (!this.#listings.has(runner)) await runner.close();
  }

  /** One that is not in memory is loaded first, since in a cluster only that gives up the claim which the call has made. */
  async unload(id: string): Promise<void> {
    await (await this.#runnerOf(id, NO_ADDRESS))?.close();
  }

  /** The sweeper passes such matches by, so nothing else would tell of one that no player asks for. */
  async reportSetAside(): Promise<void> {
    const { journal, log } = this.#options;
    for (const { id } of await journal.listMatches({ setAside: true, limit: SET_ASIDE_REPORTED }))
      this.#setAside(id, log.child({ match: id }));
  }

  /** Takes no more matches, and unloads those that it has. */
  close(): Promise<void> {
    this.#stopping = true;
    return this.unloadAll();
  }

  /** Finishes all writes, and tells every client to come back. */
  async unloadAll(): Promise<void> {
    await Promise.allSettled([...this.#runners.values()].map(async (runner) => (await runner)?.close()));
  }

  get #capacityRefusal(): Refusal | undefined {
    const { capacity, ownership } = this.#options;
    if (this.#stopping)
      return ownership ? MOVED : refuse("unavailable", "The server is restarting. Try again.");
    if (this.#runners.size < capacity) return undefined;
    const refusal = refuse("server-full", `This server holds at most ${capacity} open matches. Try later.`);
    return { ...refusal, retryAfterSeconds: RETRY_WHEN_FULL_SECONDS };
  }

  /** With a refusal, only a match that is in memory already. */
  #runnerOf(id: string, address: string, refusal?: Refusal): Promise<MatchRunner | undefined> {
    const known = this.#runners.get(id);
    if (known) return known;
    const loading = this.#load(id, address, refusal);
    this.#runners.set(id, loading);
    const forget = (): void => void this.#runners.delete(id);
    loading.then((runner) => (runner ? runner.closed.then(forget) : forget()), forget);
    return loading;
  }

  async #load(id: string, address: string, refusal: Refusal | undefined): Promise<MatchRunner | undefined> {
    const { ownership, thread } = this.#options;
    const log = this.#options.log.child({ match: id });
    const open = async (claim?: Claim): Promise<MatchRunner | undefined> => {
      if (refusal) throw refused(refusal);
      return this.#open(id, claim, CpuAccount.ofMatch(thread, id, address), log);
    };
    if (!ownership || this.#stopping) return open();
    // Also one that is refused, since the match has been assigned to this node and must be released.
    const claim = await fromStore(ownership.claim(id), log);
    if (!claim) return undefined;
    const opening = open(claim);
    // A node that stops gives up its lease, and with it all its claims at once.
    const release = (): void => (this.#stopping ? undefined : claim.release());
    void opening.then((runner) => (runner ? runner.closed.then(release) : release()), release);
    return opening;
  }

  async #open(
    id: string,
    claim: Claim | undefined,
    account: CpuAccount,
    log: Logger,
  ): Promise<MatchRunner | undefined> {
    const { journal, clock, metrics } = this.#options;
    const reading = journal.load(id).catch((error: unknown) => {
      throw error instanceof DamageError ? this.#unloadable(id, error, log) : error;
    });
    const stored = await fromStore(reading, log);
    if (!stored) return undefined;
    if (stored.stalls >= STALLS_TO_SET_ASIDE) throw this.#setAside(id, log);
    const runner = new MatchRunner(await this.#restore(stored, claim, account, log), {
      account,
      clock: new MatchClock(clock.now()),
      log,
      metrics,
    });
    const overdue = await runner.runOverdue();
    for (const set of stored.record.terms.public ? [this.#loaded, this.#public] : [this.#loaded]) {
      set.add(runner);
      void runner.closed.then(() => set.delete(runner));
    }
    if (runner.isOpen) return runner;
    throw refused(overdue.ok || overdue === CLOSED ? NO_STORE : overdue);
  }

  async #restore(
    stored: StoredMatch,
    claim: Claim | undefined,
    account: CpuAccount,
    log: Logger,
  ): Promise<JournaledSession> {
    const { servedGames, journal, entriesPerMatch, metrics } = this.#options;
    const onFault = (err: unknown): void => log.error({ err }, "The game's code threw, and was rolled back");
    try {
      const game = servedGames.get(stored.record.game)?.game;
      if (!game) throw new DamageError(`This server does not serve its game, "${stored.record.game}".`);
      return await JournaledSession.open(stored, game, {
        account,
        journal,
        onFault,
        metrics,
        claim,
        maxEntries: entriesPerMatch,
      });
    } catch (error) {
      throw this.#unloadable(stored.record.id, error, log);
    }
  }

  #setAside(id: string, log: Logger): RefusedError {
    const why = `its code has stopped the server ${STALLS_TO_SET_ASIDE} times in a row`;
    this.#options.metrics?.unloadable("set-aside");
    log.error({ reason: why }, "Match set aside");
    return new RefusedError(
      "stopped",
      `The match ${id} is set aside, as ${why}. The operator can restore it.`,
    );
  }

  /** Only a `DamageError` is sure to say nothing of what is hidden in the match. */
  #unloadable(id: string, err: unknown, log: Logger): RefusedError {
    const { dev, metrics } = this.#options;
    metrics?.unloadable(err instanceof DamageError ? "damaged" : "fault");
    log.error({ err }, "The match could not be loaded, and is left as it is");
    const cause = dev || err instanceof DamageError ? reasonOf(err) : "The server's log says why.";
    const advice = dev ? " If the game has changed since it began, start a new match." : "";
    return new RefusedError("stopped", `The match ${id} cannot be loaded. ${cause}${advice}`);
  }
}
