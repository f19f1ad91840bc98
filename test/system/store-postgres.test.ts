import { once } from "node:events";
import { connect as connectSocket, createServer } from "node:net";
import { Kysely, sql } from "kysely";
import { pino } from "pino";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { stepsOf } from "../../src/server/store/batch.ts";
import { LevelStore } from "../../src/server/store/level-store.ts";
import { postgresDialect, runStep } from "../../src/server/store/postgres.ts";
import { openJournal } from "../../src/server/store/sql-journal.ts";
import { TABLE_NAMES } from "../../src/server/store/tables.ts";
import { accountSuite } from "../store/account-suite.ts";
import { deviceSuite } from "../store/device-suite.ts";
import { erasureSuite } from "../store/erasure-suite.ts";
import { journalSuite, nth } from "../store/journal-suite.ts";
import { leaderboardSuite } from "../store/leaderboard-suite.ts";
import { moderationSuite } from "../store/moderation-suite.ts";
import { playerSearchSuite } from "../store/player-search-suite.ts";
import { profileSuite } from "../store/profile-suite.ts";
import { progressSuite } from "../store/progress-suite.ts";
import { pushSuite } from "../store/push-suite.ts";
import { recoverySuite } from "../store/recovery-suite.ts";
import { resultOutboxSuite } from "../store/result-outbox-suite.ts";
import { seatsSuite } from "../store/seats-suite.ts";
import { countOf, journalAt, query } from "../store/stores.ts";
import { startPostgres } from "../support/postgres.ts";
import { pair, running, waiting } from "../support/running.ts";
import { sandbox } from "../support/sandbox.ts";

let postgres: Awaited<ReturnType<typeof startPostgres>>;
let template: string;
beforeAll(async () => {
  postgres = await startPostgres();
  template = await postgres.newDatabase();
  await (await openJournal({ databaseUrl: template }, pino({ level: "silent" }))).close();
});
afterAll(() => postgres?.stop());

const newStore = async () => ({ databaseUrl: await postgres.newDatabase() });
/** Copying the tables takes a fraction of the time of making them. */
const migratedStore = async () => ({ databaseUrl: await postgres.newDatabase(template) });

describe("the journal", () => journalSuite(migratedStore));
describe("recovery", () => recoverySuite(migratedStore));
describe("profiles", () => profileSuite(migratedStore));
describe("a profile's matches", () => seatsSuite(migratedStore));
describe("moderation", () => moderationSuite(migratedStore));
describe("names on leaderboards", () => playerSearchSuite(migratedStore));
describe("erasure", () => erasureSuite(migratedStore));
describe("accounts", () => accountSuite(migratedStore));
describe("devices", () => deviceSuite(migratedStore));
describe("notifications", () => pushSuite(migratedStore));
describe("the outbox of results", () => resultOutboxSuite(migratedStore));
describe("leaderboards", () => leaderboardSuite(migratedStore));
describe("progress", () => progressSuite(migratedStore));

test("a write finds its match by the index, and does not read all the others", async () => {
  const store = await newStore();
  const journal = await journalAt(store);
  await Promise.all(Array.from({ length: 1000 }, (_, index) => journal.write(nth(`m${index}`, 0))));
  await query(store, "analyze matches");
  const db = new Kysely({ dialect: await postgresDialect(store.databaseUrl, pino({ level: "silent" })) });
  onTestFinished(() => db.destroy());
  await db.transaction().execute(async (transaction) => {
    const write = nth("m7", 1);
    for (const step of await stepsOf(transaction, new LevelStore(), [write]))
      await runStep(transaction, step);
    const scans = sql`select seq_scan from pg_stat_xact_user_tables where relname = 'matches'`;
    expect((await scans.execute(transaction)).rows).toEqual([{ seq_scan: "0" }]);
  });
});

test("while Postgres is down an intent is refused and changes nothing, and play resumes when it is back", async () => {
  const { server } = await running([sandbox()], {}, await newStore());
  const { ada } = await pair(server);
  await ada.queue(waiting(ada));
  await postgres.crash();
  try {
    expect(await ada.undo()).toMatchObject({ code: "unavailable" });
    await expect(server.create({ game: "sandbox", name: "Cy" })).rejects.toMatchObject({
      code: "unavailable",
    });
    await expect(server.join(ada.invite, { name: "Cy" })).rejects.toMatchObject({ code: "unavailable" });
    expect(ada.view.plan).toHaveLength(1);
  } finally {
    await postgres.start();
  }
  expect([await ada.undo(), ada.view.plan]).toEqual([{ ok: true }, []]);
});

