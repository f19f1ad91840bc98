// A server that already has express routes and Colyseus rooms of its own, and gains a game under /tactics.
// Run it with `npx tsx examples/mounted/server.ts`.
import { createServer } from "node:http";
import { defineRoom, defineServer, Room } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { mount } from "takeback/server";
import game from "../first.ts";

class Echo extends Room {
  override onCreate(): void {
    this.onMessage("echo", (_, text: unknown) => text);
  }
}

const server = createServer();
const colyseus = defineServer({
  greet: false,
  transport: new WebSocketTransport({ server }),
  rooms: { echo: defineRoom(Echo) },
  async express(app) {
    app.get("/", (_, response) => void response.send('<a href="/tactics/">Play</a>'));
    const takeback = await mount({
      app,
      server,
      path: "/tactics",
      games: [game],
      dataDir: process.env.DATA_DIR,
    });
    colyseus.onBeforeShutdown(takeback.close);
  },
});

const port = Number(process.env.PORT ?? 2567);
await colyseus.listen(port, "127.0.0.1");
console.log(`Play at http://127.0.0.1:${port}/tactics/`);
