import { type Kysely, sql } from "kysely";
import type { Tables } from "./tables.ts";

/** Each has an index. */
const NAMING_COLUMNS = [
  ["merits", "profile"],
  ["profile_progress", "profile"],
  ["profile_gains", "profile"],
  ["seats", "profile"],
  ["match_result_seats", "profile"],
  ["leaderboard_rows", "profile"],
  ["player_matches", "player"],
  ["player_sanctions", "player"],
  ["player_reports", "player"],
  ["player_reports", "reporter"],
] satisfies [keyof Tables, string][];

/** Whether anything is kept under one of these ids, other than an account, keys and settings. */
export async function hasRecord(db: Kysely<Tables>, ids: readonly string[]): Promise<boolean> {
  const selects = NAMING_COLUMNS.map(
    ([table, column]) =>
      sql`select 1 from ${sql.table(table)} where ${sql.ref(column)} in (${sql.join(ids)})`,
  );
  const { rows } = await sql`${sql.join(selects, sql` union all `)} limit 1`.execute(db);
  return rows.length > 0;
}
