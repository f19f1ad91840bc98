import type {
  History,
  HistoryRequest,
  Leaderboard,
  LeaderboardRequest,
  LeaderboardRow,
  OwnResult,
} from "../../../shared/protocol/leaderboards.ts";
import { call, type Endpoint } from "./api.ts";

/** Ratings, scores and past matches. Each answer takes in every match that had ended when it was asked for. */
export interface LeaderboardCalls {
  /** The best 20 of a board, or `limit`. With a profile's key, also that player's own row and rank. */
  leaderboard(request: LeaderboardRequest): Promise<Leaderboard>;
  /** Reports the name in a row of that answer to the operator. It is refused with `unknown-row` if the row has changed. */
  reportRow(
    board: Leaderboard,
    row: LeaderboardRow,
    options?: { readonly profile?: string | undefined; readonly reason?: string | undefined },
  ): Promise<void>;
  /** A page of a profile's finished matches, the latest first. */
  history(profile?: string, page?: Omit<HistoryRequest, "profile">): Promise<History>;
  /** One of them, with the player's present rank on each board that it counted for. Null if it is not one. */
  result(matchId: string, profile?: string): Promise<OwnResult | null>;
}

export function leaderboardCalls(server: Endpoint): LeaderboardCalls {
  return {
    leaderboard: (request) => call(server, "leaderboard", request),
    reportRow: async ({ game, by, level, picks, day }, { name, value }, options) => {
      const score = by === "score" && { level, picks, day: day ?? undefined };
      await call(server, "leaderboard/report", { ...options, game, by, ...score, row: { name, value } });
    },
    history: (profile, page) => call(server, "history", { ...page, profile }),
    result: async (matchId, profile) =>
      (await call<{ result: OwnResult | null }>(server, "result", { matchId, profile })).result,
  };
}
