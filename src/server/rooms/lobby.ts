import { matchMaker } from "@colyseus/core";
import type { Logger } from "pino";
import { LIMITS } from "../../../shared/protocol/limits.ts";
import type { Profile } from "../../../shared/protocol/profile.ts";
import { REVEALED } from "../../../shared/protocol/replay.ts";
import { type Answer, ok, type Refusal, RefusedError, refuse } from "../../../shared/protocol/reply.ts";
import type {
  Admission,
  CreateRequest,
  JoinRequest,
  Listing,
  QuickRequest,
  ResumeRequest,
  WatchRequest,
} from "../../../shared/protocol/requests.ts";
import { HOST_SEAT, NO_SEAT, PROTOCOL } from "../../../shared/protocol/socket.ts";
import { PUBLIC } from "../engine/setup.ts";
import type { JoinEntry } from "../store/entry.ts";
import { reasonOf } from "../store/errors.ts";
import { hashOf } from "../store/hash.ts";
import type { Journal } from "../store/journal.ts";
import { Handovers } from "./handovers.ts";
import { CLOSED, type Host, UNKNOWN_TICKET } from "./host.ts";
import { NOT_OVER } from "./hosted-match.ts";
import { NO_SPECTATORS, type Pass } from "./match-room.ts";
import { quickSetup, recordFor, setupOf } from "./new-record.ts";
import type { Offer } from "./offer.ts";
import { type OpenMatches, unavailable } from "./open-matches.ts";
import { type ReplayFile, replayFileOf } from "./replay-file.ts";
import { isSecret, matchIdOf, newTicket, secret, sideKeyOf } from "./tickets.ts";

export interface LobbyOptions {
  readonly offers: ReadonlyMap<string, Offer>;
  readonly journal: Journal;
  readonly matches: OpenMatches;
  readonly log: Logger;
  readonly newSeed?: (() => string) | undefined;
}

type Guest = Pick<JoinRequest, "name" | "side" | "profile">;

/** A room may close just as someone arrives. It then opens again, but not for ever if the store is failing. */
const TRIES = 3;

const GALLERY_FULL = refuse("full", `A match has at most ${LIMITS.spectators} spectators.`);

/** The only way to a seat. It makes matches, and reserves places in their rooms. */
export class Lobby {
  readonly #options: LobbyOptions;
  readonly #handovers = new Handovers();
  readonly #startedAt = Date.now();
  #quickLine: Promise<unknown> = Promise.resolve();

  constructor(options: LobbyOptions) {
    this.#options = options;
  }

