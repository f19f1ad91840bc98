import { matchMaker } from "@colyseus/core";
import type { Logger } from "pino";
import { RefusedError } from "../../../shared/protocol/reply.ts";
import type { Admission, CreateRequest } from "../../../shared/protocol/requests.ts";
import type { Game } from "../engine/game.ts";
import type { Level } from "../engine/level.ts";
import { furnished, seatSides } from "../engine/setup.ts";
import type { Journal, MatchRecord } from "../store/journal.ts";
import { Host } from "./host.ts";
import { MatchRoom, type RoomOptions } from "./match-room.ts";
import { hashOf, matchIdOf, newTicket, secret } from "./tickets.ts";

/** A game with its levels read. The first level is its default. */
export interface Offer {
  readonly game: Game;
  readonly levels: ReadonlyMap<string, Level>;
}

export interface LobbyOptions {
  readonly offers: ReadonlyMap<string, Offer>;
  readonly journal: Journal;
  readonly log: Logger;
  readonly newSeed?: (() => string) | undefined;
}

interface OpenRoom {
  readonly host: Host;
  readonly listing: Awaited<ReturnType<typeof matchMaker.handleCreateRoom>>;
  readonly closed: Promise<void>;
}

const ROOM_NAME = "match";

/** The only way to a seat. It makes matches, opens their rooms on demand, and reserves places in them. */
export class Lobby {
  readonly #options: LobbyOptions;
  readonly #rooms = new Map<string, Promise<OpenRoom | undefined>>();

  constructor(options: LobbyOptions) {
    this.#options = options;
    matchMaker.defineRoomType(ROOM_NAME, MatchRoom);
  }

  async create(request: CreateRequest): Promise<Admission> {
    const record = this.#recordFor(request);
    await this.#options.journal.create(record);
    this.#options.log.info({ match: record.id, game: record.game }, "Match created");
    return this.join(record.invite, request.name);
  }

  async join(invite: string, name: string): Promise<Admission> {
    const id = await this.#options.journal.findInvite(invite);
    const room = id === undefined ? undefined : await this.#room(id);
    if (id === undefined || !room) throw new RefusedError("unknown-invite", "No match has that invite.");
    const ticket = newTicket(id);
    const reply = await room.host.join(name, hashOf(ticket));
    if (reply.ok) return this.resume(ticket);
    if (reply.code !== "closed") throw new RefusedError(reply.code, reply.message);
    await room.closed;
    return this.join(invite, name);
  }

  async resume(ticket: string): Promise<Admission> {
    const room = await this.#room(matchIdOf(ticket));
    const seat = room?.host.hosted.seatOf(hashOf(ticket));
    if (!room || seat === undefined) throw new RefusedError("unknown-ticket", "No seat has that ticket.");
    const reserved = await matchMaker.reserveSeatFor(room.listing, {}, { seat }).catch(() => undefined);
    if (!reserved) {
      // Its last player has only just left. The match opens again in a new room.
      await room.closed;
      return this.resume(ticket);
    }
    const { record, game } = room.host.hosted;
    const { name, sessionId, roomId, processId = matchMaker.processId } = reserved;
    return {
      matchId: record.id,
      seat,
      ticket,
      invite: record.invite,
      game: game.info,
      terrain: record.level.terrain,
      reservation: { name, sessionId, roomId, processId },
    };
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
      level,
      seed,
      capacity,
      turnSeconds: turnSeconds ?? null,
    };
  }

  /** One room per match, however many ask at once. */
  async #room(id: string): Promise<OpenRoom | undefined> {
    const known = this.#rooms.get(id);
    if (known) return known;
    const opening = this.#open(id);
    this.#rooms.set(id, opening);
    const room = await opening.catch(() => undefined);
    if (!room) this.#rooms.delete(id);
    return opening;
  }

  async #open(id: string): Promise<OpenRoom | undefined> {
    const { journal, offers, log } = this.#options;
    const stored = await journal.load(id);
    const game = stored && offers.get(stored.record.game)?.game;
    if (!stored || !game) return undefined;
    let host: Host;
    try {
      host = new Host(stored, game, journal, log);
    } catch (err) {
      log.error({ err, match: id }, "The match could not be loaded");
      throw new RefusedError("stopped", "That match met a fault and was stopped.");
    }
    let onClosed = (): void => undefined;
    const closed = new Promise<void>((resolve) => {
      onClosed = () => {
        this.#rooms.delete(id);
        resolve();
      };
    });
    const listing = await matchMaker.handleCreateRoom(ROOM_NAME, { host, onClosed } satisfies RoomOptions);
    return { host, listing, closed };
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
