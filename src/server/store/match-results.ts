/** How each match ended. A result is written with the match's end, and outlives the match. */
import type { Kysely } from "kysely";
import type { Picks } from "../../../shared/protocol/choice.ts";
import type { Outcome } from "../../../shared/protocol/frame.ts";
import type { LeaderboardInfo } from "../../../shared/protocol/game-info.ts";
import type { RatingChange } from "../../../shared/protocol/leaderboards.ts";
import { insertInto, type Step } from "./statement.ts";
import type { Tables } from "./tables.ts";

export interface FinalSeat {
  readonly side: string;
  /** Null once its player has been erased. */
  readonly name: string | null;
  /** As the player joined: it may have been joined into another since. Null for a bot, with no profile, or once erased. */
  readonly profile: string | null;
  readonly isBot: boolean;
  /** Also by a forfeit. */
  readonly resigned: boolean;
  /** By the game's `leaderboard`. */
  readonly score: number | null;
  /** Whether it was the try of a daily level that counts. */
  readonly isFirstTry: boolean;
  readonly picks: Picks;
  readonly statistics: Readonly<Record<string, number>>;
  readonly achievements: readonly string[];
}

export interface FinalState {
  readonly level: string;
  /** Of a daily level. */
  readonly day: string | null;
  readonly policy: string;
  /** Those for the whole match. */
  readonly picks: Picks;
  readonly turns: number;
  readonly outcome: Omit<Outcome, "summary">;
  /** As the game declared it then, so that a node can count the scores without the game. */
  readonly leaderboard?: LeaderboardInfo | undefined;
  /** By their numbers. */
  readonly seats: readonly FinalSeat[];
}

export interface StoredResult extends FinalState {
  readonly matchId: string;
  readonly game: string;
  readonly endedAt: number;
  /** `rating` is null until the result has been counted, and stays so for a seat that is not rated. */
  readonly seats: readonly (FinalSeat & { readonly rating: RatingChange | null })[];
}

/** A loss in the ratings, for the host who kicked an opponent. */
export interface Concession {
  readonly profile: string;
  readonly name: string;
}

/** As much of a `Write` as matters here. */
interface ResultWrite {
  readonly record: { readonly id: string; readonly game: string };
  readonly result?: FinalState | undefined;
  readonly concession?: Concession | undefined;
}

const addResults = insertInto("match_results", {
  match_id: "text",
  game: "text",
  ended_at: "double precision",
  data: "text",
});

const addSeats = insertInto("match_result_seats", {
  match_id: "text",
  seat: "integer",
  profile: "text",
  name: "text",
  ended_at: "double precision",
  data: "text",
});

const addConcessions = insertInto("rating_concessions", {
  game: "text",
  profile: "text",
  name: "text",
  made_at: "double precision",
});

export function resultSteps(writes: readonly ResultWrite[], now: number): Step[] {
  const ended = writes.flatMap(({ record, result }) => (result ? { record, result } : []));
  const results = ended.map(({ record, result: { seats: _, ...data } }) => ({
    match_id: record.id,
    game: record.game,
    ended_at: now,
    data: JSON.stringify(data),
  }));
  const seats = ended.flatMap(({ record, result }) =>
    result.seats.map(({ profile, name, ...data }, seat) => ({
      match_id: record.id,
      seat,
      profile,
      name,
      ended_at: now,
      data: JSON.stringify(data),
    })),
  );
  const concessions = writes.flatMap(({ record: { game }, concession }) =>
    concession ? { ...concession, game, made_at: now } : [],
  );
  return [addResults(results), addSeats(seats), addConcessions(concessions)];
}

export class MatchResults {
  readonly #db: Kysely<Tables>;

  constructor(db: Kysely<Tables>) {
    this.#db = db;
  }

  /** Undefined if the match has not ended, or ended under a release that stored no results. */
  async read(matchId: string): Promise<StoredResult | undefined> {
    return (await readResults(this.#db, [matchId]))[0];
  }
}

/** In the order of the ids, without those that have no result, or one that is damaged. */
export async function readResults(db: Kysely<Tables>, ids: readonly string[]): Promise<StoredResult[]> {
  if (ids.length === 0) return [];
  const results = await db.selectFrom("match_results").selectAll().where("match_id", "in", ids).execute();
  const seats = await db
    .selectFrom("match_result_seats")
    .selectAll()
    .where("match_id", "in", ids)
    .orderBy("seat")
    .execute();
  return results
    .sort((a, b) => ids.indexOf(a.match_id) - ids.indexOf(b.match_id))
    .flatMap((result) => {
      const own = seats.filter(({ match_id }) => match_id === result.match_id);
      return decoded(result, own) ?? [];
    });
}

function decoded(
  { match_id: matchId, game, ended_at: endedAt, data }: Omit<Tables["match_results"], "counted">,
  rows: readonly Tables["match_result_seats"][],
): StoredResult | undefined {
  try {
    const seats = rows.map(({ profile, name, data, rating }) => ({
      ...JSON.parse(data),
      profile,
      name,
      rating: JSON.parse(rating ?? "null"),
    }));
    return { ...JSON.parse(data), matchId, game, endedAt, seats };
  } catch {
    return undefined;
  }
}
