/** What a profile's list of matches costs as the store grows, and how fast the matches of the first release are indexed. */
import { copyFileSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import Database from "libsql";
import { pino } from "pino";
import { LIMITS } from "../shared/protocol/limits.ts";
import { BUNDLED } from "../src/server/cli/bundled-games.ts";
import { SeatBackfill } from "../src/server/lobby/seat-backfill.ts";
import { servedGameOf } from "../src/server/lobby/served-game.ts";
import type { Journal } from "../src/server/store/journal.ts";
import { openJournal, type StoreLocation } from "../src/server/store/sql-journal.ts";
import { sqliteFile } from "../src/server/store/sqlite-file.ts";
import { FIXTURES } from "../test/release/fixtures.ts";
import { queryPostgres, startPostgres } from "../test/support/postgres.ts";
import { unwatchedThread } from "../test/support/thread.ts";
import { median } from "./measure.ts";
import { Report } from "./report.ts";

const SIZES = [10_000, 100_000];
const MATCHES_A_PROFILE = 20;
const LISTS = 500;
/** Of each of the release's matches. */
const COPIES = 10;

const servedGames = new Map(BUNDLED.map((game) => [game.name, servedGameOf(game)]));
const folder = mkdtempSync(join(tmpdir(), "takeback-bench-"));
const postgres = await startPostgres();

/** Each makes a store as the release left it. */
const STORES: Record<string, () => Promise<StoreLocation>> = {
  async SQLite() {
    const dataDir = mkdtempSync(join(folder, "store-"));
    copyFileSync(`${FIXTURES}/takeback.db`, sqliteFile(dataDir));
    return { dataDir };
  },
  async Postgres() {
    const databaseUrl = await postgres.newDatabase();
    await queryPostgres(databaseUrl, readFileSync(`${FIXTURES}/postgres.sql`, "utf8"));
    return { dataDir: folder, databaseUrl };
  },
};

async function query({ dataDir = "", databaseUrl }: StoreLocation, text: string): Promise<unknown[]> {
  if (databaseUrl) return queryPostgres(databaseUrl, text);
  const db = new Database(sqliteFile(dataDir));
  try {
    if (text.startsWith("select")) return db.prepare(text).all();
    db.exec(text);
    return [];
  } finally {
    db.close();
  }
}

/** Inserts `count` copies of each row that passes `where`. `changes` are SQL by column, in which `n` numbers the copy. */
async function copyRows(
  store: StoreLocation,
  table: string,
  { count, where = "true", changes }: { count: number; where?: string; changes: Record<string, string> },
): Promise<void> {
  const [row] = await query(store, `select * from ${table} limit 1`);
  const columns = Object.keys(Object(row));
  await query(
    store,
    `with recursive copies(n) as (select 1 union all select n + 1 from copies where n < ${count})
    insert into ${table} (${columns.join()})
    select ${columns.map((column) => changes[column] ?? column).join()} from ${table}, copies where ${where}`,
  );
}

const open = (store: StoreLocation): Promise<Journal> => openJournal(store, pino({ level: "silent" }));

function indexSeats(journal: Journal): Promise<void> {
  return new SeatBackfill({ journal, servedGames, thread: unwatchedThread() }).finish();
}

/** The rate is by the clock, with the rests that the indexing takes. The CPU time leaves out Postgres's own. */
async function indexing(store: StoreLocation): Promise<{ perSecond: number; cpuMs: number }> {
  const journal = await open(store);
  const [count, match_id] = [COPIES - 1, "match_id || n"];
  await copyRows(store, "matches", { count, changes: { id: "id || n", invite: "invite || n" } });
  for (const table of ["snapshots", "entries"])
    await copyRows(store, table, { count, changes: { match_id } });
  const matches = (await query(store, "select id from matches where seats_indexed = 0")).length;
  const [start, cpuBefore] = [performance.now(), process.cpuUsage()];
  await indexSeats(journal);
  const { user, system } = process.cpuUsage(cpuBefore);
  const seconds = (performance.now() - start) / 1000;
  const seats = (await query(store, "select profile from seats")).length;
  await journal.close();
  if (seats < COPIES) throw new Error(`Only ${seats} seats of ${matches} matches were indexed.`);
  return { perSecond: matches / seconds, cpuMs: (user + system) / 1000 / matches };
}

/** Adds so many matches of two seats. A profile's lie spread over the whole store, as they would after years. */
async function filled(store: StoreLocation, count: number): Promise<{ journal: Journal; profiles: number }> {
  const journal = await open(store);
  await indexSeats(journal);
  const [{ match_id: id, ticket_hash: hash }] = Object(await query(store, "select * from seats limit 1"));
  const profiles = (2 * count) / MATCHES_A_PROFILE;
  const changes = { id: "'m' || n", invite: "'i' || n" };
  await copyRows(store, "matches", { count, where: `id = '${id}'`, changes });
  for (const seat of [0, 1]) {
    await copyRows(store, "seats", {
      count,
      where: `match_id = '${id}' and ticket_hash = '${hash}'`,
      changes: {
        match_id: "'m' || n",
        ticket_hash: `'t${seat}'`,
        profile: `'p' || ((n + ${seat}) % ${profiles})`,
        urgency: "n / 7 % 4",
        changed_at: "n",
      },
    });
  }
  // Postgres would do this by itself within a minute.
  if (store.databaseUrl) await query(store, "analyze");
  return { journal, profiles };
}

/** The median for each size. The sizes take turns, so that they meet the same conditions. */
async function listMilliseconds(newStore: () => Promise<StoreLocation>): Promise<number[]> {
  const stores = [];
  for (const size of SIZES) stores.push({ ...(await filled(await newStore(), size)), times: [] as number[] });
  for (let round = 0; round < LISTS; round++) {
    for (const { journal, profiles, times } of stores) {
      const start = performance.now();
      const matches = await journal.seats.list([`p${(round * 7919) % profiles}`], LIMITS.myMatches);
      times.push(performance.now() - start);
      if (matches.length !== MATCHES_A_PROFILE) throw new Error(`A list had ${matches.length} matches.`);
    }
  }
  for (const { journal } of stores) await journal.close();
  return stores.map(({ times }) => median(times));
}

const RATIO = "The larger store over the smaller";
const report = new Report(Object.keys(STORES));
try {
  for (const newStore of Object.values(STORES)) {
    const [small = Number.NaN, large = Number.NaN] = await listMilliseconds(newStore);
    report.add("A list at 10,000 matches, ms", small);
    report.add("A list at 100,000 matches, ms", large);
    report.add(RATIO, large / small);
    const { perSecond, cpuMs } = await indexing(await newStore());
    report.add("Released matches indexed a second", perSecond);
    report.add("CPU time for each of them, ms", cpuMs);
  }
} finally {
  await postgres.stop();
  rmSync(folder, { recursive: true, force: true });
}
report.print("A profile's matches");
report.expectAtMost(RATIO, 2);
