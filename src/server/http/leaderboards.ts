import { Router } from "express";
import { historySchema, leaderboardSchema, resultSchema } from "../../../shared/protocol/leaderboards.ts";
import { rowReportSchema } from "../../../shared/protocol/moderation.ts";
import { ok } from "../../../shared/protocol/reply.ts";
import type { Leaderboards } from "../standings/leaderboards.ts";
import { type AnswerOptions, answeringWith } from "./answers.ts";

export interface LeaderboardRouteOptions extends AnswerOptions {
  readonly leaderboards: Leaderboards;
}

/** They are mounted after `apiRoutes`, which counts the call and reads its body. */
export function leaderboardRoutes(options: LeaderboardRouteOptions): Router {
  const { leaderboards, limits } = options;
  const answering = answeringWith(options);
  const leaderboard = answering(leaderboardSchema, (request) => leaderboards.leaderboard(request));
  const history = answering(historySchema, (request) => leaderboards.history(request));
  const result = answering(resultSchema, async (request) => ({ result: await leaderboards.result(request) }));
  const report = answering(rowReportSchema, async (request, address) => {
    await limits.rowReports.spend(address);
    await leaderboards.report(request);
    return ok;
  });
  return Router()
    .post("/leaderboard", leaderboard)
    .post("/leaderboard/report", report)
    .post("/history", history)
    .post("/result", result);
}
