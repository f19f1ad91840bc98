import { type Client, Room } from "@colyseus/core";
import type { z } from "zod";
import { LIMITS } from "../../../shared/protocol/limits.ts";
import { type Answer, refuse } from "../../../shared/protocol/reply.ts";
import { intentSchema, optionsSchema, previewSchema } from "../../../shared/protocol/requests.ts";
import { SideState } from "../../../shared/protocol/schema.ts";
import { CLOSE } from "../../../shared/protocol/socket.ts";
import type { Host } from "./host.ts";
import { parse } from "./parse.ts";
import { SideSerializer } from "./side-serializer.ts";

export interface RoomOptions {
  readonly host: Host;
  /** Called once the room is gone and its last write is done. */
  readonly onClosed: () => void;
}

/** Patches are sent by hand. Colyseus's timer stays on, slowly, because without it Colyseus starts a faster one. */
const IDLE_PATCH_MS = 60_000;

/** Joins sockets to a match. It holds no rule and no state of the match, and leaves memory when it is empty. */
export class MatchRoom extends Room<{ state: SideState }> {
  readonly #seated = new Map<number, Client>();
  #options: RoomOptions | undefined;

  override onCreate(options: RoomOptions): void {
    const { host } = options;
    const seated = this.#seated;
    const serializer = new SideSerializer((client) => host.hosted.sideOf(seatOf(client)));
    this.#options = options;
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
      stopped: () => void this.disconnect(CLOSE.stopped),
    });
    this.#answer("intent", intentSchema, (seat, intent) => host.submit(seat, intent));
    this.#answer("preview", previewSchema, (seat, { command }) =>
      host.ask((match) => match.preview(seat, command)),
    );
    this.#answer("options", optionsSchema, (seat, { actor, type }) =>
      host.ask((match) => ({ ok: true, commands: match.options(seat, actor, type) })),
    );
  }

  /** The newest connection takes the seat. */
  override async onJoin(client: Client): Promise<void> {
    const seat = seatOf(client);
    const former = this.#seated.get(seat);
    this.#seated.set(seat, client);
    if (former) this.kickClient(former.sessionId, CLOSE.replaced);
    await this.#options?.host.refresh();
  }

  override async onLeave(client: Client): Promise<void> {
    const seat = seatOf(client);
    if (this.#seated.get(seat) !== client) return;
    this.#seated.delete(seat);
    await this.#options?.host.refresh();
  }

  override async onDispose(): Promise<void> {
    await this.#options?.host.close();
    this.#options?.onClosed();
  }

  /** Every request gets one answer, a malformed one too. */
  #answer<T>(
    type: string,
    schema: z.ZodType<T>,
    handle: (seat: number, request: T) => Promise<Answer<object>>,
  ): void {
    const waiting = new WeakMap<Client, number>();
    const count = (client: Client, change: number): number => {
      const total = (waiting.get(client) ?? 0) + change;
      waiting.set(client, total);
      return total;
    };
    this.onMessage(type, async (client: Client, sent: unknown) => {
      try {
        if (count(client, 1) > LIMITS.intentsInFlight) {
          return refuse("too-many", `At most ${LIMITS.intentsInFlight} requests may await their answers.`);
        }
        const request = parse(schema, sent);
        return request.ok ? await handle(seatOf(client), request.value) : request;
      } finally {
        count(client, -1);
      }
    });
  }
}

/** The lobby put the seat in the reservation. No client can say which it has. */
function seatOf(client: Client): number {
  return client.auth.seat;
}