  async create(request: CreateRequest): Promise<Admission> {
    const { journal, matches, offers, log, newSeed = () => secret(16) } = this.#options;
    matches.checkRoomForMore();
    const record = recordFor(request, offers, newSeed());
    const ticket = newTicket(record.id);
    const result = await journal.write({
      record,
      after: { revision: 0, length: 0 },
      standing: { stage: "lobby", dueAt: null },
      entries: [await this.#entryFor(request, record.game, ticket)],
    });
    // If it was stored after all, it is a lobby that nobody knows of, and expires.
    if (result !== "stored") throw unavailable();
    log.info({ match: record.id, game: record.game }, "Match created");
    return this.resume({ ticket, epoch: 0 });
  }

  async join(request: JoinRequest): Promise<Admission> {
    const id = await this.#matchOf(request.invite);
    const ticket = newTicket(id, request.attempt);
    for (let tries = 0; tries < TRIES; tries++) {
      const room = await this.#options.matches.room(id);
      if (!room) throw unknownInvite();
      const reply = await room.host.join(await this.#entryFor(request, room.host.hosted.record.game, ticket));
      if (reply.ok) return this.resume({ ticket, epoch: 0 });
      if (reply !== CLOSED) throw refused(reply);
    }
    throw unavailable();
  }

  /** Joins a public match that needs no host to start, or opens one. One at a time, so that two who ask at once meet. */
  quick(request: QuickRequest, beforeCreating: () => Promise<void>): Promise<Admission> {
    const { game, ...guest } = request;
    const admission = this.#quickLine.then(async () => {
      for (const { invite, setup, vacancies } of this.list(game)) {
        if (vacancies === 0 || !setup.startsWhenFull) continue;
        const joined = await this.join({ invite, ...guest }).catch(() => undefined);
        if (joined) return joined;
      }
      await beforeCreating();
      return this.create({ ...quickSetup(game, this.#options.offers), ...guest });
    });
    this.#quickLine = admission.catch(() => undefined);
    return admission;
  }

  /** The public matches, of one game or of all, that can be joined; then those that can be watched. */
  list(game?: string): Listing[] {
    const listings = this.#options.matches.listed.flatMap(({ hosted, isAttended }): Listing[] => {
      const { record, roster, vacancies, standing } = hosted;
      const isOpen = vacancies > 0 ? isAttended : record.terms.spectators && standing.stage !== "over";
      if (!isOpen || (game ?? record.game) !== record.game) return [];
      return [{ invite: record.invite, host: roster.at(HOST_SEAT).name, setup: setupOf(record), vacancies }];
    });
    return listings
      .sort((a, b) => Math.sign(b.vacancies) - Math.sign(a.vacancies))
      .slice(0, LIMITS.listedMatches);
  }

  resume({ ticket, epoch }: ResumeRequest): Promise<Admission> {
    const ticketHash = hashOf(ticket);
    return this.#admit(matchIdOf(ticket), ticket, async (host) => {
      const place = await host.resume(ticketHash, epoch);
      return place.ok ? { ...place, ticketHash } : place;
    });
  }

  async watch({ invite, sideKey }: WatchRequest): Promise<Admission> {
    return this.#admit(await this.#matchOf(invite), "", async ({ hosted, spectators }) => {
      const { record, roster } = hosted;
      if (!record.terms.spectators) return NO_SPECTATORS;
      if (spectators >= LIMITS.spectators) return GALLERY_FULL;
      const invited = roster.sidesTaken.find(
        (side) => hashOf(sideKeyOf(record.seed, side, roster.kicksOn(side))) === hashOf(sideKey ?? ""),
      );
      const side = sideKey === undefined ? PUBLIC : invited;
      if (side === undefined) throw unknownInvite();
      return { ok: true, seat: NO_SEAT, side, epoch: roster.kicksOn(side), ticketHash: null };
    });
  }

  /** A code that opens the ticket's seat once, on another device. */
  async handOver(ticket: string): Promise<{ readonly code: string }> {
    await this.#hostFor(ticket);
    return { code: this.#handovers.issue(ticket) };
  }

  claim(code: string): Promise<Admission> {
    return this.#handovers.redeem(code, (ticket) => this.resume({ ticket }));
  }

  /** This is the one way in which a seed leaves the server. */
  async export(ticket: string): Promise<ReplayFile> {
    const host = await this.#hostFor(ticket);
    const verdict = await host.ask((match) => (match.outcome ? ok : NOT_OVER));
    const film = verdict.ok ? await host.shots(REVEALED) : verdict;
    if (!film.ok) throw film === CLOSED ? unavailable() : refused(film);
    const history = await this.#read(this.#options.journal.history(host.hosted.record.id));
    if (!history) throw refused(UNKNOWN_TICKET);
    return replayFileOf(history, film.shots);
  }

  /** A key that has earned nothing yet has an empty profile, so there is nothing to sign up for. */
  profile(key: string): Promise<Profile> {
    return this.#read(this.#options.journal.profile(hashOf(key)));
  }

  async #matchOf(invite: string): Promise<string> {
    const id = isSecret(invite) ? await this.#read(this.#options.journal.findInvite(invite)) : undefined;
    if (id === undefined) throw unknownInvite();
    return id;
  }

  async #hostFor(ticket: string): Promise<Host> {
    const id = matchIdOf(ticket);
    const room = isSecret(id) ? await this.#options.matches.room(id) : undefined;
    if (!room || room.host.hosted.roster.seatOf(hashOf(ticket)) === undefined) throw refused(UNKNOWN_TICKET);
    return room.host;
  }

  /** Reserves a socket in a match's room, for the pass that its host grants. */
  async #admit(id: string, ticket: string, grant: (host: Host) => Promise<Answer<Pass>>): Promise<Admission> {
    for (let tries = 0; tries < TRIES; tries++) {
      const room = isSecret(id) ? await this.#options.matches.room(id) : undefined;
      if (!room) throw refused(UNKNOWN_TICKET);
      const pass = await grant(room.host);
      if (pass === CLOSED) continue;
      if (!pass.ok) throw refused(pass);
      const reserved = await matchMaker.reserveSeatFor(room.listing, {}, pass).catch(() => undefined);
      if (!reserved || !room.host.isOpen) {
        await room.host.close();
        continue;
      }
      const { record, game } = room.host.hosted;
      const { name, sessionId, roomId, processId = matchMaker.processId } = reserved;
      return {
        protocol: PROTOCOL,
        now: Date.now(),
        startedAt: this.#startedAt,
        matchId: record.id,
        seat: pass.seat,
        side: pass.side,
        epoch: pass.epoch,
        ticket,
        invite: record.invite,
        setup: setupOf(record),
        game: game.info,
        terrain: record.level.terrain,
        reservation: { name, sessionId, roomId, processId },
      };
    }
    throw unavailable();
  }

  /** What the profile knows goes into the journal, so that a replay does not depend on what it learns later. */
  async #entryFor({ name, side, profile }: Guest, game: string, ticket: string): Promise<JoinEntry> {
    const entry = { type: "join", name, side, ticketHash: hashOf(ticket) } as const;
    if (profile === undefined) return entry;
    const { games } = await this.profile(profile);
    return { ...entry, guest: { profile: hashOf(profile), lore: games[game]?.learnt ?? [] } };
  }

  #read<T>(reading: Promise<T>): Promise<T> {
    return reading.catch((error: unknown) => {
      this.#options.log.warn({ reason: reasonOf(error) }, "The store could not be read");
      throw unavailable();
    });
  }
}

function refused({ code, message }: Refusal): RefusedError {
  return new RefusedError(code, message);
}

function unknownInvite(): RefusedError {
  return new RefusedError("unknown-invite", "No match has that invite.");
}
