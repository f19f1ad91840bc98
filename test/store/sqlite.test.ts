import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Worker } from "node:worker_threads";
import { SqliteQueryCompiler } from "kysely";
import Database from "libsql";
import { describe, expect, test, vi } from "vitest";
import { sqliteFile } from "../../src/server/store/sqlite-file.ts";
import { pair, running, waiting } from "../support/running.ts";
import { sandbox } from "../support/sandbox.ts";
import { scratchFolder } from "../support/scratch.ts";
import { accountSuite } from "./account-suite.ts";
import { deviceSuite } from "./device-suite.ts";
import { erasureSuite } from "./erasure-suite.ts";
import { journalSuite, nth } from "./journal-suite.ts";
import { leaderboardSuite } from "./leaderboard-suite.ts";
import { moderationSuite } from "./moderation-suite.ts";
import { playerSearchSuite } from "./player-search-suite.ts";
import { profileSuite } from "./profile-suite.ts";
import { progressSuite } from "./progress-suite.ts";
import { recoverySuite } from "./recovery-suite.ts";
import { seatsSuite } from "./seats-suite.ts";
import { entriesWith, journalAt, query } from "./stores.ts";

const newStore = async () => ({ dataDir: scratchFolder() });

describe("the journal", () => journalSuite(newStore));
describe("recovery", () => recoverySuite(newStore));
describe("profiles", () => profileSuite(newStore));
describe("a profile's matches", () => seatsSuite(newStore));
describe("moderation", () => moderationSuite(newStore));
describe("names on leaderboards", () => playerSearchSuite(newStore));
describe("erasure", () => erasureSuite(newStore));
describe("accounts", () => accountSuite(newStore));
describe("devices", () => deviceSuite(newStore));
describe("leaderboards", () => leaderboardSuite(newStore));
describe("progress", () => progressSuite(newStore));

test("an erasure and a rename read no table from end to end", async () => {
  const store = await newStore();
  const journal = await journalAt(store);
  const queries = vi.spyOn(SqliteQueryCompiler.prototype, "compileQuery");
  await journal.moderation.impose("id", { kind: "rename", name: "New", until: null, reason: null });
  await journal.moderation.erase("id", "player");
  const texts = new Set(
    queries.mock.results.map(({ value }) => value.sql).filter((sql) => sql.includes(" where ")),
  );
  const db = new Database(sqliteFile(store.dataDir));
  const steps = [...texts].flatMap((sql) =>
    db.prepare(`explain query plan ${sql.replaceAll("?", "1")}`).all(),
  );
  db.close();
  const scans = steps.map(({ detail }) => detail).filter((detail) => /^SCAN (?!CONSTANT)/.test(detail));
  expect(texts.size).toBeGreaterThan(20);
  // The first is an index of the matches that are yet to be indexed, and the second table is emptied every two seconds.
  expect(new Set(scans)).toEqual(
    new Set(["SCAN matches USING INDEX matches_to_index", "SCAN rating_concessions"]),
  );
});

test("a commit is one message to the thread, however many rooms write", async () => {
  const journal = await journalAt(await newStore());
  const ids = ["a", "b", "c"];
  await Promise.all(ids.map((id) => journal.write(nth(id, 0))));
  const post = vi.spyOn(Worker.prototype, "postMessage");
  expect(await Promise.all(ids.map((id) => journal.write(nth(id, 1))))).toEqual(ids.map(() => "stored"));
  expect(post).toHaveBeenCalledOnce();
});

test("of matches that shared pages with others, expiry leaves no word in the files, and harms no other", async () => {
  const store = await newStore();
  const journal = await journalAt(store);
  const ids = Array.from({ length: 300 }, (_, index) => `${index % 3 === 0 ? "kept" : "gone"}-${index}`);
  const said = (id: string, writes: number) =>
    ({
      type: "end",
      text: `${id} `.repeat(1 + ((parseInt(id.slice(5), 10) * 37 + writes * 101) % 160)),
    }) as const;
  const turns = Array.from({ length: 20 }, (_, writes) => writes);
  for (const writes of turns)
    await Promise.all(ids.map((id) => journal.write(nth(id, writes, { entries: [said(id, writes)] }))));
  await journal.expire("playing", Date.now() + 1000, (id) => id.startsWith("kept"));
  await journal.maintain();

  const bytes = ["", "-wal"].map((suffix) => readFileSync(sqliteFile(store.dataDir) + suffix, "latin1"));
  expect(bytes.join().match(/gone-/g)?.length).toBeUndefined();
  expect(await query(store, "select * from pragma_integrity_check")).toEqual([{ integrity_check: "ok" }]);
  for (const id of ids.filter((each) => each.startsWith("kept")))
    expect((await journal.load(id))?.entries).toEqual(turns.map((writes) => said(id, writes)));
});

test("a file that is no database is named, and left as it is", async () => {
  const store = await newStore();
  writeFileSync(join(store.dataDir, "takeback.db"), "my notes ".repeat(1000));
  await expect(journalAt(store)).rejects.toThrow(
    /takeback.db, in DATA_DIR, cannot be opened: .*not a database/,
  );
});

test("play resumes once a tool lets go of its lock on the file", async () => {
  const store = await newStore();
  const { ada } = await pair((await running([sandbox()], {}, store)).server);
  const tool = new Database(sqliteFile(store.dataDir));
  tool.exec("pragma busy_timeout = 5000; begin immediate");
  expect(await ada.queue(waiting(ada))).toMatchObject({ code: "unavailable" });
  tool.exec("rollback");
  tool.close();
  expect(await ada.queue(waiting(ada))).toEqual({ ok: true });
});

test("an overdue turn ends also on a server that is full", async () => {
  const store = await newStore();
  const { server } = await running([sandbox()], {}, { ...store, quotas: { openMatches: 1 } });
  const ada = await server.create({ game: "sandbox", name: "Ada", players: 1, turnSeconds: 2 });
  await ada.start();
  await ada.close();
  await vi.waitFor(() => server.create({ game: "sandbox", name: "Bo" }), { timeout: 20_000 });
  await expect.poll(() => entriesWith(store, "timeUp"), { timeout: 20_000 }).toBe(1);
});
