import { type Client, ClientState, Room } from "@colyseus/core";
import type { z } from "zod";
import { LIMITS } from "../../../shared/protocol/limits.ts";
import { type ReportRequest, reportSchema } from "../../../shared/protocol/moderation.ts";
import { parse } from "../../../shared/protocol/parse.ts";
import type { TurnReplay } from "../../../shared/protocol/replay.ts";
import { type Answer, ok, type Refusal, type Reply, refuse } from "../../../shared/protocol/reply.ts";
import {
  type Intent,
  intentSchema,
  nothingSchema,
  optionsSchema,
  pauseSchema,
  previewSchema,
  type ReplayRequest,
  replaySchema,
  speedSchema,
} from "../../../shared/protocol/requests.ts";
import { SideState } from "../../../shared/protocol/schema.ts";
import { CLOSE, NO_SEAT } from "../../../shared/protocol/socket.ts";
import { usableSchema, whyNotSchema } from "../../../shared/protocol/usable-request.ts";
import { sideKeyOf } from "../lobby/tickets.ts";
import type { ReplayReader } from "../replay/replay-reader.ts";
import { UNAVAILABLE } from "../session/journaled-session.ts";
import type { Sender } from "../session/match-queue.ts";
import { CLOSED, type MatchRunner, type SeatRef } from "../session/match-runner.ts";
import { type MatchSession, NOT_OVER } from "../session/match-session.ts";
import type { SessionMetrics } from "../session/metrics.ts";
import { NO_SPECTATORS } from "../session/refusals.ts";
import { reportFrom } from "../session/reports.ts";
import { isTalk } from "../session/talk.ts";
import type { ReportStore } from "../store/reports.ts";
import { RateLimiter } from "./rate-limiter.ts";
import { SideSerializer } from "./side-serializer.ts";

export interface RoomOptions {
  readonly runner: MatchRunner;
  readonly replays: ReplayReader;
  readonly reports: ReportStore;
  readonly metrics: SessionMetrics | undefined;
}

/** What the lobby puts in a reservation. No client can choose it. */
export interface SocketAuth extends SeatRef {
  /** Null for a spectator, whose epoch is the number of kicks that the side had seen. */
  readonly ticketHash: string | null;
  /** From which the seat was asked for. Its work is charged to that. */
  readonly address: string;
}

/** Patches are sent by hand. Colyseus's timer stays on, slowly, because without it Colyseus starts a faster one. */
const IDLE_PATCH_MS = 60_000;

const TOO_FAST = refuse("too-fast", `A seat may send at most ${LIMITS.requestsPerSecond} requests a second.`);
const TOO_MANY = refuse("too-many", `At most ${LIMITS.intentsInFlight} requests may await their answers.`);
const TOO_MUCH_CHAT = refuse(
  "too-fast",
  `A seat may send at most ${LIMITS.talkPerMinute} lines and pings a minute.`,
);
const TOO_MANY_REPLAYS = refuse(
  "too-fast",
  `At most ${LIMITS.replaysPerMinute} turns a minute can be seen again.`,
);
const TOO_MANY_REPORTS = refuse(
  "too-fast",
  `At most ${LIMITS.reportsPerMinute} reports a minute can be made.`,
);
const NO_REMATCH = refuse("no-rematch", "Nobody has offered a rematch.");
const ONLY_WATCHING = refuse("spectator", "A spectator can only watch.");

/** Connects sockets to a match. It holds no rule and no state of the match, and leaves memory when it is empty. */
export class MatchRoom extends Room<{ state: SideState }> {
  /** By the hash of the ticket. */
  readonly #seated = new Map<string, Client>();
  readonly #unanswered = new WeakMap<Client, number>();
  readonly #pausing = new WeakSet<Client>();
  readonly #requestLimit = new RateLimiter(LIMITS.requestsPerSecond, 1000);
  readonly #chatLimit = new RateLimiter(LIMITS.talkPerMinute, 60_000);
  readonly #replayLimit = new RateLimiter(LIMITS.replaysPerMinute, 60_000);
  readonly #reportLimit = new RateLimiter(LIMITS.reportsPerMinute, 60_000);
  #runner: MatchRunner | undefined;
  #metrics: SessionMetrics | undefined;

  /** Where Colyseus's own matchmaking is open, as in a server of someone else's, it is no way into a match. */
  static override async onAuth(): Promise<boolean> {
    return false;
  }

