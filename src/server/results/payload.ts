/** What a destination is told of a match. Each property is named here, so that nothing else of the store's gets out. */
import type { Picks } from "../../../shared/protocol/choice.ts";
import { type Verdict, verdictFor } from "../../../shared/protocol/outcome.ts";
import type { Journal } from "../store/journal.ts";

export interface SeatResult {
  readonly seat: number;
  readonly side: string;
  /** Null once its player has been erased. */
  readonly name: string | null;
  /** Its side's. "none" if the match was stopped, or if opposing sides played and none won or drew. */
  readonly result: Verdict;
  /** Also by a forfeit. Its side may have won all the same. */
  readonly resigned: boolean;
  /** By the game's `leaderboard`, if it has one. */
  readonly score: number | null;
  /** Whether this was the player's try of a daily level that counts. */
  readonly isFirstTry: boolean;
  readonly picks: Picks;
  readonly statistics: Readonly<Record<string, number>>;
  readonly achievements: readonly string[];
  readonly isBot: boolean;
  /** The id of the player's profile, as the admin API has it. Null for a bot, without a profile, and once erased. */
  readonly player: string | null;
  /** Your own id of the player's account: the subject that they signed in as. Null for a guest. */
  readonly account: string | null;
}

export interface MatchResult {
  /** The same at every try and for every destination. Ignore one that you have seen. */
  readonly id: string;
  readonly matchId: string;
  readonly game: string;
  readonly level: string;
  /** Of a daily level: the UTC date that it was made for. */
  readonly day: string | null;
  /** The name of the turn policy. */
  readonly policy: string;
  /** The lobby's choices for the whole match. */
  readonly picks: Picks;
  /** In ISO 8601. */
  readonly endedAt: string;
  readonly turns: number;
  readonly outcome: {
    readonly winners: readonly string[];
    readonly drawn: readonly string[];
    readonly text: string;
    /** It was ended from outside its rules, as by an operator. */
    readonly stopped: boolean;
  };
  readonly seats: readonly SeatResult[];
}

/** The body of a webhook. */
export interface ResultEvent {
  readonly type: "match.ended";
  /** The result's `endedAt`. */
  readonly timestamp: string;
  readonly data: MatchResult;
}

/** It is read for each try, so it has the players as they are now: joined, signed in, renamed or erased. */
export async function readResult(journal: Journal, matchId: string): Promise<MatchResult | undefined> {
  const stored = await journal.results.read(matchId);
  if (!stored) return undefined;
  const { game, level, day, policy, picks, endedAt, turns, outcome } = stored;
  const sides = [...new Set(stored.seats.map(({ side }) => side))];
  const seats: SeatResult[] = [];
  for (const [seat, each] of stored.seats.entries()) {
    const { side, name, resigned, score, isFirstTry, picks, statistics, achievements, isBot } = each;
    const result = verdictFor(outcome, side, sides);
    const played = { result, resigned, score, isFirstTry, picks, statistics, achievements };
    seats.push({ seat, side, name, ...played, isBot, ...(await idsOf(journal, each.profile)) });
  }
  const { winners, drawn = [], text, stopped = false } = outcome;
  return {
    id: `result_${matchId}`,
    matchId,
    game,
    level,
    day,
    policy,
    picks,
    endedAt: new Date(endedAt).toISOString(),
    turns,
    outcome: { winners, drawn, text, stopped },
    seats,
  };
}

async function idsOf(
  journal: Journal,
  member: string | null,
): Promise<Pick<SeatResult, "player" | "account">> {
  if (member === null) return { player: null, account: null };
  const player = await journal.profiles.profileOf(member);
  return { player, account: (await journal.accounts.ofProfile(player))?.subject ?? null };
}