/** A relay on loopback that can cut a connection at its next commit, having passed the commit on or not. */
async function relayTo(databaseUrl: string) {
  const url = new URL(databaseUrl);
  const port = Number(url.port);
  let next: "passed" | "dropped" | undefined;
  const relay = createServer((client) => {
    const database = connectSocket(port, "127.0.0.1");
    database.pipe(client);
    client.on("data", (chunk) => {
      if (!next || !chunk.includes("commit\0")) return void database.write(chunk);
      database.end(next === "passed" ? chunk : "");
      client.destroy();
      next = undefined;
    });
    client.on("close", () => database.end());
    for (const socket of [client, database]) socket.setNoDelay().on("error", () => socket.destroy());
  });
  await once(relay.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void relay.close());
  url.port = `${relay.address().port}`;
  return {
    databaseUrl: url.href,
    cutAtCommit(how: "passed" | "dropped") {
      next = how;
    },
  };
}

test.each(["passed", "dropped"] as const)(
  "a commit that is %s and never answered applies once",
  async (how) => {
    const store = await newStore();
    const { databaseUrl, cutAtCommit } = await relayTo(store.databaseUrl);
    const { server, logged } = await running([sandbox()], {}, { databaseUrl });
    const { ada } = await pair(server);
    cutAtCommit(how);
    expect([await ada.queue(waiting(ada)), ada.view.plan.length]).toEqual([{ ok: true }, 1]);
    expect(logged.join()).toContain("A write was unknown");
    expect(await countOf(store, "entries where data like '%queue%'")).toBe(1);
  },
);

test("processes that start at once on an empty database all get it", async () => {
  const store = await newStore();
  await Promise.all([journalAt(store), journalAt(store), journalAt(store)]);
  expect(await countOf(store, "formats")).toBe(13);
});

test("a database that cannot be opened is named without its password", async () => {
  const databaseUrl = `${(await postgres.newDatabase()).replace("@", ":hunter2@")}x`;
  const message = await journalAt({ databaseUrl }).catch((error) => error.message);
  expect(message).toMatch(/DATABASE_URL cannot be opened: database .* does not exist/);
  expect(message).not.toContain("hunter2");
});

test("a dump that is made during play is restored in place, and the match goes on from there", async () => {
  const store = await newStore();
  const { server, restart } = await running([sandbox()], {}, store);
  const { ada } = await pair(server);
  await ada.queue(waiting(ada));
  const dump = postgres.run("pg_dump", ["--format=custom", store.databaseUrl]);
  await ada.undo();
  const restore = ["--clean", "--if-exists", "--single-transaction", "-d", store.databaseUrl];
  await restart({}, () => postgres.run("pg_restore", restore, dump));
  expect([await ada.undo(), await ada.redo(), ada.view.plan]).toEqual([
    { ok: true },
    { ok: true },
    [waiting(ada)],
  ]);
});

test("a database of format 1 is migrated with its matches in it", async () => {
  const store = await newStore();
  const { server, restart } = await running([sandbox()], {}, store);
  const ada = await server.create({ game: "sandbox", name: "Ada", players: 1 });
  const [{ data: join }] = await query(store, "select data from entries");
  const ofFormat1 = ["contents", "matches", "entries", "snapshots", "reels", "merits"];
  const toFormat1 = `drop table ${TABLE_NAMES.filter((name) => !ofFormat1.includes(name))};
    alter table matches drop owner, drop epoch, drop stalls, drop players_indexed, drop seats_indexed, drop rewrites;
    delete from snapshots; alter table snapshots drop compressed; insert into entries values ('${ada.matchId}', 1, '${join}');
    delete from formats where name > '0001'`;
  await restart({}, () => query(store, toFormat1));
  expect([await ada.start(), await ada.queue(waiting(ada))]).toEqual([{ ok: true }, { ok: true }]);
  expect(await query(store, "select owner, epoch from matches")).toEqual([{ owner: null, epoch: 0 }]);
});
