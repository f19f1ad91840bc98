import { once } from "node:events";
import { createServer, type RequestListener, type Server } from "node:http";
import { Server as Colyseus, matchMaker, type Transport } from "@colyseus/core";
import { type Logger, pino } from "pino";
import { WebSocket } from "ws";
import { LIMITS, QUOTAS, type Quotas } from "../../../shared/protocol/limits.ts";
import { refuse } from "../../../shared/protocol/reply.ts";
import type { Game } from "../engine/game.ts";
import { Keeper, RETENTION, type Retention } from "../rooms/keeper.ts";
import { Lobby } from "../rooms/lobby.ts";
import { offerOf } from "../rooms/offer.ts";
import { OpenMatches } from "../rooms/open-matches.ts";
import type { Journal } from "../store/journal.ts";
import { openJournal, type StoreLocation } from "../store/sql-journal.ts";
import { localAddress } from "./addresses.ts";
import { createApp } from "./app.ts";
import { Door } from "./door.ts";
import { originRule } from "./origins.ts";
import { socketsOn } from "./sockets.ts";

export interface ServeOptions extends StoreLocation {
  readonly games: readonly Game[];
  /** The path of a level file, or of a folder of them, for the first game. The first becomes its default level. */
  readonly level?: string | undefined;
  /** The Tiled layer that holds the walls of those levels. */
  readonly walls?: string | undefined;
  /** An author's mode, in which anyone who reaches the server may inspect any match. */
  readonly dev?: boolean | undefined;
  /** Opens the admin API and the inspector to whoever has it. Without one, both are off. */
  readonly adminToken?: string | undefined;
  /** What a player must give to create a match. Joining takes only the invite. */
  readonly password?: string | undefined;
  /** 2567 by default; 0 picks a free one. */
  readonly port?: number;
  /** 127.0.0.1 by default. */
  readonly host?: string;
  /** What invite links begin with, given the port. By default, the address in the host's browser. */
  readonly shareAddress?: (port: number) => string | undefined;
  /** Other origins whose pages may use this server, such as "https://example.com". */
  readonly allowedOrigins?: readonly string[];
  /** The addresses or subnets of proxies whose `X-Forwarded-For` is to be believed. None by default. */
  readonly trustedProxies?: readonly string[];
  readonly quotas?: Partial<Quotas>;
  readonly retention?: Partial<Retention>;
  readonly log?: Logger;
}

export interface RunningServer {
  readonly url: string;
  /** Finishes the writes under way, tells clients to reconnect, and closes every connection. */
  close(): Promise<void>;
}

/** Parts that tests replace. */
export interface Parts {
  /** Given the real journal, it returns the one to use. */
  readonly journal?: (real: Journal) => Journal;
  readonly newSeed?: () => string;
}

/** How long a client has to take its socket's last words when the server stops. */
const FAREWELL_MS = 1000;

let running = false;

export async function startServer(options: ServeOptions, parts: Parts = {}): Promise<RunningServer> {
  if (running) throw new Error("Colyseus allows one server per process. Close the other one first.");
  const timeoutMs = LIMITS.requestSeconds * 1000;
  const http = createServer({ requestTimeout: timeoutMs, connectionsCheckingInterval: 1000 }, starting);
  running = true;
  try {
    return await serveOn(http, options, parts);
  } catch (error) {
    http.close().closeAllConnections();
    running = false;
    throw error;
  }
}

const starting: RequestListener = (_, response) => {
  response.writeHead(503, { "Content-Type": "application/json" });
  response.end(JSON.stringify(refuse("unavailable", "The server is starting. Try again.")));
};

async function serveOn(http: Server, options: ServeOptions, parts: Parts): Promise<RunningServer> {
  const { games, level, port = 2567, host = "127.0.0.1", allowedOrigins = [], log = pino() } = options;
  const { walls, dev = false, adminToken, password } = options;
  const extra = { levels: level === undefined ? [] : [level], walls };
  const offers = new Map(games.map((game, index) => [game.name, offerOf(game, index === 0 ? extra : {})]));
  for (const warning of [...offers.values()].flatMap(({ warnings }) => warnings)) log.warn(warning);
  const quotas = { ...QUOTAS, ...options.quotas };
  const door = new Door(quotas, options.trustedProxies ?? []);
  // The port comes before the store, so that a server started twice is told of the port.
  await once(http.listen(port, host), "listening");
  const address = http.address();
  const boundPort = typeof address === "object" && address ? address.port : port;
  const store = await openJournal(options, log);
  const journal = parts.journal?.(store) ?? store;

  const allows = originRule(allowedOrigins);
  const sockets = socketsOn(http, allows, door, log);
  await startColyseus(sockets.transport, log);
  const matches = new OpenMatches({ offers, journal, log, capacity: quotas.openMatches });
  const lobby = new Lobby({ offers, journal, matches, log, newSeed: parts.newSeed });
  const keeper = new Keeper({ journal, matches, log, retention: { ...RETENTION, ...options.retention } });
  const catalogue = {
    games: [...offers.values()].map(({ game, levels }) => ({ ...game.info, levels: [...levels.keys()] })),
    shareAddress: options.shareAddress?.(boundPort),
    dev,
    needsPassword: Boolean(password),
  };
  http
    .off("request", starting)
    .on("request", createApp({ lobby, offers, catalogue, allows, door, log, adminToken, password }));

  const stop = async (): Promise<void> => {
    const closed = once(http.close(), "close");
    await Promise.all([keeper.close(), matches.close()]);
    http.closeAllConnections();
    const farewell = setTimeout(sockets.cut, FAREWELL_MS);
    await Promise.all([matchMaker.gracefullyShutdown(), journal.close(), closed]);
    clearTimeout(farewell);
    sockets.transport.shutdown();
    running = false;
  };
  let stopped: Promise<void> | undefined;
  return {
    url: localAddress(host, boundPort),
    close() {
      stopped ??= stop();
      return stopped;
    },
  };
}

async function startColyseus(transport: Transport, log: Logger): Promise<void> {
  // Colyseus's rooms expect a global WebSocket, which Node 20 lacks.
  if (!("WebSocket" in globalThis)) Object.assign(globalThis, { WebSocket });
  // Its errors are clients' malformed frames and stale reservations, with which anyone could fill the log.
  const quietly = (message: unknown): void => log.debug(String(message));
  const logger = { trace: quietly, debug: quietly, info: quietly, warn: quietly, error: quietly };
  // Making it sets up the matchmaker. It is never told to listen, which would mount its HTTP routes.
  new Colyseus({ transport, logger, greet: false, gracefullyShutdown: false });
  await matchMaker.accept();
}
