import { type Kysely, sql } from "kysely";

const NUMBER = "double precision";

/** A format of the store, which must never change once it is released. */
export async function addStandings(db: Kysely<unknown>): Promise<void> {
  for (const add of [addResults, addLeaderboards]) await add(db);
}

/** With no reference to `matches`, since a result outlives its match. */
async function addResults({ schema }: Kysely<unknown>): Promise<void> {
  await schema
    .createTable("match_results")
    .addColumn("match_id", "text", (column) => column.primaryKey())
    .addColumn("game", "text", (column) => column.notNull())
    .addColumn("ended_at", NUMBER, (column) => column.notNull())
    .addColumn("data", "text", (column) => column.notNull())
    .addColumn("counted", "integer", (column) => column.notNull().defaultTo(0))
    .execute();
  await schema
    .createIndex("match_results_to_count")
    .on("match_results")
    .columns(["ended_at", "match_id"])
    .where(sql.ref("counted"), "=", 0)
    .execute();
  await schema
    .createTable("match_result_seats")
    .addColumn("match_id", "text", (column) => column.notNull())
    .addColumn("seat", "integer", (column) => column.notNull())
    .addColumn("profile", "text")
    .addColumn("name", "text")
    .addColumn("ended_at", NUMBER, (column) => column.notNull())
    .addColumn("data", "text", (column) => column.notNull())
    .addColumn("rating", "text")
    .addPrimaryKeyConstraint("match_result_seats_key", ["match_id", "seat"])
    .execute();
  await schema
    .createIndex("match_result_seats_by_profile")
    .on("match_result_seats")
    .columns(["profile", "ended_at", "match_id"])
    .where("profile", "is not", null)
    .execute();
}

async function addLeaderboards({ schema }: Kysely<unknown>): Promise<void> {
  await schema
    .createTable("leaderboard_rows")
    .addColumn("profile", "text", (column) => column.notNull())
    .addColumn("board", "text", (column) => column.notNull())
    .addColumn("name", "text", (column) => column.notNull())
    .addColumn("value", NUMBER, (column) => column.notNull())
    .addColumn("reached_at", NUMBER, (column) => column.notNull())
    .addColumn("matches", "integer", (column) => column.notNull())
    .addColumn("mu", NUMBER)
    .addColumn("sigma", NUMBER)
    .addPrimaryKeyConstraint("leaderboard_rows_key", ["profile", "board"])
    .execute();
  await schema
    .createIndex("leaderboard_rows_in_order")
    .on("leaderboard_rows")
    .columns(["board", "value desc", "reached_at"])
    .execute();
  await schema
    .createTable("leaderboard_counts")
    .addColumn("board", "text", (column) => column.notNull())
    .addColumn("prefix", "text", (column) => column.notNull())
    .addColumn("digit", "text", (column) => column.notNull())
    .addColumn("players", "integer", (column) => column.notNull())
    .addPrimaryKeyConstraint("leaderboard_counts_key", ["board", "prefix", "digit"])
    .execute();
  await schema
    .createTable("rating_concessions")
    .addColumn("game", "text", (column) => column.notNull())
    .addColumn("profile", "text", (column) => column.notNull())
    .addColumn("name", "text", (column) => column.notNull())
    .addColumn("made_at", NUMBER, (column) => column.notNull())
    .execute();
}
