/** The floor: a Colyseus room that counts requests, patches and replies, and stores nothing. */
import { schema, t } from "@colyseus/schema";
import { Client } from "@colyseus/sdk";
import type { Table } from "./contender.ts";

let requests = 0;

export const recorded = (): number => requests;

export async function serve(): Promise<string> {
  const { defineRoom, defineServer, Room } = await import("@colyseus/core");
  const { WebSocketTransport } = await import("@colyseus/ws-transport");
  const Counter = schema({ count: t.uint32().default(0) }, "Counter");
  class Bare extends Room {
    override state = new Counter();
    override messages = {
      count: (): object => {
        requests += 1;
        this.state.count += 1;
        this.broadcastPatch();
        return { ok: true };
      },
    };
    override onCreate(): void {
      this.patchRate = 60_000;
    }
  }
  const transport = new WebSocketTransport();
  await defineServer({ greet: false, transport, rooms: { bare: defineRoom(Bare) } }).listen(0, "127.0.0.1");
  const address = transport.server?.address();
  return `http://127.0.0.1:${typeof address === "object" && address?.port}`;
}

export async function open(url: string): Promise<Table> {
  const client = new Client(url);
  const host = await client.create("bare");
  const seats = [host, await client.joinById(host.roomId)];
  return {
    async step(seat) {
      await seats[seat]?.request("count");
      return true;
    },
    async endTurn() {
      await Promise.all(seats.map((seat) => seat.request("count")));
    },
    async rejoin() {
      const [former] = seats.splice(0, 1, await client.joinById(host.roomId));
      await former?.leave();
    },
    wounds: () => 0,
    async close() {
      await Promise.all(seats.map((seat) => seat.leave()));
    },
  };
}
