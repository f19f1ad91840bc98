import { matchMaker } from "@colyseus/core";
import type { Logger } from "pino";
import type { Profile } from "../../../shared/protocol/profile.ts";
import { RefusedError } from "../../../shared/protocol/reply.ts";
import type {
  Admission,
  CreateRequest,
  JoinRequest,
  ResumeRequest,
} from "../../../shared/protocol/requests.ts";
import { furnished, seatSides } from "../engine/setup.ts";
import type { JoinEntry } from "../store/entry.ts";
import { reasonOf } from "../store/errors.ts";
import type { Journal, MatchRecord } from "../store/journal.ts";
import { CLOSED } from "./host.ts";
import type { Pass } from "./match-room.ts";
import type { Offer } from "./offer.ts";
import { type OpenMatches, unavailable } from "./open-matches.ts";
import { hashOf, isSecret, matchIdOf, newTicket, secret } from "./tickets.ts";

export interface LobbyOptions {
  readonly offers: ReadonlyMap<string, Offer>;
  readonly journal: Journal;
  readonly matches: OpenMatches;
  readonly log: Logger;
  readonly newSeed?: (() => string) | undefined;
}

type Guest = Pick<JoinRequest, "name" | "profile">;

/** A room may close just as someone arrives. It then opens again, but not for ever if the store is failing. */
const TRIES = 3;

/** The only way to a seat. It makes matches, and reserves places in their rooms. */
export class Lobby {
  readonly #options: LobbyOptions;

  constructor(options: LobbyOptions) {
    this.#options = options;
  }

  async create(request: CreateRequest): Promise<Admission> {
    const { journal, matches, log } = this.#options;
    matches.checkRoomForMore();
    const record = this.#recordFor(request);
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
    const { journal, matches } = this.#options;
    const unknown = (): RefusedError => new RefusedError("unknown-invite", "No match has that invite.");
    const id = isSecret(request.invite) ? await this.#read(journal.findInvite(request.invite)) : undefined;
    if (id === undefined) throw unknown();
    const ticket = newTicket(id, request.attempt);
    for (let tries = 0; tries < TRIES; tries++) {
      const room = await matches.room(id);
      if (!room) throw unknown();
      const reply = await room.host.join(await this.#entryFor(request, room.host.hosted.record.game, ticket));
      if (reply.ok) return this.resume({ ticket, epoch: 0 });
      if (reply !== CLOSED) throw new RefusedError(reply.code, reply.message);
    }
    throw unavailable();
  }

  async resume({ ticket, epoch }: ResumeRequest): Promise<Admission> {
    const id = matchIdOf(ticket);
    for (let tries = 0; tries < TRIES; tries++) {
      const room = isSecret(id) ? await this.#options.matches.room(id) : undefined;
      const seat = room?.host.hosted.seatOf(hashOf(ticket));
      if (!room || seat === undefined) throw new RefusedError("unknown-ticket", "No seat has that ticket.");
      const answer = await room.host.resume(seat, epoch);
      if (answer === CLOSED) continue;
      if (!answer.ok) throw new RefusedError(answer.code, answer.message);
      const pass: Pass = { seat, epoch: answer.epoch };
      const reserved = await matchMaker.reserveSeatFor(room.listing, {}, pass).catch(() => undefined);
      if (!reserved || !room.host.isOpen) {
        await room.host.close();
        continue;
      }
      const { record, game } = room.host.hosted;
      const { name, sessionId, roomId, processId = matchMaker.processId } = reserved;
      return {
        matchId: record.id,
        ...pass,
        ticket,
        invite: record.invite,
        game: game.info,
        terrain: record.level.terrain,
        reservation: { name, sessionId, roomId, processId },
      };
    }
    throw unavailable();
  }

  /** A key that has earned nothing yet has an empty profile, so there is nothing to sign up for. */
  profile(key: string): Promise<Profile> {
    return this.#read(this.#options.journal.profile(hashOf(key)));
  }

  /** What the profile knows goes into the journal, so that a replay does not depend on what it learns later. */
  async #entryFor({ name, profile }: Guest, game: string, ticket: string): Promise<JoinEntry> {
    const entry = { type: "join", name, ticketHash: hashOf(ticket) } as const;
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

  #recordFor({ game: gameName, level: levelName, players, turnSeconds }: CreateRequest): MatchRecord {
    const { offers, newSeed = () => secret(16) } = this.#options;
    const { game, levels } = chosen("game", offers, gameName);
    const seed = newSeed();
    const level = furnished(game, chosen("level", levels, levelName), seed);
    const seats = seatSides(game, level).length;
    if (players !== undefined && players > seats) {
      throw new RefusedError("invalid", `That level of ${game.info.title} seats at most ${seats}.`);
    }
    if (turnSeconds !== undefined && game.turns.realTime) {
      throw new RefusedError(
        "invalid",
        `${game.info.title} never waits for a player, so it has no turn timer.`,
      );
    }
    const capacity = players ?? seats;
    return {
      id: secret(12),
      invite: secret(9),
      game: game.name,
      gameVersion: game.version,
      level,
      seed,
      capacity,
      turnSeconds: turnSeconds ?? null,
    };
  }
}

/** The one of that name, or the first if none is named. */
function chosen<T>(what: string, choices: ReadonlyMap<string, T>, name: string | undefined): T {
  const choice = name === undefined ? choices.values().next().value : choices.get(name);
  if (choice !== undefined) return choice;
  const known = [...choices.keys()].join(", ");
  throw new RefusedError(
    `unknown-${what}`,
    `There is no ${what} ${JSON.stringify(name)}. There is: ${known}.`,
  );
}
