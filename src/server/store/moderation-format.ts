import { type CreateTableBuilder, type Kysely, sql } from "kysely";

const NUMBER = "double precision";

/** A format of the store, which must never change once it is released. */
export async function addModeration(db: Kysely<unknown>): Promise<void> {
  const { schema } = db;
  const ofPlayerInMatch = (name: string): CreateTableBuilder<string, "match_id" | "player"> =>
    schema
      .createTable(name)
      .addColumn("match_id", "text", (column) =>
        column.notNull().references("matches.id").onDelete("cascade"),
      )
      .addColumn("player", "text", (column) => column.notNull())
      .addColumn("name", "text", (column) => column.notNull());
  await ofPlayerInMatch("player_matches")
    .addPrimaryKeyConstraint("player_matches_key", ["match_id", "player"])
    .execute();
  await ofPlayerInMatch("player_tasks")
    .addColumn("kind", "text", (column) => column.notNull())
    .addColumn("due_at", NUMBER, (column) => column.notNull())
    .addPrimaryKeyConstraint("player_tasks_key", ["match_id", "player", "kind"])
    .execute();
  await schema
    .createTable("player_sanctions")
    .addColumn("player", "text", (column) => column.notNull())
    .addColumn("kind", "text", (column) => column.notNull())
    .addColumn("until", NUMBER)
    .addColumn("reason", "text")
    .addColumn("name", "text")
    .addPrimaryKeyConstraint("player_sanctions_key", ["player", "kind"])
    .execute();
  // With no reference, since a report is still to be read when its lobby has been deleted.
  await schema
    .createTable("player_reports")
    .addColumn("id", "text", (column) => column.primaryKey())
    .addColumn("match_id", "text", (column) => column.notNull())
    .addColumn("game", "text", (column) => column.notNull())
    .addColumn("player", "text", (column) => column.notNull())
    .addColumn("name", "text", (column) => column.notNull())
    .addColumn("text", "text")
    .addColumn("reporter", "text")
    .addColumn("reporter_name", "text")
    .addColumn("reason", "text")
    .addColumn("made_at", NUMBER, (column) => column.notNull())
    .addColumn("closed_at", NUMBER)
    .execute();
  const indexed = [
    ["player_matches", "player"],
    ["player_tasks", "player"],
    ["player_reports", "made_at"],
    ["player_reports", "player"],
    ["player_reports", "reporter"],
    ["daily_tries", "profile"],
    ["push_outbox", "device"],
  ] as const;
  for (const [table, column] of indexed)
    await schema.createIndex(`${table}_by_${column}`).on(table).column(column).execute();
  await schema
    .alterTable("matches")
    .addColumn("rewrites", "integer", (column) => column.notNull().defaultTo(0))
    .execute();
  // What indexes the names of older matches now fills `player_matches` too.
  await sql`update matches set players_indexed = 0 where players_indexed = 1`.execute(db);
}
