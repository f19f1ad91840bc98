import express, { type RequestHandler, Router } from "express";
import type { z } from "zod";
import type { Catalogue } from "../../../shared/protocol/game-info.ts";
import { LIMITS } from "../../../shared/protocol/limits.ts";
import { ok, RefusedError } from "../../../shared/protocol/reply.ts";
import {
  claimSchema,
  createSchema,
  hideSchema,
  joinSchema,
  mineSchema,
  openSchema,
  profileSchema,
  quickSchema,
  resumeSchema,
  ticketSchema,
  watchSchema,
} from "../../../shared/protocol/requests.ts";
import type { Careers } from "../lobby/careers.ts";
import type { Lobby } from "../lobby/lobby.ts";
import type { ProfileMatches } from "../lobby/profile-matches.ts";
import type { Thread } from "../scheduling/cpu-account.ts";
import { refused } from "../session/refusals.ts";
import type { AddressLimits } from "./address-limits.ts";
import { answeringWith, send } from "./answers.ts";
import { cors, type OriginRule } from "./origins.ts";
import { type ReplayRoutesOptions, replayRoutes } from "./replays.ts";
import { bearerOf, matchesSecret } from "./secrets.ts";

export interface ApiOptions extends ReplayRoutesOptions {
  readonly lobby: Lobby;
  readonly careers: Careers;
  readonly profileMatches: ProfileMatches;
  readonly catalogue: Catalogue;
  readonly password: string | undefined;
  readonly allows: OriginRule;
  readonly limits: AddressLimits;
  readonly thread: Thread;
}

/** The routes that players use. */
export function apiRoutes(options: ApiOptions): Router {
  const { lobby, careers, profileMatches, catalogue, allows, limits, password } = options;
  const counting: RequestHandler = async (request, _, next) => {
    // The inspector limits wrong tokens itself, and players' calls must not lock the right one out.
    const hasOwnLimit = request.path.startsWith("/inspect/") && bearerOf(request) !== undefined;
    if (!hasOwnLimit) await limits.calls.spend(limits.addressOf(request));
    next();
  };
  const answering = answeringWith(options);
  // A browser is not told why a socket was refused, so it hears the reason here, before it takes a seat.
  const admitting = <T>(
    schema: z.ZodType<T>,
    admit: (request: T, address: string, client: number) => Promise<object>,
  ): RequestHandler =>
    answeringWith(options, { takesSeat: true })(schema, (body, address, { query }) => {
      const refusal = limits.socketRefusal(address);
      if (refusal) throw refused(refusal);
      return admit(body, address, Number(query.client) || 1);
    });
  // For the routes that take a secret short enough to be worth guessing.
  const guarded: typeof admitting = (schema, admit) =>
    admitting(schema, (request, address, client) =>
      limits.guess(address, () => admit(request, address, client)),
    );

  const mayCreate = async (given: string | undefined, address: string): Promise<void> => {
    if (password) await limits.guess(address, async () => checkPassword(given, password));
    await limits.matches.spend(address);
  };
  const create = admitting(createSchema, (request, address, client) =>
    lobby.create(request, address, () => mayCreate(request.password, address), client),
  );
  const quick = admitting(quickSchema, (request, address, client) =>
    lobby.quick(request, address, () => mayCreate(request.password, address), client),
  );
  const join = guarded(joinSchema, (request, address, client) => lobby.join(request, address, client));
  const watch = guarded(watchSchema, (request, address, client) => lobby.watch(request, address, client));
  const claim = guarded(claimSchema, ({ code }, address, client) => lobby.claim(code, address, client));
  const resume = admitting(resumeSchema, (request, address, client) =>
    lobby.resume(request, address, client),
  );
  const mine = answering(mineSchema, (request) => profileMatches.list(request));
  const open = admitting(openSchema, async (request, address, client) =>
    lobby.resume({ ticket: await profileMatches.ticketFor(request) }, address, client),
  );
  const hide = answering(hideSchema, (request) => profileMatches.hide(request).then(() => ok));
  const leave = answering(ticketSchema, ({ ticket }, address) => lobby.leave(ticket, address).then(() => ok));
  const handOver = answering(ticketSchema, async ({ ticket }, address) => ({
    code: await lobby.handOver(ticket, address),
  }));
  const profile = answering(profileSchema, (request, address) => careers.profile(request.profile, address));

  return Router()
    .use(cors(allows), counting, express.json({ limit: LIMITS.bodyBytes }))
    .get("/games", (_, response) => void response.json(catalogue))
    .get("/matches", async (_, response) => send(options, response, { matches: await lobby.list() }))
    .post("/matches", create)
    .post("/quick", quick)
    .post("/join", join)
    .post("/watch", watch)
    .post("/leave", leave)
    .post("/handover", handOver)
    .post("/claim", claim)
    .use(replayRoutes(options))
    .post("/resume", resume)
    .post("/mine", mine)
    .post("/open", open)
    .post("/hide", hide)
    .post("/profile", profile);
}

/** It is compared as it would be typed: a phone adds a space, and an accent can be spelt in two ways. */
function checkPassword(given: string | undefined, password: string): void {
  const typed = (text = ""): string => text.trim().normalize();
  if (!matchesSecret(typed(given), typed(password)))
    throw new RefusedError("wrong-password", "Creating a match on this server takes its password.");
}
