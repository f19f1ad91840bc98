import type { RequestListener } from "node:http";
import { type RequestHandler, Router } from "express";
import { z } from "zod";
import { RefusedError } from "../../../shared/protocol/reply.ts";
import type { OwnerRouter } from "../lobby/owner-router.ts";
import { isSecret } from "../lobby/tickets.ts";
import type { ReplayReader } from "../replay/replay-reader.ts";
import { NO_ADDRESS } from "../scheduling/cpu-account.ts";
import { fromStore, refused, UNKNOWN_MATCH } from "../session/refusals.ts";
import type { MatchSummary } from "../store/journal.ts";
import type { AddressLimits } from "./address-limits.ts";
import { pageLimit, queryOf } from "./answers.ts";
import { type ModerationOptions, moderationRoutes } from "./moderation.ts";
import { sendParts } from "./send-parts.ts";

export interface AdminOptions extends ModerationOptions {
  readonly adminToken: string | undefined;
  readonly router: OwnerRouter;
  readonly replays: ReplayReader;
  readonly limits: AddressLimits;
  readonly metrics: RequestListener | undefined;
}

const querySchema = z.strictObject({
  stage: z.enum(["lobby", "playing", "over"]).optional(),
  game: z
    .string()
    .regex(/^\P{Cc}{1,100}$/u, "Expected a game's name")
    .optional(),
  invite: z.string().refine(isSecret, "Expected an invite").optional(),
  player: z.string().trim().min(1, "Expected a player's name").optional(),
  setAside: z.stringbool({ truthy: ["true"], falsy: ["false"] }).optional(),
  after: z.string().refine(isSecret, "Expected a match's id").optional(),
  limit: pageLimit,
});

/** The operator's routes. Without a token there are none. */
export function adminRoutes(options: AdminOptions): Router {
  const { adminToken, journal, router, replays, limits, log, metrics } = options;
  if (!adminToken || !metrics) return Router();
  const admit: RequestHandler = async (request, response, next) => {
    response.set("Cache-Control", "no-store");
    if (await limits.hasToken(request, adminToken)) return next();
    response.set("WWW-Authenticate", "Bearer");
    throw new RefusedError("wrong-token", "This takes the header Authorization: Bearer ADMIN_TOKEN.");
  };
  const summaryOf = async (id: string): Promise<MatchSummary> => {
    const [summary] = isSecret(id) ? await fromStore(journal.listMatches({ id, limit: 1 }), log) : [];
    if (!summary) throw refused(UNKNOWN_MATCH);
    return summary;
  };
  return Router()
    .use(["/admin", "/metrics"], admit)
    .get("/metrics", metrics)
    .use("/admin", moderationRoutes(options))
    .get("/admin/matches", async (request, response) => {
      const filter = queryOf(request, querySchema);
      const matches = await fromStore(journal.listMatches(filter), log);
      response.json({ matches, next: matches[filter.limit - 1]?.id ?? null });
    })
    .get("/admin/matches/:id", async ({ params }, response) => {
      const summary = await summaryOf(params.id);
      const report = summary.setAside ? {} : await router.callOwner("report", { id: summary.id });
      response.json({ ...summary, ...report });
    })
    .get("/admin/matches/:id/export", async ({ params }, response) => {
      const { id, setAside } = await summaryOf(params.id);
      if (!setAside) await router.callOwner("prepareExport", { id });
      await replays.export(id, NO_ADDRESS, (parts) => sendParts(response.attachment(`${id}.replay`), parts));
    })
    .post("/admin/matches/:id/restore", async ({ params }, response) => {
      const { id, setAside } = await summaryOf(params.id);
      await fromStore(journal.clearStalls(id), log);
      if (setAside) log.info({ match: id }, "Match restored");
      response.json({ ok: true });
    })
    .post("/admin/matches/:id/end", async ({ params }, response) => {
      await router.callOwner("end", { id: (await summaryOf(params.id)).id });
      response.json({ ok: true });
    });
}
