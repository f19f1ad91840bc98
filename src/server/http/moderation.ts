import express, { type RequestHandler, Router } from "express";
import type { Logger } from "pino";
import { z } from "zod";
import { LIMITS } from "../../../shared/protocol/limits.ts";
import { type FoundPlayers, renameSchema, sanctionSchema } from "../../../shared/protocol/moderation.ts";
import { ok, RefusedError } from "../../../shared/protocol/reply.ts";
import { plainText } from "../../../shared/protocol/requests.ts";
import { isSecret } from "../lobby/tickets.ts";
import type { Moderator } from "../moderation/moderator.ts";
import { fromStore, refused, UNKNOWN_MATCH } from "../session/refusals.ts";
import type { Journal } from "../store/journal.ts";
import { bodyOf, pageLimit, queryOf } from "./answers.ts";

export interface ModerationOptions {
  readonly moderator: Moderator;
  readonly journal: Journal;
  readonly log: Logger;
}

const HOUR_MS = 60 * 60 * 1000;

const reportsSchema = z.strictObject({
  status: z.enum(["open", "closed"]).default("open"),
  after: z
    .string()
    .regex(/^\d{1,15}\.[\w-]+$/, "Expected the former page's next")
    .optional(),
  limit: pageLimit,
});
const sanctionsSchema = z.strictObject({
  after: z.string().refine(isSecret, "Expected a player's id").optional(),
  limit: pageLimit,
});
const playersSchema = z.strictObject({ find: plainText("A name or a subject", 1000), limit: pageLimit });
const kickSchema = z.strictObject({ player: z.string().max(100) });

/** The operator's routes for reports and players. They are mounted at /admin, behind its token. */
export function moderationRoutes({ moderator, journal, log }: ModerationOptions): Router {
  const { reports } = journal.moderation;
  const doing =
    (work: (id: string, request: express.Request) => Promise<void>): RequestHandler<{ id: string }> =>
    async (request, response) => {
      request.body ??= {};
      await work(request.params.id, request);
      response.json(ok);
    };
  // Whatever the body is said to be: `curl -d` calls it a form, and a ban whose hours went unread would never end.
  const router = Router().use(express.json({ limit: LIMITS.bodyBytes, type: () => true }));
  for (const kind of ["mute", "ban"] as const) {
    router.post(
      `/players/:id/${kind}`,
      doing((player, request) => {
        const { hours, reason = null } = bodyOf(request, sanctionSchema);
        const until = hours === undefined ? null : Math.ceil(Date.now() + hours * HOUR_MS);
        return moderator.impose(player, { kind, until, reason, name: null });
      }),
    );
  }
  for (const kind of ["mute", "ban", "rename"] as const)
    router.delete(
      `/players/:id/${kind}`,
      doing((player) => moderator.lift(player, kind)),
    );
  const rename = doing((player, request) =>
    moderator.impose(player, { kind: "rename", until: null, reason: null, ...bodyOf(request, renameSchema) }),
  );
  const erase = doing((player) => moderator.erase(player));
  const kick = doing((id, request) => moderator.kick(matchId(id), bodyOf(request, kickSchema).player));
  const close = doing(async (id) => {
    if (!isSecret(id) || !(await fromStore(reports.close(id), log)))
      throw new RefusedError("unknown-report", "No report has that id.");
  });
  return router
    .get("/reports", async (request, response) => {
      response.json(await fromStore(reports.list(queryOf(request, reportsSchema)), log));
    })
    .get("/sanctions", async (request, response) => {
      const { after = "", limit } = queryOf(request, sanctionsSchema);
      const sanctions = await fromStore(journal.moderation.allSanctions(after, limit), log);
      const players = [...new Set(sanctions.map(({ player }) => player))];
      response.json({ sanctions, next: players[limit - 1] ?? null });
    })
    .post("/reports/:id/close", close)
    .get("/matches/:id/chat", async ({ params }, response) => {
      response.json({ lines: await moderator.chat(matchId(params.id)) });
    })
    .post("/matches/:id/kick", kick)
    .get("/players", async (request, response) => {
      const { find, limit } = queryOf(request, playersSchema);
      const found = await fromStore(journal.playerSearch.find(find, limit + 1), log);
      response.json({ players: found.slice(0, limit), hasMore: found.length > limit } satisfies FoundPlayers);
    })
    .get(
      "/players/:id",
      async ({ params }, response) => void response.json(await moderator.player(params.id)),
    )
    .post("/players/:id/rename", rename)
    .post("/players/:id/erase", erase);
}

function matchId(text: string): string {
  if (!isSecret(text)) throw refused(UNKNOWN_MATCH);
  return text;
}
