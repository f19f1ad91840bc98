import { existsSync } from "node:fs";
import { type Kysely, sql } from "kysely";
import type { Logger } from "pino";
import { reasonOf } from "../errors.ts";
import { FORMAT_WITH_PROGRESS, formatOf } from "../migrations.ts";
import type { Tables } from "../tables.ts";
import { readingSqlite } from "./open.ts";

/** For a server on Postgres, beside a SQLite store whose players would find their matches gone. Never rejects. */
export async function warnIfLeftBehind(file: string, postgres: Kysely<Tables>, log: Logger): Promise<void> {
  if (!existsSync(file)) return;
  const warn = (reason: string): void =>
    log.warn(
      { file, reason },
      "DATABASE_URL is set, so the SQLite store in DATA_DIR is not used. To move it to Postgres, stop the server and " +
        "run: takeback store copy. If it has been copied already, or is not needed, move it away",
    );
  try {
    if (await readingSqlite(file, "read", (sqlite) => hasMore(sqlite, postgres)))
      warn("It has matches or profiles that Postgres lacks.");
  } catch (error) {
    warn(reasonOf(error));
  }
}

/** Going by its newest match, or without one by a profile. */
async function hasMore(sqlite: Kysely<Tables>, postgres: Kysely<Tables>): Promise<boolean> {
  const tables: (keyof Tables)[] = ["matches", "merits"];
  if ((await formatOf(sqlite)) >= FORMAT_WITH_PROGRESS) tables.push("profile_progress");
  for (const table of tables) {
    const column = table === "matches" ? "id" : "profile";
    const key = sql<string>`${sql.ref(column)}`;
    const newest = await sqlite
      .selectFrom(table)
      .select(key.as("key"))
      .orderBy(sql`rowid desc`)
      .limit(1)
      .executeTakeFirst();
    if (newest)
      return !(await postgres
        .selectFrom(table)
        .select(key.as("key"))
        .where(key, "=", newest.key)
        .limit(1)
        .executeTakeFirst());
  }
  return false;
}
