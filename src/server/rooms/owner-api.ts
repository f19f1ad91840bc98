import { matchMaker } from "@colyseus/core";
import type { Logger } from "pino";
import { LIMITS } from "../../../shared/protocol/limits.ts";
import { type Answer, ok, type Refusal, refuse } from "../../../shared/protocol/reply.ts";
import type { Listing } from "../../../shared/protocol/requests.ts";
import { HOST_SEAT, NO_SEAT, PROTOCOL } from "../../../shared/protocol/socket.ts";
import { PUBLIC } from "../engine/perception/view.ts";
import { publicTerrainOf } from "../engine/world/ground.ts";
import type { AdmissionBody, OwnerHandler, RequestOf } from "../lobby/owner-calls.ts";
import { shortlist } from "../lobby/shortlist.ts";
import { sideKeyOf } from "../lobby/tickets.ts";
import { NO_ADDRESS } from "../scheduling/cpu-account.ts";
import { checkDayIsOver } from "../session/daily.ts";
import type { Sender } from "../session/match-queue.ts";
import { CLOSED, type MatchRunner } from "../session/match-runner.ts";
import { NOT_OVER } from "../session/match-session.ts";
import { type OperatorReport, reportOf } from "../session/operator-report.ts";
import { locksOf } from "../session/picks.ts";
import {
  NO_SPECTATORS,
  NO_STORE,
  refused,
  UNKNOWN_INVITE,
  UNKNOWN_MATCH,
  UNKNOWN_TICKET,
} from "../session/refusals.ts";
import { setupOf } from "../session/setup-of-record.ts";
import { hashOf } from "../store/hash.ts";
import { terrainHashOf } from "../store/level-store.ts";
import type { SocketAuth } from "./match-room.ts";
import type { OpenMatches, OpenRoom } from "./open-matches.ts";

interface OwnerApiOptions {
  readonly matches: OpenMatches;
  readonly log: Logger;
  /** In a cluster, this node's name. It goes into the address of each socket, where the proxy reads it. */
  readonly nodeName: string | undefined;
}

/** A room may close just as someone arrives. It is then reopened, but only so often, in case the store is failing. */
const TRIES = 3;

const TOO_MANY_SPECTATORS = refuse("full", `A match has at most ${LIMITS.spectators} spectators.`);

/** Handles the lobby's RPCs, on the node that owns the match: everything that needs the match in memory. */
export class OwnerApi implements OwnerHandler {
  readonly #options: OwnerApiOptions;
  readonly #startedAt = Date.now();

  constructor(options: OwnerApiOptions) {
    this.#options = options;
  }

