/** Leaderboards, and a player's history of matches. docs/standings.md has the rules. */
import { z } from "zod";
import type { Picks } from "./choice.ts";
import { LIMITS } from "./limits.ts";
import type { Verdict } from "./outcome.ts";
import { key } from "./requests.ts";

const word = z.string().min(1).max(100);
const limit = z.int().min(1).max(LIMITS.pageRows).optional();

export const leaderboardSchema = z.strictObject({
  game: word,
  /** By default the game's own score, if it has one. */
  by: z.enum(["rating", "score"]).optional(),
  /** This and the next two are for a score. By default, the game's first level. */
  level: word.optional(),
  /** Values for the choices that the game's `leaderboard` names in `per`. One that is left out has its default. */
  picks: z.record(word, word).optional(),
  /** Of a daily level, in UTC. By default, today. */
  day: z.iso.date().optional(),
  /** With a profile's key, the answer has that player's own row. */
  profile: key.optional(),
  limit,
});

export const historySchema = z.strictObject({
  profile: key,
  /** The `next` of the page before. */
  after: z
    .string()
    .regex(/^\d{1,16}(\.\d{1,20})?:[\w-]{1,100}$/, "Expected the `next` of an earlier page")
    .optional(),
  limit,
});

export const resultSchema = z.strictObject({ matchId: word, profile: key });

export type LeaderboardRequest = z.infer<typeof leaderboardSchema>;
export type HistoryRequest = z.infer<typeof historySchema>;
export type ResultRequest = z.infer<typeof resultSchema>;

export interface LeaderboardRow {
  /** From 1. Equal values share a rank. */
  readonly rank: number;
  readonly name: string;
  /** The rating, or the best score. */
  readonly value: number;
  /** How many of the player's matches have counted for this board. */
  readonly matches: number;
  readonly isYou: boolean;
}

export interface Leaderboard {
  readonly game: string;
  readonly by: "rating" | "score";
  /** Null for ratings. */
  readonly level: string | null;
  readonly picks: Picks;
  /** Null unless the level is daily. */
  readonly day: string | null;
  /** How many it has in all. */
  readonly players: number;
  /** The best first. */
  readonly rows: readonly LeaderboardRow[];
  /** The asker's own, whether or not it is among `rows`. */
  readonly you: LeaderboardRow | null;
}

export interface RatingChange {
  readonly before: number;
  readonly after: number;
}

/** A finished match, as one of its players has it. */
export interface PastMatch {
  readonly matchId: string;
  readonly game: string;
  readonly level: string;
  /** Of a daily level. */
  readonly day: string | null;
  /** In milliseconds since 1970. */
  readonly endedAt: number;
  readonly side: string;
  readonly verdict: Verdict;
  readonly text: string;
  readonly others: readonly { readonly name: string; readonly side: string; readonly isBot: boolean }[];
  readonly score: number | null;
  /** Null if the match was not rated for this player. */
  readonly rating: RatingChange | null;
  /** Whether the server still has the match, so that it can be opened and replayed. */
  readonly isKept: boolean;
}

export interface History {
  /** The latest first. */
  readonly matches: readonly PastMatch[];
  /** Null on the last page. */
  readonly next: string | null;
}

/** Where a player stands now on a board. */
export interface Placing extends Pick<LeaderboardRow, "rank" | "value">, Pick<Leaderboard, "players"> {}

/** With the player's placing on each board that the match counted for. */
export interface OwnResult extends PastMatch {
  readonly placings: { readonly rating: Placing | null; readonly score: Placing | null };
}
