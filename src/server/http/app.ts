import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import express, { type ErrorRequestHandler, type Express, type RequestHandler } from "express";
import helmet from "helmet";
import type { Logger } from "pino";
import type { z } from "zod";
import type { Catalogue } from "../../../shared/protocol/game-info.ts";
import { LIMITS } from "../../../shared/protocol/limits.ts";
import { RefusedError, refuse } from "../../../shared/protocol/reply.ts";
import { type Admission, createSchema, joinSchema, resumeSchema } from "../../../shared/protocol/requests.ts";
import type { Lobby } from "../rooms/lobby.ts";
import { parse } from "../rooms/parse.ts";
import { cors, type OriginRule } from "./origins.ts";

interface AppOptions {
  readonly lobby: Lobby;
  readonly catalogue: Catalogue;
  readonly allows: OriginRule;
  readonly log: Logger;
}

const PACKAGE = dirname(createRequire(import.meta.url).resolve("takeback/package.json"));

const STATUS: Readonly<Record<string, number>> = {
  "unknown-invite": 404,
  "unknown-ticket": 404,
  full: 409,
  started: 409,
  stopped: 410,
  unavailable: 503,
};

/** Every HTTP route. None of Colyseus's own is mounted, so its open matchmaking cannot be reached. */
export function createApp({ lobby, catalogue, allows, log }: AppOptions): Express {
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
  app.get("/healthz", (_, response) => void response.json({ ok: true }));
  app.use("/api", cors(allows), express.json({ limit: LIMITS.bodyBytes }));
  app.get("/api/games", (_, response) => void response.json(catalogue));
  app.post(
    "/api/matches",
    admitting(createSchema, (request) => lobby.create(request)),
  );
  app.post(
    "/api/join",
    admitting(joinSchema, ({ invite, name }) => lobby.join(invite, name)),
  );
  app.post(
    "/api/resume",
    admitting(resumeSchema, ({ ticket }) => lobby.resume(ticket)),
  );
  app.use(express.static(join(PACKAGE, "dist", "web")));
  app.use(
    (_, response) => void response.status(404).json(refuse("not-found", "There is nothing at this address.")),
  );
  app.use(refusing(log));
  return app;
}

function admitting<T>(schema: z.ZodType<T>, admit: (request: T) => Promise<Admission>): RequestHandler {
  return async ({ body }, response) => {
    const request = parse(schema, body);
    if (!request.ok) throw new RefusedError(request.code, request.message);
    response.set("Cache-Control", "no-store").json(await admit(request.value));
  };
}

function refusing(log: Logger): ErrorRequestHandler {
  return (err: unknown, _request, response, _next) => {
    const status = err instanceof Error && "status" in err ? Number(err.status) : 500;
    if (err instanceof RefusedError) {
      response.status(STATUS[err.code] ?? 400).json(refuse(err.code, err.message));
    } else if (status === 413) {
      response
        .status(413)
        .json(refuse("too-large", `A request's body has at most ${LIMITS.bodyBytes} bytes.`));
    } else if (status < 500) {
      response.status(status).json(refuse("invalid", "The request is malformed. A body must be JSON."));
    } else {
      log.error({ err }, "A request failed");
      response.status(500).json(refuse("fault", "The server met a fault."));
    }
  };
}
