import { type Client, Room } from "@colyseus/core";
import { RateLimiterMemory } from "rate-limiter-flexible";
import type { z } from "zod";
import { LIMITS } from "../../../shared/protocol/limits.ts";
import { type Answer, refuse } from "../../../shared/protocol/reply.ts";
import { intentSchema, optionsSchema, previewSchema } from "../../../shared/protocol/requests.ts";
import { SideState } from "../../../shared/protocol/schema.ts";
import { CLOSE } from "../../../shared/protocol/socket.ts";
import { CLOSED, type Host } from "./host.ts";
import { parse } from "./parse.ts";
import { SideSerializer } from "./side-serializer.ts";

export interface RoomOptions {
  readonly host: Host;
}

/** What the lobby puts in a reservation. No client can say which it has. */
export interface Pass {
  readonly seat: number;
  readonly epoch: number;
}

/** Patches are sent by hand. Colyseus's timer stays on, slowly, because without it Colyseus starts a faster one. */
const IDLE_PATCH_MS = 60_000;

const TOO_FAST = refuse("too-fast", `A seat may send at most ${LIMITS.requestsPerSecond} requests a second.`);
const TOO_MANY = refuse("too-many", `At most ${LIMITS.intentsInFlight} requests may await their answers.`);

/** Joins sockets to a match. It holds no rule and no state of the match, and leaves memory when it is empty. */
export class MatchRoom extends Room<{ state: SideState }> {
  readonly #seated = new Map<number, Client>();
  readonly #unanswered = new WeakMap<Client, number>();
  readonly #pace = new RateLimiterMemory({ points: LIMITS.requestsPerSecond, duration: 1 });
  #host: Host | undefined;

  override onCreate({ host }: RoomOptions): void {
    const seated = this.#seated;
    const serializer = new SideSerializer((client) => host.hosted.sideOf(passOf(client).seat));
    this.#host = host;
    this.patchRate = IDLE_PATCH_MS;
    // A room without a state sends nothing, whatever its serializer.
    this.state = new SideState();
    this.setSerializer(serializer);

    host.attach({
      get anyoneConnected() {
        return seated.size > 0;
      },
      publish: (hosted) => {
        for (const side of hosted.sides)
          serializer.write(
            side,
            hosted.frame(side, (seat) => seated.has(seat)),
          );
        this.broadcastPatch();
      },
      dismiss: (code) => this.#dismiss(code),
    });
    this.#answer("intent", intentSchema, (seat, intent) => host.submit(seat, intent));
    this.#answer("preview", previewSchema, (seat, { command }) =>
      host.ask((match) => match.preview(seat, command)),
    );
    this.#answer("options", optionsSchema, (seat, { actor, type }) =>
      host.ask((match) => ({ ok: true, commands: match.options(seat, actor, type) })),
    );
  }

  /** The newest tab takes the seat, in whatever order their sockets arrive. */
  override async onJoin(client: Client): Promise<void> {
    const { seat, epoch } = passOf(client);
    const former = this.#seated.get(seat);
    if (former && passOf(former).epoch > epoch) return this.#turnOut(client, CLOSE.replaced);
    this.#seated.set(seat, client);
    if (former) this.#turnOut(former, CLOSE.replaced);
    await this.#host?.refresh();
    if (!this.#host?.isOpen) client.leave(CLOSE.reconnect);
  }

  override async onLeave(client: Client): Promise<void> {
    const { seat } = passOf(client);
    if (this.#seated.get(seat) !== client) return;
    this.#seated.delete(seat);
    await this.#host?.refresh();
  }

  override async onDispose(): Promise<void> {
    await this.#host?.close();
  }

  /** Closes the socket first, so that nothing more is sent on it. */
  #turnOut(client: Client, code: number): void {
    client.leave(code);
    this.kickClient(client.sessionId, code);
  }

  #dismiss(code: number): void {
    for (const client of [...this.clients]) this.#turnOut(client, code);
    // With a client still in it, the room would stay until its last unused reservation ran out. And Colyseus
    // refuses to disconnect a room that it has not finished making.
    setImmediate(() => this.disconnect(code));
  }

  /** Every request gets one answer, a malformed one too, unless its socket is closed instead. */
  #answer<T>(
    type: string,
    schema: z.ZodType<T>,
    handle: (seat: number, request: T) => Promise<Answer<object>>,
  ): void {
    this.onMessage(type, async (client: Client, sent: unknown) => {
      try {
        if (this.#count(client, 1) > LIMITS.intentsInFlight) return TOO_MANY;
        const { consumedPoints } = await this.#pace.penalty(passOf(client).seat);
        if (consumedPoints > LIMITS.requestsPerSecond) return TOO_FAST;
        const request = parse(schema, sent);
        const answer = request.ok ? await handle(passOf(client).seat, request.value) : request;
        // By then the socket is closed, so this goes nowhere and the client asks again.
        if (answer === CLOSED) await this.#host?.closed;
        return answer;
      } finally {
        this.#count(client, -1);
      }
    });
  }

  #count(client: Client, change: number): number {
    const total = (this.#unanswered.get(client) ?? 0) + change;
    this.#unanswered.set(client, total);
    return total;
  }
}

function passOf(client: Client): Pass {
  return client.auth;
}
