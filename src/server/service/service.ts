import type { RequestListener, Server } from "node:http";
import type { Transport } from "@colyseus/core";
import type { Express } from "express";
import type { Logger } from "pino";
import { QUOTAS } from "../../../shared/protocol/limits.ts";
import { Accounts } from "../accounts/accounts.ts";
import { signInInfoOf } from "../accounts/options.ts";
import type { Cluster } from "../cluster/cluster.ts";
import type { Game } from "../engine/definition/game.ts";
import { AddressLimits } from "../http/address-limits.ts";
import { createApp } from "../http/app.ts";
import { readiness } from "../http/health.ts";
import { originRule } from "../http/origins.ts";
import { socketsOn } from "../http/sockets.ts";
import { Careers } from "../lobby/careers.ts";
import { todaysSeeds } from "../lobby/daily-seeds.ts";
import { Lobby } from "../lobby/lobby.ts";
import { localRouter } from "../lobby/owner-router.ts";
import { prepareLevels } from "../lobby/prepare-levels.ts";
import { ProfileMatches } from "../lobby/profile-matches.ts";
import { Profiles } from "../lobby/profiles.ts";
import { SeatBackfill } from "../lobby/seat-backfill.ts";
import { type ServedGame, servedGameOf } from "../lobby/served-game.ts";
import { RETENTION, Sweeper } from "../lobby/sweeper.ts";
import { Moderator } from "../moderation/moderator.ts";
import { OwnData } from "../moderation/own-data.ts";
import { PlayerTasks } from "../moderation/player-tasks.ts";
import type { OutboxTiming } from "../outbox/worker.ts";
import { PushSender } from "../push/sender.ts";
import { Subscriptions, servicesOf } from "../push/subscriptions.ts";
import { FinishedMatches } from "../replay/finished-matches.ts";
import { ReplayReader } from "../replay/replay-reader.ts";
import { destinationsOf, ResultSender } from "../results/sender.ts";
import { OpenMatches } from "../rooms/open-matches.ts";
import { OwnerApi } from "../rooms/owner-api.ts";
import { Leaderboards } from "../standings/leaderboards.ts";
import type { Journal } from "../store/journal.ts";
import { versionsOf } from "../store/nodes.ts";
import { SteadyClock } from "../store/steady-clock.ts";
import { capacityCheck } from "./capacity.ts";
import { catalogueOf } from "./catalogue.ts";
import type { GameServerOptions } from "./options.ts";
import { manageThread } from "./thread.ts";

/** A jump of the system's clock that is over within this time ends no turn. */
const CLOCK_SETTLE_MS = 60_000;

/** What the service runs on. The caller that opened these closes them. */
interface ServiceParts {
  readonly http: Server;
  /** Under which the app is mounted, or "". */
  readonly path: string;
  readonly servedGames: ReadonlyMap<string, ServedGame>;
  readonly journal: Journal;
  readonly log: Logger;
  readonly cluster?: Cluster | undefined;
  readonly shareAddress?: string | undefined;
  /** Whether metrics are wanted even without an admin token. */
  readonly measured?: boolean;
  readonly newSeed?: (() => string) | undefined;
  readonly pushTiming?: Partial<OutboxTiming> | undefined;
  readonly resultTiming?: Partial<OutboxTiming> | undefined;
}

/** Lobby, matches, routes and sockets, put together. */
export interface Service {
  readonly app: Express;
  readonly transport: Transport;
  readonly metrics: RequestListener | undefined;
  /** Joins the cluster, if there is one, and starts the sweeper and the senders of notifications and results. */
  start(): Promise<void>;
  /** Stores every match, tells its clients to come back, and leaves it to the other nodes, if there are any. */
  drain(): Promise<void>;
  /** Gives the sockets a moment to close cleanly, and destroys those that are left. */
  closeSockets(): Promise<void>;
}

/** It throws a `LevelError` if a level cannot be played. */
export function servedGamesOf(
  { games, level, walls }: GameServerOptions,
  log: Logger,
): Map<string, ServedGame> {
  const extra = { levels: level === undefined ? [] : [level], walls };
  const servedGames = new Map(
    games.map((game, index) => [game.name, servedGameOf(game, index === 0 ? extra : {})]),
  );
  for (const warning of [...servedGames.values()].flatMap(({ warnings }) => warnings)) log.warn(warning);
  for (const served of servedGames.values()) prepareLevels(served);
  return servedGames;
}

