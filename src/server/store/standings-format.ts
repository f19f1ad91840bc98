import { type Kysely, sql } from "kysely";

const NUMBER = "double precision";

/** A format of the store, which must never change once it is released. */
export async function addStandings(db: Kysely<unknown>): Promise<void> {
  for (const add of [addResults]) await add(db);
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
