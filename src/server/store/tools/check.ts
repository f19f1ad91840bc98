/** Finds damage in a store. It changes nothing, and a server may be running on it. */
import { type Kysely, sql } from "kysely";
import { DamageError, isCorruption, reasonOf } from "../errors.ts";
import { LevelStore } from "../level-store.ts";
import { FORMAT_WITH_PROGRESS, formatOf } from "../migrations.ts";
import type { Tables } from "../tables.ts";
import { checkMatch } from "./check-match.ts";
import { checkPostgresPages, checkSqlitePages } from "./check-pages.ts";
import { checkProgress } from "./check-progress.ts";
import { asPresentFormat, readingSqlite, usingPostgres } from "./open.ts";
import type { Report } from "./report.ts";

/** By what the matches are listed: the index of their ids, or on SQLite the table itself. */
type Key = "id" | "rowid";

const MATCHES_AT_ONCE = 500;

/** Says how many matches it has read. */
export function checkSqlite(file: string, report: Report): Promise<number> {
  return readingSqlite(file, "read", async (stored) => {
    const db = await asPresentFormat(stored);
    let keys: Key[] = ["id"];
    await checkSqlitePages(db, {
      ...report,
      database(text) {
        // Either way of listing may now miss some.
        keys = ["id", "rowid"];
        report.database(text);
      },
    });
    if ((await formatOf(stored)) >= FORMAT_WITH_PROGRESS) await checkProgress(db, report);
    return checkMatches(db, report, keys);
  });
}

export function checkPostgres(url: string, report: Report): Promise<number> {
  return usingPostgres(url, async (stored) => {
    const db = await asPresentFormat(stored);
    await checkPostgresPages(db, report);
    if ((await formatOf(stored)) >= FORMAT_WITH_PROGRESS) await checkProgress(db, report);
    return checkMatches(db, report, ["id"]);
  });
}

async function checkMatches(db: Kysely<Tables>, report: Report, keys: readonly Key[]): Promise<number> {
  const levels = new LevelStore();
  const damaged = new Set<string>();
  const reportOnce = (id: string, text: string): void => {
    if (!damaged.has(id)) report.match(id, text);
    damaged.add(id);
  };
  const ifUnlisted = (error: unknown): void => {
    if (!isCorruption(error)) throw error;
    report.database(`Not all matches can be listed: ${reasonOf(error)}`);
  };
  let most = 0;
  for (const key of keys) {
    let count = 0;
    await forEachMatch(db, key, async (id, value) => {
      const damage = await damageOf(db, levels, key, value);
      if (damage) reportOnce(id, damage);
      count += 1;
    }).catch(ifUnlisted);
    most = Math.max(most, count);
  }
  await orphans(db).then((ids) => {
    for (const id of ids) reportOnce(id, "Its row in matches is missing.");
  }, ifUnlisted);
  return most;
}

async function forEachMatch(
  db: Kysely<Tables>,
  key: Key,
  visit: (id: string, value: string | number) => Promise<void>,
): Promise<void> {
  const column = sql<string | number>`${sql.ref(key)}`;
  const query = db
    .selectFrom("matches")
    .select(["id", column.as("value")])
    .orderBy(column)
    .limit(MATCHES_AT_ONCE);
  let rows = await query.execute();
  for (let last = rows.at(-1); last; last = rows.at(-1)) {
    for (const { id, value } of rows) await visit(id, value);
    rows = await query.where(column, ">", last.value).execute();
  }
}

/** The transaction sees the match at one moment. One that has been deleted since it was listed is not damaged. */
async function damageOf(
  db: Kysely<Tables>,
  levels: LevelStore,
  key: Key,
  value: string | number,
): Promise<string | undefined> {
  try {
    await db
      .transaction()
      .setIsolationLevel("repeatable read")
      .execute(async (transaction) => {
        const query = transaction.selectFrom("matches").selectAll().where(sql.ref(key), "=", value);
        const match = await query.executeTakeFirst();
        if (match) await checkMatch(transaction, levels, match);
      });
    return undefined;
  } catch (error) {
    if (error instanceof DamageError) return error.message;
    if (isCorruption(error)) return "The database reports its pages as corrupt.";
    throw error;
  }
}

/** The matches of which only parts are left. */
async function orphans(db: Kysely<Tables>): Promise<string[]> {
  const { rows } = await sql<{ match_id: string }>`
    select match_id from (select match_id from snapshots union select match_id from entries) as parts
    where not exists (select 1 from matches where id = match_id)`.execute(db);
  return rows.map((row) => row.match_id);
}
