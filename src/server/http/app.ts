import { createRequire } from "node:module";
import { dirname, resolve } from "node:path";
import express, { type Express } from "express";
import helmet from "helmet";
import type { ServedGame } from "../lobby/served-game.ts";
import type { OverloadMonitor } from "../scheduling/overload.ts";
import { type AdminOptions, adminRoutes } from "./admin.ts";
import { adminResultRoutes, type ResultRouteOptions } from "./admin-results.ts";
import { type ApiOptions, apiRoutes } from "./api.ts";
import { artRouter } from "./art.ts";
import { type DeviceOptions, deviceRoutes } from "./devices.ts";
import { errorHandler } from "./error-handler.ts";
import { type Checks, healthRoutes } from "./health.ts";
import { inspectRoutes } from "./inspect.ts";
import { type LeaderboardRouteOptions, leaderboardRoutes } from "./leaderboards.ts";
import { cors } from "./origins.ts";
import { type OwnDataOptions, ownDataRoutes } from "./own-data.ts";
import { type PushRouteOptions, pushRoutes } from "./push.ts";
import { refuseAsNotFound } from "./refusal-pages.ts";
import { signInRoutes } from "./sign-in.ts";

interface AppOptions
  extends ApiOptions,
    AdminOptions,
    ResultRouteOptions,
    DeviceOptions,
    LeaderboardRouteOptions,
    OwnDataOptions,
    PushRouteOptions {
  readonly servedGames: ReadonlyMap<string, ServedGame>;
  readonly dev: boolean;
  readonly checks: Checks;
  readonly overload: OverloadMonitor;
  readonly onRefusal: ((code: string) => void) | undefined;
}

const PACKAGE = dirname(createRequire(import.meta.url).resolve("takeback/package.json"));

/** Every HTTP route. None of Colyseus's own is mounted, so its open matchmaking cannot be reached. */
export function createApp(options: AppOptions): Express {
  const app = express();
  app.use(
    // Nothing here may assume HTTPS: a phone on the local network has plain HTTP.
    helmet({
      contentSecurityPolicy: { directives: { upgradeInsecureRequests: null } },
      crossOriginOpenerPolicy: false,
      originAgentCluster: false,
      strictTransportSecurity: false,
    }),
  );
  app.use(healthRoutes(options.checks, options.overload));
  app.use(
    "/api",
    apiRoutes(options),
    deviceRoutes(options),
    leaderboardRoutes(options),
    ownDataRoutes(options),
    signInRoutes(options),
    pushRoutes(options),
    inspectRoutes(options),
  );
  app.use(adminRoutes(options), adminResultRoutes(options));
  // Art is public, and a browser names no origin when it fetches an <img>.
  app.use("/art", helmet.crossOriginResourcePolicy({ policy: "cross-origin" }), cors(options.allows));
  app.use(artRouter(options.servedGames));
  app.use(express.static(resolve(PACKAGE, "dist", "web")));
  app.use(refuseAsNotFound);
  app.use(errorHandler(options.log, options.onRefusal));
  return app;
}
