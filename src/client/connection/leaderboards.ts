import type {
  History,
  HistoryRequest,
  Leaderboard,
  LeaderboardRequest,
  OwnResult,
} from "../../../shared/protocol/leaderboards.ts";
import { call, type Endpoint } from "./api.ts";

/** Ratings, scores and past matches. Each answer takes in every match that had ended when it was asked for. */
export interface LeaderboardCalls {
  /** The best 20 of a board, or `limit`. With a profile's key, also that player's own row and rank. */
  leaderboard(request: LeaderboardRequest): Promise<Leaderboard>;
  /** A page of a profile's finished matches, the latest first. */
  history(profile?: string, page?: Omit<HistoryRequest, "profile">): Promise<History>;
  /** One of them, with the player's present rank on each board that it counted for. Null if it is not one. */
  result(matchId: string, profile?: string): Promise<OwnResult | null>;
}

export function leaderboardCalls(server: Endpoint): LeaderboardCalls {
  return {
    leaderboard: (request) => call(server, "leaderboard", request),
    history: (profile, page) => call(server, "history", { ...page, profile }),
    result: async (matchId, profile) =>
      (await call<{ result: OwnResult | null }>(server, "result", { matchId, profile })).result,
  };
}
