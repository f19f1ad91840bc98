/** How each match ended. A result is written with the match's end, and outlives the match. */
import type { Kysely } from "kysely";
import type { Picks } from "../../../shared/protocol/choice.ts";
import type { Outcome } from "../../../shared/protocol/frame.ts";
import type { Write } from "./journal.ts";
import { insertInto, type Step } from "./statement.ts";
import type { Tables } from "./tables.ts";

export interface SeatResult {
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

export interface MatchResult {
  readonly level: string;
  /** Of a daily level. */
  readonly day: string | null;
  readonly policy: string;
  /** Those for the whole match. */
  readonly picks: Picks;
  readonly turns: number;
  readonly outcome: Omit<Outcome, "summary">;
  /** By their numbers. */
  readonly seats: readonly SeatResult[];
}

export interface StoredResult extends MatchResult {
  readonly matchId: string;
  readonly game: string;
  readonly endedAt: number;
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

export function resultSteps(writes: readonly Pick<Write, "record" | "result">[], now: number): Step[] {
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
  return [addResults(results), addSeats(seats)];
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

/** In the order of the ids, without those that have no result. */
async function readResults(db: Kysely<Tables>, ids: readonly string[]): Promise<StoredResult[]> {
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
    .map(({ match_id, game, ended_at, data }) => ({
      ...JSON.parse(data),
      matchId: match_id,
      game,
      endedAt: ended_at,
      seats: seats
        .filter((seat) => seat.match_id === match_id)
        .map(({ profile, name, data }) => ({ ...JSON.parse(data), profile, name })),
    }));
}
