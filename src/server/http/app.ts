import { createRequire } from "node:module";
import { dirname, resolve } from "node:path";
import express, { type ErrorRequestHandler, type Express, type RequestHandler, Router } from "express";
import helmet from "helmet";
import type { Logger } from "pino";
import type { z } from "zod";
import type { Catalogue } from "../../../shared/protocol/game-info.ts";
import { LIMITS } from "../../../shared/protocol/limits.ts";
import { RefusedError, refuse } from "../../../shared/protocol/reply.ts";
import {
  claimSchema,
  createSchema,
  joinSchema,
  profileSchema,
  quickSchema,
  resumeSchema,
  ticketSchema,
  watchSchema,
} from "../../../shared/protocol/requests.ts";
import type { Lobby } from "../rooms/lobby.ts";
import type { Offer } from "../rooms/offer.ts";
import { parse } from "../rooms/parse.ts";
import { artRouter } from "./art.ts";
import { type Door, TooOftenError } from "./door.ts";
import { cors, type OriginRule } from "./origins.ts";
import { matchesSecret } from "./secrets.ts";

interface AppOptions {
  readonly lobby: Lobby;
  readonly offers: ReadonlyMap<string, Offer>;
  readonly catalogue: Catalogue;
  readonly adminToken: string | undefined;
  readonly password: string | undefined;
  readonly allows: OriginRule;
  readonly door: Door;
  readonly log: Logger;
}

const PACKAGE = dirname(createRequire(import.meta.url).resolve("takeback/package.json"));

const STATUS: Readonly<Record<string, number>> = {
  "unknown-invite": 404,
  "unknown-ticket": 404,
  "unknown-code": 404,
  "no-spectators": 403,
  "wrong-password": 403,
  "not-inspectable": 403,
  "dev-only": 403,
  "other-version": 409,
  "inspector-busy": 503,
  "not-over": 409,
  "side-full": 409,
  full: 409,
  started: 409,
  replaced: 409,
  stopped: 410,
  "too-many-sockets": 429,
  unavailable: 503,
  "server-full": 503,
};

const WRONG_GUESSES: ReadonlySet<string> = new Set(["unknown-invite", "unknown-code"]);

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
  app.get("/healthz", (_, response) => void response.json({ ok: true }));
  app.use("/api", api(options));
  app.use(artRouter(options.offers));
  app.use(express.static(resolve(PACKAGE, "dist", "web")));
  app.use(
    (_, response) => void response.status(404).json(refuse("not-found", "There is nothing at this address.")),
  );
  app.use(refusing(options.log));
  return app;
}

function api({ lobby, catalogue, allows, door, password }: AppOptions): Router {
  const counting: RequestHandler = (request, _, next) =>
    door.calls.spend(door.addressOf(request)).then(() => next());
  const answering =
    <T>(schema: z.ZodType<T>, answer: (request: T, address: string) => Promise<object>): RequestHandler =>
    async (request, response) => {
      const parsed = parse(schema, request.body);
      if (!parsed.ok) throw new RefusedError(parsed.code, parsed.message);
      response.set("Cache-Control", "no-store").json(await answer(parsed.value, door.addressOf(request)));
    };
  // A browser is not told why a socket was refused, so it hears the reason here, before it takes a seat.
  const admitting: typeof answering = (schema, admit) =>
    answering(schema, (request, address) => {
      const refusal = door.socketRefusal(address);
      if (refusal) throw new RefusedError(refusal.code, refusal.message);
      return admit(request, address);
    });

  const mayCreate = async (given: string | undefined, address: string): Promise<void> => {
    if (password) await door.wrongInvites.check(address);
    if (password && !matchesSecret(given, password)) {
      await door.wrongInvites.spend(address);
      throw new RefusedError("wrong-password", "Creating a match on this server takes its password.");
    }
    await door.matches.spend(address);
  };
  const create = admitting(createSchema, async (request, address) => {
    await mayCreate(request.password, address);
    return lobby.create(request);
  });
  // For the routes that take a secret short enough to be worth guessing.
  const guarded: typeof answering = (schema, admit) =>
    admitting(schema, async (request, address) => {
      await door.wrongInvites.check(address);
      return admit(request, address).catch(async (error: unknown) => {
        if (error instanceof RefusedError && WRONG_GUESSES.has(error.code))
          await door.wrongInvites.spend(address);
        throw error;
      });
    });
  const join = guarded(joinSchema, (request) => lobby.join(request));
  const watch = guarded(watchSchema, (request) => lobby.watch(request));
  const claim = guarded(claimSchema, ({ code }) => lobby.claim(code));
  const quick = admitting(quickSchema, (request, address) =>
    lobby.quick(request, () => mayCreate(request.password, address)),
  );
  const handOver = answering(ticketSchema, ({ ticket }) => lobby.handOver(ticket));
  const exportMatch = answering(ticketSchema, ({ ticket }) => lobby.export(ticket));
  const resume = admitting(resumeSchema, (request) => lobby.resume(request));
  const profile = answering(profileSchema, (request) => lobby.profile(request.profile));

  return Router()
    .use(cors(allows), counting, express.json({ limit: LIMITS.bodyBytes }))
    .get("/games", (_, response) => void response.json(catalogue))
    .post("/matches", create)
    .get(
      "/matches",
      (_, response) => void response.set("Cache-Control", "no-store").json({ matches: lobby.list() }),
    )
    .post("/quick", quick)
    .post("/join", join)
    .post("/watch", watch)
    .post("/handover", handOver)
    .post("/claim", claim)
    .post("/export", exportMatch)
    .post("/resume", resume)
    .post("/profile", profile);
}

function refusing(log: Logger): ErrorRequestHandler {
  return (err: unknown, _request, response, _next) => {
    const status = err instanceof Error && "status" in err ? Number(err.status) : 500;
    if (err instanceof TooOftenError) {
      response.status(429).set("Retry-After", `${err.retryAfterSeconds}`).json(refuse(err.code, err.message));
    } else if (err instanceof RefusedError) {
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