export async function assemble(options: GameServerOptions, parts: ServiceParts): Promise<Service> {
  const { http, path, servedGames, journal, log, cluster, shareAddress, newSeed } = parts;
  const { dev = false, adminToken, password } = options;
  const quotas = { ...QUOTAS, ...options.quotas };
  const services = servicesOf(options.push);
  const destinations = await destinationsOf(options);
  const signIn = signInInfoOf(options);
  const accounts = signIn && new Accounts({ ...options, journal, log });
  const limits = new AddressLimits(quotas, options.trustedProxies ?? []);
  const allows = originRule(options.allowedOrigins ?? []);
  // A server whose metrics nobody can read does not gather them.
  const collector =
    adminToken || parts.measured ? new (await import("../http/metrics.ts")).Metrics() : undefined;

  const delivery = { destinations, isShared: cluster !== undefined, timing: parts.resultTiming };
  const resultSender =
    destinations.length > 0 ? new ResultSender({ journal, metrics: collector, log, ...delivery }) : undefined;

  const thread = manageThread({ ...options, quotas, log, onWait: collector?.wait.bind(collector) });
  const { overload } = thread;
  const clock = new SteadyClock(CLOCK_SETTLE_MS);
  const gameNamed = (name: string): Game | undefined => servedGames.get(name)?.game;
  const replays = new ReplayReader({ journal, gameNamed, thread, log });
  const finished = new FinishedMatches({ journal, replays, gameNamed, thread, log });
  const { openMatches: capacity, entriesPerMatch } = quotas;
  const matches = new OpenMatches({
    servedGames,
    journal,
    log,
    thread,
    clock,
    replays,
    capacity,
    entriesPerMatch,
    ownership: cluster,
    metrics: collector,
    dev,
  });
  const ownerApi = new OwnerApi({ matches, log, nodeName: cluster?.name });
  const router = cluster ?? localRouter(ownerApi);
  const checkCapacity = capacityCheck({ matches, overload, cluster, metrics: collector });
  const profiles = new Profiles(journal.profiles, log);
  const careers = new Careers({ servedGames, journal, profiles, thread, log });
  const lobby = new Lobby({ servedGames, journal, careers, router, log, thread, checkCapacity, newSeed });

  const backfill = new SeatBackfill({ journal, servedGames, thread });
  const profileMatches = new ProfileMatches({ journal, profiles, backfill, log });
  const leaderboards = new Leaderboards({ journal, profiles, backfill, servedGames, log });
  const subscriptions = new Subscriptions({ journal, profiles, services, log });
  const tasks = new PlayerTasks({ journal, router, isLoaded: (id) => matches.has(id), thread, log });
  const moderator = new Moderator({ journal, router, tasks, thread, log });
  const ownData = new OwnData({ journal, profiles, tasks, thread, log });

  const checks = readiness({ journal, matches, cluster });
  const metrics = collector?.listener({
    runners: () => matches.all,
    waitingJobs: () => thread.scheduler.waitingCount,
    isOverloaded: () => overload.isOverloaded,
    storeBytes: () => journal.sizeBytes(),
    resultBacklog: () => journal.resultOutbox.backlog(),
    checks,
  });
  const reporting = { metrics, checks, overload, log, onRefusal: collector?.refusal.bind(collector) };
  const access = { accounts, allows, limits, dev, adminToken, password };
  const sockets = socketsOn(http, { path, allows, limits, log });
  let sweeper: Sweeper | undefined;
  let sender: PushSender | undefined;
  return {
    app: createApp({
      lobby,
      careers,
      profileMatches,
      leaderboards,
      subscriptions,
      resultSender,
      profiles,
      moderator,
      ownData,
      replays,
      finished,
      thread,
      router,
      journal,
      servedGames,
      catalogue: catalogueOf(options, servedGames, { shareAddress, signIn }),
      ...reporting,
      ...access,
    }),
    transport: sockets.transport,
    metrics,
    async start() {
      await cluster?.join({
        handler: ownerApi,
        games: versionsOf(options.games),
        loaded: () => matches.all,
        isBusy: () => overload.isOverloaded,
        onLoss() {
          collector?.leaseLost();
          void matches.unloadAll();
        },
      });
      const retention = { ...RETENTION, ...options.retention };
      sweeper = new Sweeper({
        journal,
        matches,
        backfill,
        playerTasks: tasks,
        counter: leaderboards.counter,
        log,
        retention,
        clock,
        ownership: cluster,
      });
      // A store that cannot be read just now is reported by whatever uses it next.
      await matches.reportSetAside().catch(() => undefined);
      // This makes the secret of the daily levels at the first start, so that every backup has it.
      await todaysSeeds(journal).catch(() => undefined);
      await subscriptions.publicKey().catch(() => undefined);
      await resultSender?.start();
      if (options.push === false) return;
      const sending = { services, contact: options.push?.contact, timing: parts.pushTiming };
      sender = new PushSender({ journal, servedGames, matches, log, ownership: cluster, ...sending });
    },
    async drain() {
      await Promise.all([
        tasks.close(),
        sweeper?.close(),
        sender?.close(),
        resultSender?.close(),
        matches.close(),
      ]);
      await Promise.all([cluster?.leave(), thread.close()]);
    },
    closeSockets: sockets.close,
  };
}
