import type { Logger } from "pino";
import { ok } from "../../../shared/protocol/reply.ts";
import type {
  Admission,
  CreateRequest,
  JoinRequest,
  Listing,
  QuickRequest,
  ResumeRequest,
  WatchRequest,
} from "../../../shared/protocol/requests.ts";
import { CLIENT_LEVEL } from "../../../shared/protocol/socket.ts";
import { CpuAccount, type Thread } from "../scheduling/cpu-account.ts";
import { KeyedLimit } from "../scheduling/keyed-limit.ts";
import { firstTriesOf } from "../session/daily.ts";
import { checkLocks } from "../session/picks.ts";
import { fromStore, NO_STORE, refused, UNKNOWN_INVITE, UNKNOWN_TICKET } from "../session/refusals.ts";
import type { JoinEntry } from "../store/entry.ts";
import { isCorruption } from "../store/errors.ts";
import { hashOf } from "../store/hash.ts";
import type { Journal, MatchRecord, MatchSummary, WriteResult } from "../store/journal.ts";
import type { Careers } from "./careers.ts";
import { canPlay, checkClientLevel } from "./client-level.ts";
import { todaysSeeds } from "./daily-seeds.ts";
import { issueCode, redeemCode } from "./handover-codes.ts";
import { quickSetup, recordFor } from "./match-record.ts";
import type { RequestOf } from "./owner-calls.ts";
import type { OwnerRouter } from "./owner-router.ts";
import type { ServedGame } from "./served-game.ts";
import { shortlist } from "./shortlist.ts";
import { isFurtherTicket, isSecret, matchIdOf, newTicket, secret } from "./tickets.ts";

interface LobbyOptions {
  readonly servedGames: ReadonlyMap<string, ServedGame>;
  readonly journal: Journal;
  readonly careers: Careers;
  readonly router: OwnerRouter;
  readonly log: Logger;
  readonly thread: Thread;
  /** Rejects with the refusal if the server has no room or no time for a new match. */
  readonly checkCapacity: (game: string, address: string) => Promise<void>;
  readonly newSeed?: (() => string) | undefined;
}

/**
 * The only way to a seat. It creates matches, finds the one that a request is for, and calls that match's owner. Each
 * request's work is charged to the address that it came from.
 */
export class Lobby {
  readonly #options: LobbyOptions;
  readonly #quickByAddress = new KeyedLimit(1);
  readonly #quickByGame = new KeyedLimit(1);

  constructor(options: LobbyOptions) {
    this.#options = options;
  }

  /** `checkAllowed` may spend a quota, so it is not called for a match that the server has no room for. */
  async create(
    request: CreateRequest,
    address: string,
    checkAllowed: () => Promise<void>,
    client = CLIENT_LEVEL,
  ): Promise<Admission> {
    const { journal, servedGames, log, thread, checkCapacity, newSeed = () => secret(16) } = this.#options;
    const served = servedGames.get(request.game);
    checkClientLevel(served, client);
    await checkCapacity(request.game, address);
    await checkAllowed();
    const dailySeeds = served?.daily.size ? await fromStore(todaysSeeds(journal), log) : undefined;
    const account = CpuAccount.ofRequest(thread, address);
    await account.nextSlice();
    const record = account.run(() => recordFor(request, servedGames, newSeed(), dailySeeds));
    const ticket = newTicket(record.id, request.attempt);
    const entry = await this.#options.careers.entryFor(request, record.game, ticket, address);
    const verdict = served ? checkLocks(served.game.info, request.picks ?? {}, entry) : ok;
    if (!verdict.ok) throw refused(verdict);
    let result = await this.#store(record, entry);
    // Another match has just taken the host's first try.
    if (result === "stale") result = await this.#store(record, entry);
    // If it was stored after all, it is a lobby that nobody knows of, and expires.
    if (result !== "stored") throw refused(NO_STORE);
    log.info({ match: record.id, game: record.game }, "Match created");
    return this.resume({ ticket, epoch: 0 }, address);
  }

