// A server that already has express routes and Colyseus rooms of its own, and gains a game under /tactics.
// Run it with `npx tsx examples/mounted/server.ts`.
import { createServer } from "node:http";
import { defineRoom, defineServer, Room } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { type MatchResult, mount } from "takeback/server";
import game from "../first.ts";

class Echo extends Room {
  override onCreate(): void {
    this.onMessage("echo", (_, text: unknown) => text);
  }
}

/** Stands for your database. A result can come twice, so it is kept under its id. */
const results = new Map<string, MatchResult>();

const server = createServer();
const colyseus = defineServer({
  greet: false,
  transport: new WebSocketTransport({ server }),
  rooms: { echo: defineRoom(Echo) },
  async express(app) {
    app.get("/", (_, response) => void response.send('<a href="/tactics/">Play</a>'));
    app.get("/results", (_, response) => {
      response.json([...results.values()].map(({ matchId, outcome }) => ({ matchId, text: outcome.text })));
    });
    const takeback = await mount({
      app,
      server,
      path: "/tactics",
      games: [game],
      dataDir: process.env.DATA_DIR,
      onResult: (result) => results.set(result.id, result),
    });
    colyseus.onBeforeShutdown(takeback.close);
  },
});

const port = Number(process.env.PORT ?? 2567);
await colyseus.listen(port, "127.0.0.1");
console.log(`Play at http://127.0.0.1:${port}/tactics/`);
