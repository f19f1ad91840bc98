/** What a leaderboard costs as the store and the number of players grow. */
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Kysely, sql } from "kysely";
import { pino } from "pino";
import { Counter } from "../src/server/standings/counter.ts";
import { type Board, keyOf } from "../src/server/store/board-rows.ts";
import { onPostgres, onSqlite } from "../src/server/store/database.ts";
import { applyCountChanges, countChanges } from "../src/server/store/rank-counts.ts";
import { openJournal, type StoreLocation } from "../src/server/store/sql-journal.ts";
import { sqliteFile } from "../src/server/store/sqlite-file.ts";
import type { Tables } from "../src/server/store/tables.ts";
import { startPostgres } from "../test/support/postgres.ts";
import { median } from "./measure.ts";
import { Report } from "./report.ts";

const SIZES = [10_000, 100_000];
/** Matches in the store for each player. */
const MATCHES_A_PLAYER = 2;
const BANS = 20;
const ROUNDS = 100;
const ROWS = 20;

const log = pino({ level: "silent" });
const folder = mkdtempSync(join(tmpdir(), "takeback-bench-"));
const postgres = await startPostgres();

const STORES: Record<string, () => Promise<StoreLocation>> = {
  SQLite: async () => ({ dataDir: mkdtempSync(join(folder, "store-")) }),
  Postgres: async () => ({ dataDir: folder, databaseUrl: await postgres.newDatabase() }),
};

const SCORES: Board = { game: "game", score: { level: "level", day: null, picks: {}, best: "highest" } };
const RATINGS: Board = { game: "game" };

/** Player `n` is better than player `n - 1`. Many share a rating, and no two a score. */
const BOARDS = [
  { board: RATINGS, value: (players: number) => sql`500 + n * 2000 / ${sql.lit(players)}` },
  { board: SCORES, value: () => sql`n * 37` },
];

async function fill(db: Kysely<Tables>, matches: number): Promise<void> {
  const players = matches / MATCHES_A_PLAYER;
  const upTo = (count: number) =>
    sql`with recursive numbers(n) as (select 1 union all select n + 1 from numbers where n < ${sql.lit(count)})`;
  await sql`${upTo(matches)} insert into match_results select 'm' || n, 'game', n, '{}', 1 from numbers`.execute(
    db,
  );
  for (const seat of [sql.lit(0), sql.lit(1)]) {
    await sql`${upTo(matches)} insert into match_result_seats
      select 'm' || n, ${seat}, 'p' || ((n + ${seat}) % ${sql.lit(players)} + 1), 'Name', n, '{}', null from numbers`.execute(
      db,
    );
  }
  await sql`${upTo(BANS)} insert into player_sanctions (player, kind) select 'p' || (n * 100), 'ban' from numbers`.execute(
    db,
  );
  for (const { board, value } of BOARDS) {
    const key = keyOf(board);
    const { rows } = await sql<{ value: number }>`${upTo(players)} insert into leaderboard_rows
      select 'p' || n, ${sql.lit(key)}, 'Name', ${value(players)}, n, 4, null, null from numbers returning value`.execute(
      db,
    );
    const counts = countChanges(
      key,
      rows.map((row) => row.value),
      [],
    );
    while (counts.length > 0) await applyCountChanges(db, counts.splice(-2000));
  }
}

/** It resolves with a function that reads a board as a request does, and checks the answer. */
async function filled(store: StoreLocation, matches: number) {
  await (await openJournal(store, log)).close();
  const { db } = store.databaseUrl
    ? await onPostgres(store.databaseUrl, log)
    : onSqlite({ file: sqliteFile(store.dataDir ?? ""), access: "write" });
  await fill(db, matches);
  // Postgres would do this by itself within a minute.
  if (store.databaseUrl) await sql`analyze`.execute(db);
  await db.destroy();
  const journal = await openJournal(store, log);
  const counter = new Counter(journal.leaderboards, log);
  const players = matches / MATCHES_A_PLAYER;
  const read = async (board: Board, player: number): Promise<void> => {
    await counter.catchUp();
    const page = await journal.leaderboards.page(board, ROWS, `p${player}`);
    const rank = players - player + 1 - Math.max(0, BANS - Math.floor(player / 100));
    const isRight = page.rows.length === ROWS && page.players === players - BANS && page.you !== null;
    if (!isRight || (board === SCORES && page.you?.rank !== rank))
      throw new Error(`Player ${player} got ${JSON.stringify(page.you)} of ${page.players}.`);
  };
  return { journal, players, read };
}

/** No player whose number ends in 1 is banned. */
const anyOf = (players: number, round: number): number => ((round * 7919) % (players / 10)) * 10 + 1;
const CASES = [
  { name: "Ratings, any player", board: RATINGS, player: anyOf },
  { name: "Ratings, the last player", board: RATINGS, player: () => 1 },
  { name: "Scores, any player", board: SCORES, player: anyOf },
  { name: "Scores, the last player", board: SCORES, player: () => 1 },
];

const report = new Report(Object.keys(STORES));
try {
  for (const newStore of Object.values(STORES)) {
    const stores = [];
    for (const size of SIZES) stores.push(await filled(await newStore(), size));
    for (const { name, board, player } of CASES) {
      const times = stores.map((): number[] => []);
      // The sizes take turns, so that they meet the same conditions.
      for (let round = 0; round < ROUNDS; round++) {
        for (const [index, { players, read }] of stores.entries()) {
          const start = performance.now();
          await read(board, player(players, round));
          times[index]?.push(performance.now() - start);
        }
      }
      const [small = Number.NaN, large = Number.NaN] = times.map(median);
      report.add(`${name}: ms at 10,000 matches`, small);
      report.add(`${name}: ms at 100,000 matches`, large);
      report.add(`${name}: ratio`, large / small);
    }
    for (const { journal } of stores) await journal.close();
  }
} finally {
  await postgres.stop();
  rmSync(folder, { recursive: true, force: true });
}
report.print("A leaderboard");
for (const { name } of CASES) report.expectAtMost(`${name}: ratio`, 2);
