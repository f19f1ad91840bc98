/** The operator's work on a store: finding a match, checking, and moving to Postgres. */
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { backUp } from "../../src/server/store/backup.ts";
import { compress } from "../../src/server/store/compression.ts";
import { sqliteFile } from "../../src/server/store/sqlite-file.ts";
import { FIXTURES, recordOf } from "../release/fixtures.ts";
import { nth } from "../store/journal-suite.ts";
import { FOREVER, releasedStore, serving, takeback } from "../store/program.ts";
import { countOf, journalAt, query } from "../store/stores.ts";
import { startPostgres } from "../support/postgres.ts";
import { post } from "../support/raw.ts";
import { scratchFolder } from "../support/scratch.ts";

let postgres: Awaited<ReturnType<typeof startPostgres>>;
beforeAll(async () => {
  postgres = await startPostgres();
});
afterAll(() => postgres?.stop());

const idOf = ({ tickets }) => tickets[0].split(".")[0];
const emptyPostgres = async () => ({ databaseUrl: await postgres.newDatabase() });

async function releasedPostgres() {
  const store = await emptyPostgres();
  await query(store, readFileSync(`${FIXTURES}/postgres.sql`, "utf8"));
  return store;
}

test("the server starts beside a table formats of another schema, and says why it cannot in its own", async () => {
  const [beside, clashing] = [await emptyPostgres(), await emptyPostgres()];
  await query(
    beside,
    "create schema shop; create table shop.formats (paper text); create table shop.formats_lock ()",
  );
  await query(clashing, "create table formats (paper text)");
  const [{ url }, refused] = await Promise.all([serving(beside), takeback("serve", clashing)]);
  expect((await post(`${url}/api/matches`, { game: "heist", name: "Ada" })).status).toBe(200);
  expect(refused).toMatchObject({ code: 1, err: expect.stringMatching(/another program.*: formats\. Give/) });
  expect(await countOf(clashing, "pg_tables where schemaname = 'public'")).toBe(1);
});

describe.each([
  ["sqlite", async () => releasedStore(), async () => ({ dataDir: scratchFolder() })],
  ["postgres", releasedPostgres, emptyPostgres],
] as const)("on %s", (name, released, newStore) => {
  const { matches } = recordOf(name);

  test("a match is found by its invite or by a player's name, also one that the release stored", async () => {
    const { url, idsOf, ask } = await serving(await released(), FOREVER);
    const named = (player: string) => idsOf(`${new URLSearchParams({ player })}`).then((ids) => ids.sort());
    const withBo = matches.filter(({ opened }) => opened[0].names.includes("Bo"));
    expect([await named("ada"), await named("BO")]).toEqual(
      [matches, withBo].map((each) => each.map(idOf).sort()),
    );
    const [lobby] = matches;
    expect(await idsOf(`invite=${lobby.invite}`)).toEqual([idOf(lobby)]);

    const odd = "Zo\u00eb%' or '1'='1";
    await post(`${url}/api/join`, { invite: lobby.invite, name: odd });
    expect(await named(odd.toUpperCase().normalize("NFD"))).toEqual([idOf(lobby)]);
    for (const other of ["%", "A_a", "' or '1'='1", "\u0000"]) expect(await named(other)).toEqual([]);
    for (const bad of ["invite=%00", "player=", "player=a&player=b"])
      expect(await ask(`matches?${bad}`)).toMatchObject({ code: "invalid" });
  });

  test("the check names each damaged match and no other", async () => {
    const store = await released();
    const sound = await takeback("store check", store);
    expect(sound).toMatchObject({
      code: 0,
      out: `Matches checked: ${matches.length}. No damage was found.\n`,
    });
    const damages = [
      ["update snapshots set data = data || ' ' where match_id = ID", "Its snapshot has been altered"],
      ["update entries set data = '{}' where match_id = ID and number = 2", "Its entry 2 cannot be read"],
      ["delete from entries where match_id = ID and number = 2", "lacks number 2"],
      ["update reels set data = '[' where match_id = ID", "Its reel \\d+ cannot be read"],
      ["update matches set terms = '' where id = ID", "Its terms cannot be read"],
    ];
    const ids = matches.filter(({ stage }) => stage === "killed" || stage === "resolving").map(idOf);
    for (const [index, [damage]] of damages.entries())
      await query(store, damage.replace("ID", `'${ids[index]}'`));
    const { code, out } = await takeback("store check", store);
    for (const [index, [, cause]] of damages.entries())
      expect(out).toMatch(new RegExp(`Match ${ids[index]}: .*${cause}`));
    expect([code, out]).toEqual([1, expect.stringContaining(`Damaged: ${damages.length}.`)]);
  });

  test("the check reads compressed matches too, beside a running server", async () => {
    const store = await newStore();
    const journal = await journalAt(store);
    const snapshot = { engineFormat: 1, gameVersion: 1, state: compress("state") };
    for (const id of ["a", "b", "c", "d", "e"])
      for (const writes of [0, 1]) await journal.write(nth(id, writes, { snapshot }));
    await query(
      store,
      `update snapshots set compressed = substr(compressed, 2) where match_id = 'a';
      update segments set checksum = '' where match_id = 'b' and revision = 1;
      delete from segments where match_id = 'c' and revision = 0;
      delete from snapshots where match_id = 'd'`,
    );
    expect((await takeback("store check", store)).out.split("\n")).toEqual([
      "Match a: Its snapshot has been altered.",
      "Match b: Its segment 1 has been altered.",
      "Match c: It should have 2 entries, and lacks number 1.",
      "Match d: Its snapshot is missing.",
      "Matches checked: 5. Damaged: 4.",
      "",
    ]);
  });
});

