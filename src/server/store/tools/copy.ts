/**
 * Copies a SQLite store into an empty Postgres database, row for row and in one transaction. The source is not migrated,
 * so its own release still runs on it: formats only add tables and columns, and what it lacks gets the defaults.
 */
import { isDeepStrictEqual } from "node:util";
import { type Kysely, type RawBuilder, sql } from "kysely";
import { reasonOf, StoreError } from "../errors.ts";
import { FORMAT_WITH_DEVICES, FORMAT_WITH_PROGRESS, formatOf, migrate } from "../migrations.ts";
import { storeSchema } from "../postgres-catalog.ts";
import { TABLE_NAMES, type Tables } from "../tables.ts";
import { readingSqlite, usingPostgres } from "./open.ts";

type Row = Record<string, unknown>;

/** A target has no leases to take over, and a clock of its own. */
const COPIED = TABLE_NAMES.filter((name) => name !== "nodes" && name !== "clock");
/** What is in memory at a time, but that a row is read whole. A statement takes 65,535 parameters. */
const PAGE = { rows: 500, bytes: 2 * 1024 * 1024 };

/** Resolves with the number of rows of each table. If it rejects, no row was copied. */
export function copyStore(file: string, url: string): Promise<Map<string, number>> {
  return readingSqlite(file, "read alone", async (source) => {
    await formatOf(source);
    return usingPostgres(url, async (target) => {
      await checkIdle(target);
      const schema = await storeSchema(target);
      // Before it is migrated too, so that a store which is refused stays as it is.
      if (schema.hasStore) await checkEmpty(target);
      await migrate(target, schema.name);
      return target.transaction().execute((transaction) => copyTables(source, transaction));
    });
  });
}

/** A server asks for overdue turns every second, so its last query is always recent. */
async function checkIdle(target: Kysely<Tables>): Promise<void> {
  const { rows } = await sql`
    select from pg_stat_activity
    where datname = current_database() and usename = current_user and application_name = 'takeback'
      and pid <> pg_backend_pid() and query_start > now() - interval '3 seconds'`.execute(target);
  if (rows.length > 0)
    throw new StoreError("A server is running on the database at DATABASE_URL. Stop it, and copy again.");
}

async function checkEmpty(target: Kysely<Tables>): Promise<void> {
  const format = await formatOf(target);
  const tables = ["matches", "merits"];
  if (format >= FORMAT_WITH_PROGRESS) tables.push("profile_progress", "profile_gains");
  if (format >= FORMAT_WITH_DEVICES) tables.push("profile_devices");
  const selects = tables.map((table) => sql`select from ${sql.table(table)}`);
  const { rows } = await sql`${sql.join(selects, sql` union all `)} limit 1`.execute(target);
  if (rows.length > 0)
    throw new StoreError(
      "The database at DATABASE_URL has matches or profiles already, and stores are not merged. Name an empty one.",
    );
}

async function copyTables(source: Kysely<Tables>, target: Kysely<Tables>): Promise<Map<string, number>> {
  await sql`lock table ${sql.join(COPIED.map((table) => sql.table(table)))} in exclusive mode`.execute(
    target,
  );
  await checkEmpty(target);
  // What deleted matches have left behind, and the secrets of a server that was started on the empty database.
  const leftovers = ["contents", "codes", "profile_codes", "daily_tries", "push_subscriptions"] as const;
  for (const table of [...leftovers, "server_secrets"] as const) await target.deleteFrom(table).execute();
  const counts = new Map<string, number>();
  for (const table of COPIED) {
    const count = await copyTable(source, target, table).catch((error: unknown) => {
      throw new StoreError(`Nothing was copied, because the table ${table} could not be: ${reasonOf(error)}`);
    });
    counts.set(table, count);
  }
  return counts;
}

/** Each row that Postgres has stored is compared with its source. */
async function copyTable(source: Kysely<Tables>, target: Kysely<Tables>, name: string): Promise<number> {
  const { rows: columns } = await sql<{ name: string }>`select name from pragma_table_info(${name})`.execute(
    source,
  );
  if (columns.length === 0) return 0;
  const table = sql.table(name);
  const refs = columns.map((column) => sql.ref(column.name));
  let count = 0;
  for await (const rows of pagesOf(source, table, refs)) {
    const values = rows.map((row) => sql`(${sql.join(Object.values(row))})`);
    const stored = await sql<Row>`
      insert into ${table} (${sql.join(refs)}) values ${sql.join(values)} returning ${sql.join(refs)}`.execute(
      target,
    );
    if (!isDeepStrictEqual(stored.rows, rows))
      throw new Error("Postgres stored a row otherwise than it was sent.");
    count += rows.length;
  }
  const { rows } = await sql<{ count: string }>`select count(*) from ${table}`.execute(target);
  if (Number(rows[0]?.count) !== count)
    throw new Error(`Postgres has ${rows[0]?.count} of its ${count} rows.`);
  return count;
}

/** By rowid, so that it needs none of the source's indexes. */
async function* pagesOf(
  source: Kysely<Tables>,
  table: RawBuilder<unknown>,
  columns: readonly RawBuilder<unknown>[],
): AsyncGenerator<Row[]> {
  const size = sql.join(
    columns.map((column) => sql`coalesce(octet_length(${column}), 0)`),
    sql` + `,
  );
  for (let after = 0; ; ) {
    const { rows: ends } = await sql<{ last: number | null }>`
      select max(place) as last from (
        select place, sum(bytes) over (order by place) - bytes as bytes_before
        from (select rowid as place, ${size} as bytes from ${table} where rowid > ${after} order by rowid limit ${PAGE.rows})
      ) where bytes_before < ${PAGE.bytes}`.execute(source);
    const last = ends[0]?.last;
    if (!last) return;
    const { rows } = await sql<Row>`
      select ${sql.join(columns)} from ${table} where rowid > ${after} and rowid <= ${last}`.execute(source);
    yield rows.map(withBuffers);
    after = last;
  }
}

/** SQLite's driver gives bytes as an `ArrayBuffer`, and Postgres's takes and gives a `Buffer`. */
function withBuffers(row: Row): Row {
  return Object.fromEntries(
    Object.entries(row).map(([column, value]) => [
      column,
      value instanceof ArrayBuffer ? Buffer.from(value) : value,
    ]),
  );
}