  async join(request: JoinRequest, address: string, client = CLIENT_LEVEL): Promise<Admission> {
    const { id, game } = await this.#matchOf(request.invite, client);
    const ticket = newTicket(id, request.attempt);
    const entry = await this.#options.careers.entryFor(request, game, ticket, address);
    return { ...(await this.#options.router.callOwner("join", { id, entry, address })), ticket };
  }

  /**
   * Joins a public match that needs no host to start, or opens one. A game's requests go one at a time, so that two who
   * ask at once meet, and an address has one place in that queue.
   */
  quick(
    request: QuickRequest,
    address: string,
    checkAllowed: () => Promise<void>,
    client = CLIENT_LEVEL,
  ): Promise<Admission> {
    const { router, servedGames } = this.#options;
    const { game, level, policy, ...guest } = request;
    checkClientLevel(servedGames.get(game), client);
    const setup = quickSetup(request, servedGames);
    const joinOrCreate = async (): Promise<Admission> => {
      for (const { invite } of await router.list({ quickMatchOf: game, level, policy })) {
        const joined = await this.join({ invite, ...guest }, address).catch(() => undefined);
        if (joined) return joined;
      }
      return this.create({ ...setup, ...guest }, address, checkAllowed);
    };
    return this.#quickByAddress.run(address, () =>
      this.#quickByGame.run(game, () => router.withLock(`quick ${game}`, joinOrCreate)),
    );
  }

  /** The public matches. */
  async list(): Promise<Listing[]> {
    return shortlist(await this.#options.router.list({}));
  }

  async resume(
    { ticket, ...request }: ResumeRequest,
    address: string,
    client = CLIENT_LEVEL,
  ): Promise<Admission> {
    const seat = await this.seatOf(ticket, address);
    await this.#checkClientOf(seat.id, client);
    return { ...(await this.#options.router.callOwner("resume", { ...seat, ...request })), ticket };
  }

  async watch(
    { invite, ...request }: WatchRequest,
    address: string,
    client = CLIENT_LEVEL,
  ): Promise<Admission> {
    const { id } = await this.#matchOf(invite, client);
    return { ...(await this.#options.router.callOwner("watch", { id, address, ...request })), ticket: "" };
  }

  /** Gives up a seat in a match that has not started. */
  async leave(ticket: string, address: string): Promise<void> {
    await this.#options.router.callOwner("leave", await this.seatOf(ticket, address));
  }

  /** A code that opens the ticket's seat once, on another device. */
  async handOver(ticket: string, address: string): Promise<string> {
    const { router, journal, log } = this.#options;
    await router.callOwner("checkSeat", await this.seatOf(ticket, address));
    return fromStore(issueCode(journal, ticket), log);
  }

  claim(code: string, address: string, client = CLIENT_LEVEL): Promise<Admission> {
    const { journal, log } = this.#options;
    return fromStore(
      redeemCode(journal, code, (ticket) => this.resume({ ticket }, address, client)),
      log,
    );
  }

  /** Which seat a ticket names, whether or not the match has such a seat. */
  async seatOf(ticket: string, address: string): Promise<RequestOf<"checkSeat">> {
    const { journal, log } = this.#options;
    const [id, hash] = [matchIdOf(ticket), hashOf(ticket)];
    if (!isSecret(id)) throw refused(UNKNOWN_TICKET);
    const ticketHash = isFurtherTicket(ticket)
      ? await fromStore(journal.seats.seatHashOf(id, hash), log)
      : hash;
    if (ticketHash === undefined) throw refused(UNKNOWN_TICKET);
    return { id, ticketHash, address };
  }

  /** The id of the ticket's match, if its holder may export it. All of it is then in the store. */
  async prepareExport(ticket: string, address: string): Promise<string> {
    const seat = await this.seatOf(ticket, address);
    await this.#options.router.callOwner("prepareExport", seat);
    return seat.id;
  }

  /** A match that its host and bots fill starts with its first entry, which therefore settles the host's daily try. */
  async #store(record: MatchRecord, entry: JoinEntry): Promise<WriteResult> {
    const { journal, log } = this.#options;
    const { day, terms, capacity } = record;
    const startsDaily = day !== undefined && terms.startsWhenFull && terms.bots + 1 === capacity;
    const first = startsDaily ? await fromStore(firstTriesOf(journal, record, [entry]), log) : undefined;
    if (first && !first.ok) throw refused(first);
    return journal.write({
      record,
      after: { revision: 0, length: 0 },
      indexed: { stage: "lobby", dueAt: null },
      entries: [first ? { ...entry, firstTries: first.seats } : entry],
      tries: first?.tries,
    });
  }

  async #matchOf(invite: string, client: number): Promise<MatchSummary> {
    const { journal, log } = this.#options;
    const id = isSecret(invite) ? await fromStore(journal.findInvite(invite), log) : undefined;
    const match = id === undefined ? undefined : await fromStore(this.#summaryOf(id, client), log);
    if (!match) throw refused(UNKNOWN_INVITE);
    return match;
  }

  /** A ticket does not name its game, which is worth looking up only if some game could be refused. */
  async #checkClientOf(id: string, client: number): Promise<void> {
    const { servedGames, log } = this.#options;
    if ([...servedGames.values()].every((served) => canPlay(served, client))) return;
    // Damage is left for the loading of the match to report, by name and for good.
    await fromStore(
      this.#summaryOf(id, client).catch((error: unknown) =>
        isCorruption(error) ? undefined : Promise.reject(error),
      ),
      log,
    );
  }

  /** It rejects if the client could not play the match, or with the store's own error. */
  async #summaryOf(id: string, client: number): Promise<MatchSummary | undefined> {
    const { journal, servedGames } = this.#options;
    const [match] = await journal.listMatches({ id, limit: 1 });
    if (match) checkClientLevel(servedGames.get(match.game), client);
    return match;
  }
}
