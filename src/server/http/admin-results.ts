import { Router } from "express";
import type { Logger } from "pino";
import { z } from "zod";
import { refuse } from "../../../shared/protocol/reply.ts";
import { isSecret } from "../lobby/tickets.ts";
import { type MatchResult, readResult } from "../results/payload.ts";
import type { ResultSender } from "../results/sender.ts";
import { fromStore, refused } from "../session/refusals.ts";
import type { Journal } from "../store/journal.ts";
import { DESTINATIONS, type DestinationName, type Filter } from "../store/result-outbox.ts";
import { pageLimit, queryOf } from "./answers.ts";

export interface ResultRouteOptions {
  readonly adminToken: string | undefined;
  readonly journal: Journal;
  /** Undefined if this server has no destination. */
  readonly resultSender: ResultSender | undefined;
  readonly log: Logger;
}

const UNKNOWN_RESULT = refuse("unknown-match", "No match with that id has a stored result.");

const filterSchema = z.strictObject({ destination: z.enum(DESTINATIONS).optional() });
/** The status must be named, so that clearing what has failed cannot lose what is still being tried. */
const discardSchema = filterSchema.extend({ status: z.enum(["waiting", "failed"]) });
const listSchema = filterSchema.extend({
  status: z.enum(["waiting", "sending", "failed"]).optional(),
  after: z
    .string()
    .regex(/^[\w-]+\.\w+$/, "Expected the former page's next")
    .transform((cursor) => {
      const [matchId = "", destination = ""] = cursor.split(".");
      return { matchId, destination };
    })
    .optional(),
  limit: pageLimit,
});

/** The results that have not been delivered. It goes after `adminRoutes`, which asks for the token under /admin. */
export function adminResultRoutes({ adminToken, journal, resultSender, log }: ResultRouteOptions): Router {
  if (!adminToken) return Router();
  const outbox = journal.resultOutbox;
  const resultOf = async (id: string): Promise<MatchResult> => {
    const result = isSecret(id) && (await fromStore(readResult(journal, id), log));
    if (!result) throw refused(UNKNOWN_RESULT);
    return result;
  };
  const resend = async (destination: DestinationName | undefined, matchId?: string): Promise<number> => {
    const names = resultSender?.destinations.filter((name) => name === (destination ?? name)) ?? [];
    if (!resultSender || names.length === 0)
      throw refused(
        refuse("no-destination", `This server has no ${destination ?? "hook or webhook"} to send to.`),
      );
    const count = await fromStore(resultSender.resend(names, matchId), log);
    log.info({ match: matchId, destination, count }, "Results queued again");
    return count;
  };
  const discard = async (filter: Filter): Promise<number> => {
    const count = await fromStore(outbox.discard(filter), log);
    log.info({ match: filter.matchId, destination: filter.destination, count }, "Results discarded");
    return count;
  };
  return Router()
    .get("/admin/results", async (request, response) => {
      const filter = queryOf(request, listSchema);
      const results = await fromStore(outbox.list(filter), log);
      const last = results[filter.limit - 1];
      response.json({ results, next: last ? `${last.matchId}.${last.destination}` : null });
    })
    .post("/admin/results/retry", async (request, response) => {
      response.json({ ok: true, count: await resend(queryOf(request, filterSchema).destination) });
    })
    .post("/admin/results/discard", async (request, response) => {
      response.json({ ok: true, count: await discard(queryOf(request, discardSchema)) });
    })
    .get("/admin/results/:id", async (request, response) => {
      const result = await resultOf(request.params.id);
      const rows = outbox.list({ matchId: result.matchId, limit: DESTINATIONS.length });
      response.json({ result, undelivered: await fromStore(rows, log) });
    })
    .post("/admin/results/:id/retry", async (request, response) => {
      const { destination } = queryOf(request, filterSchema);
      response.json({
        ok: true,
        count: await resend(destination, (await resultOf(request.params.id)).matchId),
      });
    })
    .post("/admin/results/:id/discard", async (request, response) => {
      const { destination } = queryOf(request, filterSchema);
      if (!isSecret(request.params.id)) throw refused(UNKNOWN_RESULT);
      response.json({ ok: true, count: await discard({ destination, matchId: request.params.id }) });
    });
}
