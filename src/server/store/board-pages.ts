/** Reading a leaderboard. No query here costs more for a longer board. */
import { type Kysely, type RawBuilder, sql } from "kysely";
import type { Leaderboard, LeaderboardRow } from "../../../shared/protocol/leaderboards.ts";
import { type Board, type BoardRow, keyOf, oriented, rowOf } from "./board-rows.ts";
import { countRows } from "./rank-counts.ts";
import type { Tables } from "./tables.ts";

export type BoardPage = Pick<Leaderboard, "players" | "rows" | "you">;

/** A ban may have been given to any member of a profile. */
export function bannedProfiles(now: number): RawBuilder<string> {
  return sql`(
    select distinct coalesce((select profile from profile_joins where member = player), player) as profile
    from player_sanctions where kind = 'ban' and (until is null or until > ${now}))`;
}

/** The first rows of a board, and a profile's own, as if those who are banned had none. */
export async function readPage(
  db: Kysely<Tables>,
  board: Board,
  limit: number,
  asker: string | undefined,
): Promise<BoardPage> {
  const key = keyOf(board);
  const banned = bannedProfiles(Date.now());
  // A subquery for each ban, or Postgres might choose to go through the board instead.
  const { rows: hidden } = await sql<Pick<BoardRow, "profile" | "value">>`
    select * from (
      select profile, (select value from leaderboard_rows where profile = banned.profile and board = ${key}) as value
      from ${banned} as banned
    ) as found where value is not null`.execute(db);
  const top = await db
    .selectFrom("leaderboard_rows")
    .selectAll()
    .where("board", "=", key)
    .$if(hidden.length > 0, (query) => query.where("profile", "not in", banned))
    .orderBy("value", "desc")
    .orderBy("reached_at")
    .limit(limit)
    .execute();
  const isListed = asker !== undefined && !hidden.some(({ profile }) => profile === asker);
  const own = isListed ? await rowOf(db, key, asker) : undefined;
  const { all, higher } = await countRows(db, key, own?.value ?? 0);

  const shown = ({ name, value, matches, profile }: BoardRow, above: number): LeaderboardRow => ({
    rank: above + 1,
    name,
    value: oriented(board, value),
    matches,
    isYou: profile === asker,
  });
  const rows = top.map((row) =>
    shown(
      row,
      top.findIndex(({ value }) => value === row.value),
    ),
  );
  const you = own && shown(own, higher - hidden.filter(({ value }) => value > own.value).length);
  return { players: all - hidden.length, rows, you: rows.find(({ isYou }) => isYou) ?? you ?? null };
}
