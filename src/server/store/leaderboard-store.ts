import { type Kysely, sql } from "kysely";
import type { PastMatch, RatingChange } from "../../../shared/protocol/leaderboards.ts";
import { type BoardPage, readPage } from "./board-pages.ts";
import { addRow, type Board, type BoardRow, putRow, rowOf } from "./board-rows.ts";
import { readResults, type StoredResult } from "./match-results.ts";
import { type Cursor, readHistory, readPastMatches } from "./past-matches.ts";
import { profileOf } from "./profile-joins.ts";
import type { SqlProfileStore } from "./profile-store.ts";
import type { Tables } from "./tables.ts";

export type StoredConcession = Tables["rating_concessions"];

/** Leaderboards and histories. Each call rejects if the store fails. */
export class LeaderboardStore {
  readonly #db: Kysely<Tables>;
  readonly #profiles: SqlProfileStore;

  constructor(db: Kysely<Tables>, profiles: SqlProfileStore) {
    this.#db = db;
    this.#profiles = profiles;
  }

  /** Whether anything waits to be counted. It takes no lock. */
  async hasWaiting(): Promise<boolean> {
    const { rows } = await sql`
      select 1 where exists (select 1 from match_results where counted = 0) or exists (select 1 from rating_concessions)
    `.execute(this.#db);
    return rows.length > 0;
  }

  /** Runs the work in a transaction, while no node counts, joins profiles or erases one. If it throws, nothing is changed. */
  count<T>(work: (counting: Counting) => Promise<T>): Promise<T> {
    return this.#profiles.locked((db) => work(new Counting(db)));
  }

  /** `asker` is a profile's present id. */
  page(board: Board, limit: number, asker?: string): Promise<BoardPage> {
    return readPage(this.#db, board, limit, asker);
  }

  history(members: readonly string[], limit: number, after?: Cursor): Promise<PastMatch[]> {
    return readHistory(this.#db, members, limit, after);
  }

  async pastMatch(members: readonly string[], id: string): Promise<PastMatch | undefined> {
    return (await readPastMatches(this.#db, members, [id]))[0];
  }
}

/** One transaction of counting. What it takes waits no more once it commits, together with what was made of it. */
export class Counting {
  readonly #db: Kysely<Tables>;

  constructor(db: Kysely<Tables>) {
    this.#db = db;
  }

  /** The oldest first. One that cannot be read is among `ids` alone. */
  async takeResults(limit: number): Promise<{ ids: string[]; results: StoredResult[] }> {
    const waiting = await this.#db
      .selectFrom("match_results")
      .select("match_id")
      // Not a parameter, or the partial index would not apply.
      .where("counted", "=", sql.lit(0))
      .orderBy("ended_at")
      .orderBy("match_id")
      .limit(limit)
      .execute();
    const ids = waiting.map(({ match_id }) => match_id);
    if (ids.length > 0)
      await this.#db.updateTable("match_results").set({ counted: 1 }).where("match_id", "in", ids).execute();
    return { ids, results: await readResults(this.#db, ids) };
  }

  takeConcessions(): Promise<StoredConcession[]> {
    return this.#db.deleteFrom("rating_concessions").returningAll().execute();
  }

  profileOf(member: string): Promise<string> {
    return profileOf(this.#db, member);
  }

  row(board: string, profile: string): Promise<BoardRow | undefined> {
    return rowOf(this.#db, board, profile);
  }

  put(row: BoardRow, former: BoardRow | undefined): Promise<void> {
    return putRow(this.#db, row, former);
  }

  add(row: BoardRow): Promise<void> {
    return addRow(this.#db, row);
  }

  async noteRating(matchId: string, seat: number, change: RatingChange): Promise<void> {
    await this.#db
      .updateTable("match_result_seats")
      .set({ rating: JSON.stringify(change) })
      .where("match_id", "=", matchId)
      .where("seat", "=", seat)
      .execute();
  }
}