  join({ entry, ...request }: RequestOf<"join">): Promise<AdmissionBody> {
    const sender = senderOf({ ...request, ticketHash: entry.ticketHash });
    return this.#admit(request, UNKNOWN_INVITE, async (runner) => {
      const reply = await runner.join(entry, sender.address);
      if (!reply.ok) return reply;
      const auth = await authFor(runner, sender, 0);
      // The same attempt took this seat earlier, and it has been opened since.
      return !auth.ok && auth.code === "replaced" ? authFor(runner, sender, undefined) : auth;
    });
  }

  resume(request: RequestOf<"resume">): Promise<AdmissionBody> {
    return this.#admit(request, UNKNOWN_TICKET, (runner) =>
      authFor(runner, senderOf(request), request.epoch),
    );
  }

  watch({ sideKey, ...request }: RequestOf<"watch">): Promise<AdmissionBody> {
    const { address } = senderOf(request);
    return this.#admit(request, UNKNOWN_INVITE, async ({ session: { record, roster }, spectators }) => {
      if (!record.terms.spectators) return NO_SPECTATORS;
      if (spectators >= LIMITS.spectators) return TOO_MANY_SPECTATORS;
      const invited = roster.sidesTaken.find(
        (side) => hashOf(sideKeyOf(record.seed, side, roster.kicksOn(side))) === hashOf(sideKey ?? ""),
      );
      const side = sideKey === undefined ? PUBLIC : invited;
      if (side === undefined) return UNKNOWN_INVITE;
      return { ok: true, seat: NO_SEAT, side, epoch: roster.kicksOn(side), ticketHash: null, address };
    });
  }

  async leave(request: RequestOf<"leave">): Promise<null> {
    await this.#inRoom(request, UNKNOWN_TICKET, ({ runner }) => runner.leave(senderOf(request)));
    return null;
  }

  async checkSeat(request: RequestOf<"checkSeat">): Promise<null> {
    await this.#inRoom(request, UNKNOWN_TICKET, async ({ runner }) =>
      holdsSeat(runner, request.ticketHash) ? ok : UNKNOWN_TICKET,
    );
    return null;
  }

  /** For a player, an export is the one way in which a seed leaves the server. */
  async prepareExport(request: RequestOf<"prepareExport">): Promise<null> {
    const { ticketHash } = request;
    const sender = senderOf(request);
    const isOperator = ticketHash === undefined;
    const unknown = isOperator ? UNKNOWN_MATCH : UNKNOWN_TICKET;
    await this.#inRoom(request, unknown, async ({ runner }) => {
      if (!isOperator && !holdsSeat(runner, ticketHash)) return unknown;
      const verdict = await runner.readMatch(sender, ({ outcome }) => {
        if (isOperator) return ok;
        return outcome ? checkDayIsOver(runner.session.record) : NOT_OVER;
      });
      return verdict.ok ? runner.storeReplay(sender) : verdict;
    });
    return null;
  }

  async report(request: RequestOf<"report">): Promise<OperatorReport> {
    const { report } = await this.#inRoom(request, UNKNOWN_MATCH, ({ runner }) =>
      runner.read(undefined, () => ({ ok: true, report: reportOf(runner) })),
    );
    return report;
  }

  async end({ id }: RequestOf<"end">): Promise<null> {
    await this.#inRoom({ id }, UNKNOWN_MATCH, ({ runner }) =>
      runner.end("The server's operator has ended the match."),
    );
    this.#options.log.info({ match: id }, "Match ended by the operator");
    return null;
  }

  async kick({ id, players }: RequestOf<"kick">): Promise<null> {
    await this.#inRoom({ id }, UNKNOWN_MATCH, ({ runner }) => runner.kick(players));
    return null;
  }

  async unload({ id }: RequestOf<"unload">): Promise<null> {
    await this.#options.matches.unload(id);
    return null;
  }

  async list({ quickMatchOf, level, policy }: RequestOf<"list">): Promise<Listing[]> {
    const listings = this.#options.matches.listed.flatMap(({ session, isAttended }): Listing[] => {
      const { record, roster, vacancies, indexed } = session;
      const isOpen = vacancies > 0 ? isAttended : record.terms.spectators && indexed.stage !== "over";
      const isQuick = vacancies > 0 && record.terms.startsWhenFull && record.game === quickMatchOf;
      if (!isOpen || (quickMatchOf !== undefined && !isQuick)) return [];
      const setup = setupOf(record);
      if ((level ?? setup.level) !== setup.level || (policy ?? setup.policy) !== setup.policy) return [];
      return [{ invite: record.invite, host: roster.at(HOST_SEAT).name, setup, vacancies }];
    });
    return shortlist(listings);
  }

  /** Reserves a socket in a match's room, with the auth that `grant` returns. */
  async #admit(
    { id, address, terrainHashes }: Omit<RequestOf<"watch">, "sideKey">,
    unknown: Refusal,
    grant: (runner: MatchRunner) => Promise<Answer<SocketAuth>>,
  ): Promise<AdmissionBody> {
    const { admission } = await this.#inRoom({ id, address }, unknown, async ({ runner, listing }) => {
      const auth = await grant(runner);
      if (!auth.ok) return auth;
      const reserved = await matchMaker.reserveSeatFor(listing, {}, auth).catch(() => undefined);
      if (!reserved || !runner.isOpen) return runner.close().then(() => CLOSED);
      const { record, game, roster } = runner.session;
      const { name, sessionId, roomId } = reserved;
      const terrain = publicTerrainOf(game, record.level.terrain);
      const terrainHash = terrainHashOf(terrain);
      const admission = {
        protocol: PROTOCOL,
        now: runner.clock.now(),
        startedAt: this.#startedAt,
        matchId: id,
        seat: auth.seat,
        side: auth.side,
        epoch: auth.epoch,
        away: auth.away,
        invite: record.invite,
        setup: setupOf(record),
        game: game.info,
        locks: locksOf(game.info, roster.all[auth.seat]),
        terrain: terrainHashes?.includes(terrainHash) ? undefined : terrain,
        terrainHash,
        reservation: { name, sessionId, roomId, processId: this.#options.nodeName ?? matchMaker.processId },
      };
      return { ok: true, admission };
    });
    return admission;
  }

  /** Runs work in a match's room, retries if the room closes meanwhile, and throws any refusal. */
  async #inRoom<T>(
    { id, address = NO_ADDRESS }: RequestOf<"end">,
    unknown: Refusal,
    work: (room: OpenRoom) => Promise<Answer<T>>,
  ): Promise<T> {
    for (let tries = 0; tries < TRIES; tries++) {
      const room = await this.#options.matches.room(id, address);
      const answer = room ? await work(room) : unknown;
      if (answer.ok) return answer;
      if (answer !== CLOSED) throw refused(answer);
    }
    throw refused(NO_STORE);
  }
}

function holdsSeat(runner: MatchRunner, ticketHash: string): boolean {
  return runner.session.roster.seatOf(ticketHash) !== undefined;
}

function senderOf({ ticketHash = "", address = NO_ADDRESS }: RequestOf<"prepareExport">): Sender {
  return { ticketHash, address };
}

async function authFor(
  runner: MatchRunner,
  sender: Sender,
  epoch: number | undefined,
): Promise<Answer<SocketAuth>> {
  const seat = await runner.resume(sender, epoch);
  return seat.ok ? { ...seat, ...sender } : seat;
}
