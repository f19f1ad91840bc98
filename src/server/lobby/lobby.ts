import type { Logger } from "pino";
import type { Profile } from "../../../shared/protocol/profile.ts";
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
import { fromStore, NO_STORE, refused, UNKNOWN_INVITE, UNKNOWN_TICKET } from "../session/refusals.ts";
import type { JoinEntry } from "../store/entry.ts";
import { hashOf } from "../store/hash.ts";
import type { Journal, MatchSummary } from "../store/journal.ts";
import { canPlay, checkClientLevel } from "./client-level.ts";
import { issueCode, redeemCode } from "./handover-codes.ts";
import { quickSetup, recordFor } from "./match-record.ts";
import type { RequestOf } from "./owner-calls.ts";
import type { OwnerRouter } from "./owner-router.ts";
import type { ServedGame } from "./served-game.ts";
import { shortlist } from "./shortlist.ts";
import { isSecret, matchIdOf, newTicket, secret } from "./tickets.ts";

interface LobbyOptions {
  readonly servedGames: ReadonlyMap<string, ServedGame>;
  readonly journal: Journal;
  readonly router: OwnerRouter;
  readonly log: Logger;
  readonly thread: Thread;
  /** Rejects with the refusal if the server has no room or no time for a new match. */
  readonly checkCapacity: (game: string, address: string) => Promise<void>;
  readonly newSeed?: (() => string) | undefined;
}

type Guest = Pick<JoinRequest, "name" | "side" | "picks" | "profile">;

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
    checkClientLevel(servedGames.get(request.game), client);
    await checkCapacity(request.game, address);
    await checkAllowed();
    const account = CpuAccount.ofRequest(thread, address);
    await account.nextSlice();
    const record = account.run(() => recordFor(request, servedGames, newSeed()));
    const ticket = newTicket(record.id, request.attempt);
    const result = await journal.write({
      record,
      after: { revision: 0, length: 0 },
      indexed: { stage: "lobby", dueAt: null },
      entries: [await this.#entryFor(request, record.game, ticket)],
    });
    // If it was stored after all, it is a lobby that nobody knows of, and expires.
    if (result !== "stored") throw refused(NO_STORE);
    log.info({ match: record.id, game: record.game }, "Match created");
    return this.resume({ ticket, epoch: 0 }, address);
  }

  async join(request: JoinRequest, address: string, client = CLIENT_LEVEL): Promise<Admission> {
    const { id, game } = await this.#matchOf(request.invite, client);
    const ticket = newTicket(id, request.attempt);
    const entry = await this.#entryFor(request, game, ticket);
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
    const seat = seatOf(ticket, address);
    // A ticket does not name its game, which is worth looking up only if some game could be refused.
    if (![...this.#options.servedGames.values()].every((served) => canPlay(served, client)))
      await this.#summaryOf(seat.id, client);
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
    await this.#options.router.callOwner("leave", seatOf(ticket, address));
  }

  /** A code that opens the ticket's seat once, on another device. */
  async handOver(ticket: string, address: string): Promise<string> {
    const { router, journal, log } = this.#options;
    await router.callOwner("checkSeat", seatOf(ticket, address));
    return fromStore(issueCode(journal, ticket), log);
  }

  claim(code: string, address: string, client = CLIENT_LEVEL): Promise<Admission> {
    const { journal, log } = this.#options;
    return fromStore(
      redeemCode(journal, code, (ticket) => this.resume({ ticket }, address, client)),
      log,
    );
  }

  /** The id of the ticket's match, if its holder may export it. All of it is then in the store. */
  async prepareExport(ticket: string, address: string): Promise<string> {
    const seat = seatOf(ticket, address);
    await this.#options.router.callOwner("prepareExport", seat);
    return seat.id;
  }

  /** A key that has earned nothing yet has an empty profile, so there is nothing to sign up for. */
  profile(key: string): Promise<Profile> {
    return fromStore(this.#options.journal.profile(hashOf(key)), this.#options.log);
  }

  async #matchOf(invite: string, client: number): Promise<MatchSummary> {
    const { journal, log } = this.#options;
    const id = isSecret(invite) ? await fromStore(journal.findInvite(invite), log) : undefined;
    const match = id === undefined ? undefined : await this.#summaryOf(id, client);
    if (!match) throw refused(UNKNOWN_INVITE);
    return match;
  }

  /** It rejects if the client could not play the match. */
  async #summaryOf(id: string, client: number): Promise<MatchSummary | undefined> {
    const { journal, servedGames, log } = this.#options;
    const [match] = await fromStore(journal.listMatches({ id, limit: 1 }), log);
    if (match) checkClientLevel(servedGames.get(match.game), client);
    return match;
  }

  /** What the profile knows goes into the journal, so that a replay does not depend on what it learns later. */
  async #entryFor({ name, side, picks, profile }: Guest, game: string, ticket: string): Promise<JoinEntry> {
    const entry = { type: "join", name, side, picks, ticketHash: hashOf(ticket) } as const;
    if (profile === undefined) return entry;
    const { games } = await this.profile(profile);
    return { ...entry, guest: { profile: hashOf(profile), lore: games[game]?.learnt ?? [] } };
  }
}

function seatOf(ticket: string, address: string): RequestOf<"checkSeat"> {
  const id = matchIdOf(ticket);
  if (!isSecret(id)) throw refused(UNKNOWN_TICKET);
  return { id, ticketHash: hashOf(ticket), address };
}