  override onCreate({ runner, replays, reports, metrics }: RoomOptions): void {
    const seated = this.#seated;
    const { hasSeatFrames } = runner.session.game;
    const channelOf = ({ side, seat }: Omit<SeatRef, "epoch">): string =>
      hasSeatFrames ? `${seat} ${side}` : side;
    const serializer = new SideSerializer((client) => channelOf(authOf(client)));
    const clientAt = (seat: number): Client | undefined =>
      seated.get(runner.session.roster.at(seat).ticketHash ?? "");
    const isConnected = (seat: number): boolean => clientAt(seat) !== undefined;
    const countSpectators = (): number =>
      this.clients.filter((client) => authOf(client).ticketHash === null).length;
    this.#runner = runner;
    this.#metrics = metrics;
    this.patchRate = IDLE_PATCH_MS;
    // A room without a state sends nothing, whatever its serializer.
    this.state = new SideState();
    this.setSerializer(serializer);

    runner.attach({
      get anyoneConnected() {
        return seated.size > 0;
      },
      get spectators() {
        return countSpectators();
      },
      get speed() {
        return seated.size === 0
          ? 1
          : Math.min(...Array.from(seated.values(), (client) => client.userData ?? 1));
      },
      isConnected,
      wantsPause: (seat) => {
        const client = clientAt(seat);
        return client !== undefined && this.#pausing.has(client);
      },
      publish: (session) => {
        for (const client of [...this.clients]) this.#checkAuth(client, session);
        for (const reader of readersOf(session))
          serializer.write(channelOf(reader), session.frame(reader.side, isConnected, reader.seat));
        this.broadcastPatch();
      },
      closeAll: (code) => this.#closeAll(code),
    });
    this.#answerSeats("intent", intentSchema, (_, intent, sender) => this.#submit(runner, sender, intent));
    this.#answerSeats("preview", previewSchema, ({ seat }, { command }, sender) =>
      runner.readMatch(sender, (match) => match.preview(seat, command)),
    );
    this.#answerSeats("options", optionsSchema, ({ seat }, { actor, type }, sender) =>
      runner.searchMatch(sender, function* (match) {
        const { commands, cut } = yield* match.searchOffers(seat, actor, type);
        return { ok: true, commands, ...(cut && { cut }) };
      }),
    );
    this.#answerSeats("usable", usableSchema, ({ seat }, { actor, on }, sender) =>
      runner.searchMatch(sender, function* (match) {
        const { types, nodes, cut } = yield* match.searchUsable(seat, actor, on);
        return { ok: true, types, nodes, ...(cut && { cut }) };
      }),
    );
    this.#answerSeats("candidates", previewSchema, ({ seat }, { command }, sender) =>
      runner.searchMatch(sender, (match) => match.searchNextInput(seat, command)),
    );
    this.#answerSeats("whyNot", whyNotSchema, ({ seat }, { actor, subject }, sender) =>
      runner.searchMatch(sender, (match) => match.searchReason(seat, actor, subject)),
    );
    // Not in the lobby, where a player could take a side's key and then change sides.
    this.#answerSeats("sideKey", nothingSchema, ({ side }, _, sender) => {
      const { seed, terms } = runner.session.record;
      return runner.readMatch(sender, () =>
        terms.spectators
          ? { ok: true, sideKey: sideKeyOf(seed, side, runner.session.roster.kicksOn(side)) }
          : NO_SPECTATORS,
      );
    });
    this.#answerSeats("rematch", nothingSchema, (_seat, _request, sender) =>
      runner.readMatch(sender, () =>
        runner.session.rematch === null ? NO_REMATCH : { ok: true, invite: runner.session.rematch },
      ),
    );
    this.#answer("speed", speedSchema, async (client, { speed }) => {
      client.userData = speed;
      return ok;
    });
    this.#answer("pause", pauseSchema, (client, { paused }) => this.#pause(runner, client, paused));
    this.#answer("replay", replaySchema, (client, request) => this.#replay(runner, replays, client, request));
    this.#answer("report", reportSchema, (client, request) => this.#report(runner, reports, client, request));
  }

  /** The newest tab takes the seat, in whatever order their sockets arrive. */
  override async onJoin(client: Client): Promise<void> {
    const { ticketHash, epoch } = authOf(client);
    if (ticketHash === null) {
      // The lobby refuses a spectator too many, but cannot count those who were still on their way.
      if ((this.#runner?.spectators ?? 0) > LIMITS.spectators)
        return this.#disconnect(client, CLOSE.reconnect);
    } else {
      const former = this.#seated.get(ticketHash);
      if (former && authOf(former).epoch > epoch) return this.#disconnect(client, CLOSE.replaced);
      this.#seated.set(ticketHash, client);
      if (former) this.#disconnect(former, CLOSE.replaced);
    }
    await this.#runner?.refresh();
    if (!this.#runner?.isOpen) client.leave(CLOSE.reconnect);
  }

  override async onLeave(client: Client): Promise<void> {
    const { ticketHash } = authOf(client);
    if (ticketHash === null || this.#seated.get(ticketHash) !== client) return;
    this.#seated.delete(ticketHash);
    await this.#runner?.refresh();
  }

  override async onDispose(): Promise<void> {
    await this.#runner?.close();
  }

  /** A socket is bound to one seat and one side's tree. A player who has moved comes back on a new one. */
  #checkAuth(client: Client, { roster }: MatchSession): void {
    const { ticketHash, seat, side, epoch } = authOf(client);
    if (ticketHash === null) {
      if (epoch !== roster.kicksOn(side)) this.#disconnect(client, CLOSE.kicked);
      return;
    }
    const present = roster.seatOf(ticketHash);
    if (present === undefined) this.#disconnect(client, CLOSE.kicked);
    else if (present !== seat || roster.at(seat).side !== side) this.#disconnect(client, CLOSE.reconnect);
  }

  async #submit(runner: MatchRunner, sender: Sender, intent: Intent): Promise<Answer<object>> {
    return isTalk(intent) && this.#chatLimit.exceeded(sender.ticketHash)
      ? TOO_MUCH_CHAT
      : runner.submit(sender, intent);
  }

  /** By the time this answers, a tick that was under way has been sent. */
  async #pause(runner: MatchRunner, client: Client, paused: boolean): Promise<Answer<object>> {
    if (authOf(client).ticketHash === null) return ONLY_WATCHING;
    if (paused) this.#pausing.add(client);
    else this.#pausing.delete(client);
    return runner.refresh(senderOf(client));
  }

  async #replay(
    runner: MatchRunner,
    replays: ReplayReader,
    client: Client,
    request: ReplayRequest,
  ): Promise<Answer<TurnReplay>> {
    const { side } = authOf(client);
    const { viewpoint = side, turn } = request;
    if (this.#replayLimit.exceeded(rateKeyOf(client))) return TOO_MANY_REPLAYS;
    // Through the queue, so that an outcome which is not stored yet reveals nothing.
    const sender = senderOf(client);
    const extent = await runner.readMatch(sender, (match) =>
      viewpoint === side || match.outcome ? { ok: true, ...runner.replayExtent(viewpoint) } : NOT_OVER,
    );
    return extent.ok
      ? replays.turn({ ...extent, matchId: runner.session.record.id, viewpoint, turn }, sender)
      : extent;
  }

  async #report(
    runner: MatchRunner,
    reports: ReportStore,
    client: Client,
    request: ReportRequest,
  ): Promise<Reply> {
    if (this.#reportLimit.exceeded(rateKeyOf(client))) return TOO_MANY_REPORTS;
    const read = await runner.read(senderOf(client), () =>
      reportFrom(runner.session, authOf(client), request),
    );
    if (!read.ok) return read;
    return reports.add(read.report).then(
      () => ok,
      () => UNAVAILABLE,
    );
  }

  /** Closes the socket first, so that nothing more is sent on it. */
  #disconnect(client: Client, code: number): void {
    client.leave(code);
    this.kickClient(client.sessionId, code);
  }

  #closeAll(code: number): void {
    for (const client of [...this.clients]) this.#disconnect(client, code);
    // With a client still in it, the room would stay until its last unused reservation ran out. And Colyseus
    // refuses to disconnect a room that it has not finished making.
    setImmediate(() => this.disconnect(code));
  }

  #answerSeats<T>(
    type: string,
    schema: z.ZodType<T>,
    handle: (seat: SeatRef, request: T, sender: Sender) => Promise<Answer<object>>,
  ): void {
    this.#answer(type, schema, async (client, request) => {
      const auth = authOf(client);
      return auth.ticketHash === null ? ONLY_WATCHING : handle(auth, request, senderOf(client));
    });
  }

  /** Every request gets one answer, a malformed one too, unless its socket is closed instead. */
  #answer<T>(
    type: string,
    schema: z.ZodType<T>,
    handle: (client: Client, request: T) => Promise<Answer<object>>,
  ): void {
    this.onMessage(type, async (client: Client, sent: unknown) => {
      try {
        if (this.#count(client, 1) > LIMITS.intentsInFlight) return this.#shed(TOO_MANY);
        if (this.#requestLimit.exceeded(rateKeyOf(client))) return this.#shed(TOO_FAST);
        if (type !== "intent") this.#metrics?.question(type);
        const request = parse(schema, sent);
        const answer = request.ok ? await handle(client, request.value) : request;
        // By then the socket is closed, so this goes nowhere and the client asks again.
        if (answer === CLOSED) await this.#runner?.closed;
        return answer;
      } finally {
        this.#count(client, -1);
      }
    });
  }

  #shed(refusal: Refusal): Refusal {
    this.#metrics?.shed("request");
    return refusal;
  }

  #count(client: Client, change: number): number {
    const total = (this.#unanswered.get(client) ?? 0) + change;
    this.#unanswered.set(client, total);
    return total;
  }
}

/** All who may be sent frames. Each side is one, unless its players each get their own. */
function readersOf({ game, audiences, roster, record }: MatchSession): Omit<SeatRef, "epoch">[] {
  const sides = audiences.map((side) => ({ side, seat: NO_SEAT }));
  if (!game.hasSeatFrames) return sides;
  const players = roster.all.flatMap(({ side, ticketHash }, seat) =>
    ticketHash === null ? [] : { side, seat },
  );
  return record.terms.spectators ? [...players, ...sides] : players;
}

/** The seat, if it has one, so that a new socket does not reset the rate limit. */
function rateKeyOf(client: Client): string {
  return authOf(client).ticketHash ?? client.sessionId;
}

function senderOf(client: Client): Sender {
  const { ticketHash, address } = authOf(client);
  return { ticketHash: ticketHash ?? "", address, isGone: () => client.state !== ClientState.JOINED };
}

function authOf(client: Client): SocketAuth {
  return client.auth;
}
