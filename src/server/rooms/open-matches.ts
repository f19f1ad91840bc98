import { matchMaker } from "@colyseus/core";
import type { Logger } from "pino";
import { RefusedError } from "../../../shared/protocol/reply.ts";
import { DamageError, reasonOf } from "../store/errors.ts";
import type { Journal, StoredMatch } from "../store/journal.ts";
import { CLOSED, Host } from "./host.ts";
import { KeptMatch } from "./kept-match.ts";
import { MatchRoom, type RoomOptions } from "./match-room.ts";
import type { Offer } from "./offer.ts";

export interface OpenMatchesOptions {
  readonly offers: ReadonlyMap<string, Offer>;
  readonly journal: Journal;
  readonly log: Logger;
  /** How many may be in memory at once. */
  readonly capacity: number;
}

export interface OpenRoom {
  readonly host: Host;
  readonly listing: Awaited<ReturnType<typeof matchMaker.handleCreateRoom>>;
}

const ROOM_NAME = "match";

export function unavailable(): RefusedError {
  return new RefusedError("unavailable", "The server cannot reach its store just now. Try again.");
}

/** The matches in this process's memory: one host for each, however many ask at once. */
export class OpenMatches {
  readonly #options: OpenMatchesOptions;
  readonly #hosts = new Map<string, Promise<Host | undefined>>();
  readonly #listings = new WeakMap<Host, Promise<OpenRoom["listing"]>>();
  readonly #public = new Set<Host>();
  #stopping = false;

  constructor(options: OpenMatchesOptions) {
    this.#options = options;
    matchMaker.defineRoomType(ROOM_NAME, MatchRoom);
  }

  has(id: string): boolean {
    return this.#hosts.has(id);
  }

  /** The public matches that somebody is in, those that have been in memory longest first. */
  get listed(): Host[] {
    return [...this.#public].filter((host) => host.isOpen && this.#listings.has(host));
  }

  /** Throws the refusal if this process can take no further match. */
  checkRoomForMore(): void {
    const { capacity } = this.#options;
    if (this.#stopping) throw new RefusedError("unavailable", "The server is restarting. Try again.");
    if (this.#hosts.size < capacity) return;
    throw new RefusedError("server-full", `This server holds at most ${capacity} open matches. Try later.`);
  }

  /** The match's room, which lasts while anyone is connected or expected. Undefined if there is no such match. */
  async room(id: string): Promise<OpenRoom | undefined> {
    if (!this.has(id)) this.checkRoomForMore();
    const host = await this.#host(id);
    if (!host) return undefined;
    if (!host.isOpen) return host.closed.then(() => this.room(id));
    const listing =
      this.#listings.get(host) ?? matchMaker.handleCreateRoom(ROOM_NAME, { host } satisfies RoomOptions);
    this.#listings.set(host, listing);
    try {
      return { host, listing: await listing };
    } catch (error) {
      await host.close();
      throw error;
    }
  }

  /** Loads a match for as long as it takes to do what is due, also on a server that is full. */
  async visit(id: string): Promise<void> {
    if (this.#stopping) return;
    const host = await this.#host(id);
    if (host && !this.#listings.has(host)) await host.close();
  }

  /** Takes no more matches, finishes all writes, and tells every client to come back. */
  async close(): Promise<void> {
    this.#stopping = true;
    await Promise.allSettled([...this.#hosts.values()].map(async (host) => (await host)?.close()));
  }

  #host(id: string): Promise<Host | undefined> {
    const known = this.#hosts.get(id);
    if (known) return known;
    const loading = this.#load(id);
    this.#hosts.set(id, loading);
    const forget = (): void => void this.#hosts.delete(id);
    loading.then((host) => (host ? host.closed.then(forget) : forget()), forget);
    return loading;
  }

  async #load(id: string): Promise<Host | undefined> {
    const log = this.#options.log.child({ match: id });
    const stored = await this.#options.journal.load(id).catch((error: unknown) => {
      if (error instanceof DamageError) throw unloadable(id, error, log);
      log.warn({ reason: reasonOf(error) }, "The store could not be read");
      throw unavailable();
    });
    if (!stored) return undefined;
    const host = new Host(this.#keep(stored, log), log);
    const settled = await host.settle();
    if (stored.record.terms.public) {
      this.#public.add(host);
      void host.closed.then(() => this.#public.delete(host));
    }
    if (host.isOpen) return host;
    throw settled.ok || settled === CLOSED ? unavailable() : new RefusedError(settled.code, settled.message);
  }

  #keep(stored: StoredMatch, log: Logger): KeptMatch {
    const { offers, journal } = this.#options;
    try {
      const game = offers.get(stored.record.game)?.game;
      if (!game) throw new DamageError(`This server does not serve its game, "${stored.record.game}".`);
      return new KeptMatch(stored, game, journal, (err) =>
        log.error({ err }, "The game's code threw, and was rolled back"),
      );
    } catch (error) {
      throw unloadable(stored.record.id, error, log);
    }
  }
}

/** Only a `DamageError` is sure to say nothing of what is hidden in the match. */
function unloadable(id: string, err: unknown, log: Logger): RefusedError {
  log.error({ err }, "The match could not be loaded, and is left as it is");
  const cause = err instanceof DamageError ? err.message : "The server's log says why.";
  return new RefusedError("stopped", `The match ${id} cannot be loaded. ${cause}`);
}