test("a damaged index in Postgres fails readiness and the check, until it is built again", async () => {
  const store = await releasedPostgres();
  const [{ folder, file }] = await query(
    store,
    "select current_setting('data_directory') as folder, pg_relation_filepath('entries_key') as file",
  );
  await query(store, "checkpoint");
  await postgres.crash();
  writeFileSync(join(folder, file), Buffer.alloc(8192, 0xff), { flag: "r+" });
  await postgres.start();
  const [{ url }, { code, out }] = [await serving(store, FOREVER), await takeback("store check", store)];
  const readiness = async () => (await fetch(`${url}/readyz`)).status;
  expect([await readiness(), code, out]).toEqual([503, 1, expect.stringContaining("Database: entries_key:")]);
  expect(await countOf(store, "pg_extension where extname = 'amcheck'")).toBe(0);
  await query(store, "reindex schema public");
  await expect.poll(readiness, { timeout: 30_000 }).toBe(200);
});

test("a released store moves to Postgres whole, and its tickets and profile work there", async () => {
  const [source, target] = [releasedStore(), await emptyPostgres()];
  const both = { ...source, ...target };
  const bytes = readFileSync(sqliteFile(source.dataDir));
  const early = await serving(both, FOREVER);
  expect(early.output()).toContain("takeback store copy");
  expect(await takeback("store copy", both)).toMatchObject({
    code: 1,
    err: expect.stringContaining("A server is running"),
  });
  await early.stop();

  expect(await takeback("store copy", both)).toMatchObject({
    code: 0,
    out: expect.stringContaining("No damage"),
  });
  expect(readFileSync(sqliteFile(source.dataDir)).equals(bytes)).toBe(true);
  for (const table of ["contents", "matches", "entries", "snapshots", "reels", "merits"]) {
    const all = `select * from ${table} order by ${table === "contents" ? "1" : "1, 2, 3"}${table === "merits" ? ", 4" : ""}`;
    expect(await query(target, all)).toMatchObject(await query(source, all));
  }
  expect(await takeback("store copy", both)).toMatchObject({
    code: 1,
    err: expect.stringContaining("has matches"),
  });

  const { url, output, idsOf } = await serving(both, FOREVER);
  const { matches, profile } = recordOf("sqlite");
  expect(output()).not.toContain("takeback store copy");
  expect(await idsOf("player=Ada")).toHaveLength(matches.length);
  expect(await (await post(`${url}/api/profile`, { profile: profile.key })).json()).toEqual(profile.shown);
  for (const ticket of matches.flatMap(({ tickets }) => tickets))
    expect((await post(`${url}/api/resume`, { ticket })).status).toBe(200);
});

test("progress, daily tries and secrets are backed up, copied over an unused store's, and checked", async () => {
  const [source, target] = [{ dataDir: scratchFolder() }, await emptyPostgres()];
  const [journal, unused] = [await journalAt(source), await journalAt(target)];
  const key = { profile: "p", game: "sandbox" };
  const tries = [{ ...key, day: "2030-05-06", level_name: "daily" }];
  const gain = { profile: "p", version: 1, data: { gold: 1 } };
  await Promise.all([
    journal.write(nth("a", 0, { gains: [gain], tries })),
    journal.secret("s"),
    unused.secret("s"),
  ]);
  await journal.write(nth("b", 0, { gains: [gain] }));
  await journal.creditProgress({
    ...key,
    after: 0,
    progress: gain,
    credited: [{ profile: "p", match_id: "a" }],
    failed: [],
  });
  await unused.close();
  const backup = { dataDir: scratchFolder() };
  await backUp(source.dataDir, sqliteFile(backup.dataDir));

  expect(await takeback("store copy", { ...backup, ...target })).toMatchObject({ code: 0 });
  for (const table of ["profile_progress", "profile_gains", "daily_tries", "server_secrets"]) {
    const [row] = await query(source, `select * from ${table}`);
    expect(await query(target, `select * from ${table}`)).toEqual([row]);
  }
  for (const store of [backup, target]) {
    await query(store, "update profile_progress set data = '{'");
    const out = expect.stringContaining("profile_progress: The data of profile p in sandbox is not JSON.");
    expect(await takeback("store check", store)).toMatchObject({ code: 1, out });
  }
  await query(target, "delete from matches");
  expect((await takeback("store copy", { ...backup, ...target })).err).toContain("has matches or profiles");
});

test("a copy is refused while its source is served, and one that fails leaves no row", async () => {
  const both = { ...releasedStore("test/fixtures/format-1/takeback.db"), ...(await emptyPostgres()) };
  const { dataDir, databaseUrl } = both;
  await query({ dataDir }, "insert into merits values ('p', 'mine', 'statistic', 'steps', 'many')");
  expect(await takeback("store copy", both)).toMatchObject({
    code: 1,
    err: expect.stringMatching(/^Nothing was copied.*merits/),
  });
  expect(await countOf({ databaseUrl }, "matches")).toBe(0);

  await serving({ dataDir }, FOREVER);
  expect(await takeback("store copy", both)).toMatchObject({
    code: 1,
    err: expect.stringContaining("Another process is using"),
  });
});
