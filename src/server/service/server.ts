import { once } from "node:events";
import { createServer, type RequestListener, type Server } from "node:http";
import { Server as Colyseus, matchMaker, type Transport } from "@colyseus/core";
import pTimeout from "p-timeout";
import { type Logger, pino } from "pino";
import { LIMITS } from "../../../shared/protocol/limits.ts";
import type { Cluster } from "../cluster/cluster.ts";
import { refuseAsStarting } from "../http/refusal-pages.ts";
import { StoreError } from "../store/errors.ts";
import { openJournal } from "../store/sql-journal.ts";
import { localAddress } from "./addresses.ts";
import type { ServeOptions, TestOverrides } from "./options.ts";
import { assemble, servedGamesOf } from "./service.ts";

export type { ServeOptions, TestOverrides };

export interface RunningServer {
  readonly url: string;
  /** Finishes the writes under way, tells clients to reconnect, and closes every connection. */
  close(): Promise<void>;
}

/** Registers a clean-up for when the server stops or fails to start. They run in reverse order. */
type Defer = (step: () => unknown) => void;

/** A query of the cluster's may be waiting for a Postgres that is silent. */
const CLUSTER_CLOSE_TIMEOUT = { milliseconds: 2000, message: false } as const;

let running = false;

export async function startServer(options: ServeOptions, parts: TestOverrides = {}): Promise<RunningServer> {
  if (running) throw new Error("Colyseus allows one server per process. Close the other one first.");
  running = true;
  const steps: (() => unknown)[] = [];
  const stop = async (): Promise<void> => {
    for (const step of steps.reverse()) await step();
    running = false;
  };
  let stopped: Promise<void> | undefined;
  const close = (): Promise<void> => {
    stopped ??= stop();
    return stopped;
  };
  try {
    return { url: await start(options, parts, (step) => steps.push(step)), close };
  } catch (error) {
    await close();
    throw error;
  }
}

async function start(options: ServeOptions, parts: TestOverrides, defer: Defer): Promise<string> {
  const { port = 2567, host = "127.0.0.1", metricsPort, log = pino() } = options;
  if (options.cluster && !options.databaseUrl) throw new StoreError(NEEDS_POSTGRES);
  const servedGames = servedGamesOf(options, log);
  // The port comes before the store, so that a server started twice is told of the port.
  const early = options.cluster ? dropConnection : refuseAsStarting;
  const http = await listen(early, port, host, defer);
  const address = http.address();
  const boundPort = typeof address === "object" && address ? address.port : port;
  const store = await openJournal(options, log);
  const journal = parts.journal?.(store) ?? store;
  defer(() => journal.close());
  const cluster = await connectCluster(options, log);
  if (cluster) defer(() => pTimeout(cluster.close(), CLUSTER_CLOSE_TIMEOUT));

  const shareAddress = options.shareAddress?.(boundPort);
  const measured = metricsPort !== undefined;
  const serviceParts = {
    http,
    path: "",
    servedGames,
    journal,
    log,
    cluster,
    shareAddress,
    measured,
    newSeed: parts.newSeed,
    pushTiming: parts.pushTiming,
    resultTiming: parts.resultTiming,
  };
  const service = await assemble(options, serviceParts);
  await startColyseus(service.transport, log);
  defer(async () => {
    http.close();
    await service.drain();
    http.closeAllConnections();
    const shutdown = matchMaker.gracefullyShutdown();
    await Promise.all([service.closeSockets(), shutdown]);
  });
  if (measured && service.metrics) await listen(service.metrics, metricsPort, host, defer);
  await service.start();
  http.off("request", early).on("request", service.app);
  return localAddress(host, boundPort);
}

const NEEDS_POSTGRES =
  "REDIS_URL needs DATABASE_URL too. A cluster keeps its matches, and the leases that give each one owner, in " +
  "Postgres. With SQLite, each node would have matches of its own, and they would be lost with it.";

/** A proxy takes a request that is cut off to another node, but would hand a refusal to the player. */
const dropConnection: RequestListener = ({ socket }) => void socket.destroy();

async function listen(listener: RequestListener, port: number, host: string, defer: Defer): Promise<Server> {
  const requestTimeout = LIMITS.requestSeconds * 1000;
  const http = createServer({ requestTimeout, connectionsCheckingInterval: 1000 }, listener);
  await once(http.listen(port, host), "listening");
  defer(() => http.close().closeAllConnections());
  return http;
}

async function connectCluster(
  { cluster, databaseUrl }: ServeOptions,
  log: Logger,
): Promise<Cluster | undefined> {
  if (!cluster || !databaseUrl) return undefined;
  if (!/^[\w-]+$/.test(cluster.nodeName))
    throw new StoreError("A node's name takes letters, digits, _ and - only.");
  // Only those who run a cluster wait for Redis's client to load.
  const { Cluster } = await import("../cluster/cluster.ts");
  return Cluster.connect({ databaseUrl, redisUrl: cluster.redisUrl, name: cluster.nodeName, log });
}

async function startColyseus(transport: Transport, log: Logger): Promise<void> {
  // Its errors are clients' malformed frames and stale reservations, with which anyone could fill the log.
  const quietly = (message: unknown): void => log.debug(String(message));
  const logger = { trace: quietly, debug: quietly, info: quietly, warn: quietly, error: quietly };
  // Making it sets up the matchmaker. It is never told to listen, which would mount its HTTP routes.
  // In a cluster too, it keeps its rooms in memory: a room is only ever made and joined on its match's owner.
  new Colyseus({ transport, logger, greet: false, gracefullyShutdown: false });
  await matchMaker.accept();
}
