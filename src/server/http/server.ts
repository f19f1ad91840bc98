import { once } from "node:events";
import { createServer } from "node:http";
import { Server as Colyseus, matchMaker } from "@colyseus/core";
import { type Logger, pino } from "pino";
import { WebSocket } from "ws";
import type { Game } from "../engine/game.ts";
import { Lobby } from "../rooms/lobby.ts";
import { offerOf } from "../rooms/offer.ts";
import type { Journal } from "../store/journal.ts";
import { MemoryJournal } from "../store/memory-journal.ts";
import { localAddress } from "./addresses.ts";
import { createApp } from "./app.ts";
import { originRule } from "./origins.ts";
import { socketsOn } from "./sockets.ts";

export interface ServeOptions {
  readonly games: readonly Game[];
  /** The path of a level file, which becomes each game's default level. */
  readonly level?: string | undefined;
  /** 2567 by default; 0 picks a free one. */
  readonly port?: number;
  /** 127.0.0.1 by default. */
  readonly host?: string;
  /** What invite links begin with, given the port. By default, the address in the host's browser. */
  readonly shareAddress?: (port: number) => string | undefined;
  /** Other origins whose pages may use this server, such as "https://example.com". */
  readonly allowedOrigins?: readonly string[];
  readonly log?: Logger;
}

export interface RunningServer {
  readonly url: string;
  /** Finishes the writes under way, and closes every connection. */
  close(): Promise<void>;
}

/** Parts that tests replace. */
export interface Parts {
  readonly journal?: Journal;
  readonly newSeed?: () => string;
}

let running = false;

export async function startServer(options: ServeOptions, parts: Parts = {}): Promise<RunningServer> {
  const { games, level, port = 2567, host = "127.0.0.1", allowedOrigins = [], log = pino() } = options;
  if (running) throw new Error("Colyseus allows one server per process. Close the other one first.");
  const offers = new Map(games.map((game) => [game.name, offerOf(game, level)]));
  const http = createServer();
  await once(http.listen(port, host), "listening");
  running = true;
  const address = http.address();
  const boundPort = typeof address === "object" && address ? address.port : port;

  // Colyseus's rooms expect a global WebSocket, which Node 20 lacks.
  if (!("WebSocket" in globalThis)) Object.assign(globalThis, { WebSocket });
  const allows = originRule(allowedOrigins);
  const transport = socketsOn(http, allows, log);
  // Making it sets up the matchmaker. It is never told to listen, which would mount its HTTP routes.
  new Colyseus({ transport, logger: log, greet: false, gracefullyShutdown: false });
  const lobby = new Lobby({
    offers,
    log,
    journal: parts.journal ?? new MemoryJournal(),
    newSeed: parts.newSeed,
  });
  const catalogue = {
    games: [...offers.values()].map(({ game, levels }) => ({ ...game.info, levels: [...levels.keys()] })),
    shareAddress: options.shareAddress?.(boundPort),
  };
  const ready = matchMaker.accept();
  http.on("request", createApp({ lobby, catalogue, allows, log }));
  await ready;

  return {
    url: localAddress(host, boundPort),
    async close() {
      const closed = once(http.close(), "close");
      http.closeAllConnections();
      await matchMaker.gracefullyShutdown();
      transport.shutdown();
      await closed;
      running = false;
    },
  };
}
