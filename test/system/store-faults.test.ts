/** What one server does when its clock, its files or its players go wrong. */
import { randomBytes } from "node:crypto";
import {
  closeSync,
  openSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
  writeSync,
} from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { sqliteFile } from "../../src/server/store/sqlite-file.ts";
import { recordOf } from "../release/fixtures.ts";
import { FOREVER, PATIENTLY, releasedStore, serving, TOKEN, takeback } from "../store/program.ts";
import { query } from "../store/stores.ts";
import { post } from "../support/raw.ts";
import { scratchFolder } from "../support/scratch.ts";

const DAY_MS = 86_400_000;
const { matches } = recordOf("sqlite");
const idOf = ({ tickets }) => tickets[0].split(".")[0];
const resume = async (url: string, ticket: string) => (await post(`${url}/api/resume`, { ticket })).status;
const create = async (url: string) =>
  (await post(`${url}/api/matches`, { game: "heist", name: "Ada" })).json();
const filesIn = (folder: string) =>
  readdirSync(folder)
    .map((name) => readFileSync(join(folder, name), "latin1"))
    .join();

test("no fresh match is deleted by a clock that starts or jumps 100 days off, and an old one still is", async () => {
  const store = { dataDir: scratchFolder() };
  const CLOCK_FILE = join(scratchFolder(), "days");
  const settings = { CLOCK_FILE, NODE_OPTIONS: "--import ./test/fixtures/wrong-clock.js" };
  const setClock = (days: number) => {
    writeFileSync(`${CLOCK_FILE}.next`, `${days}`);
    renameSync(`${CLOCK_FILE}.next`, CLOCK_FILE);
  };
  /** Waits for two rounds of expiry under that clock. */
  const expiryAt = async ({ output }, days: number) => {
    setClock(days);
    await expect
      .poll(
        () =>
          output()
            .match(/^clock .*/gm)
            .at(-1),
        PATIENTLY,
      )
      .toBe(`clock ${days}`);
    const savedTime = async () => (await query(store, "select time from clock"))[0].time;
    for (let round = 0; round < 2; round++)
      await expect.poll(savedTime, PATIENTLY).not.toBe(await savedTime());
  };
  setClock(0);
  const first = await serving(store, settings);
  const [early, old] = [await create(first.url), await create(first.url)];
  await expiryAt(first, -100);
  const late = await create(first.url);
  await first.kill();

  setClock(100);
  const second = await serving(store, settings);
  await expiryAt(second, 100);
  expect(second.output()).toContain("The clock has jumped");
  for (const days of [0, 100, 0]) await expiryAt(second, days);
  expect(await second.idsOf()).toHaveLength(3);
  await query(
    store,
    `update matches set written_at = written_at - ${2 * DAY_MS} where id = '${old.matchId}'`,
  );
  await expect.poll(second.idsOf, PATIENTLY).toEqual([early.matchId, late.matchId].sort());
});

async function overwriteRootOf(store: { dataDir: string }, name: string) {
  const [{ rootpage }] = await query(store, `select rootpage from sqlite_schema where name = '${name}'`);
  const file = openSync(sqliteFile(store.dataDir), "r+");
  writeSync(file, Buffer.alloc(4096, 0xff), 0, 4096, (rootpage - 1) * 4096);
  closeSync(file);
}

test.each(["snapshots", "matches"])(
  "a damaged index of %s fails readiness, and the log and the check say so",
  async (table) => {
    const store = releasedStore();
    await (await serving(store, FOREVER)).stop();
    await overwriteRootOf(store, `sqlite_autoindex_${table}_1`);
    const { url, output } = await serving(store, FOREVER);
    expect(await resume(url, matches[0].tickets[0])).toBe(410);
    await expect.poll(output, PATIENTLY).toMatch(/The store is damaged.*takeback store check/);
    const [ready, alive] = await Promise.all([fetch(`${url}/readyz`), fetch(`${url}/healthz`)]);
    expect([ready.status, await ready.json(), alive.status]).toMatchObject([503, { store: false }, 200]);

    const { code, out } = await takeback("store check", store);
    expect([code, out]).toEqual([1, expect.stringContaining("The database itself is damaged.")]);
    for (const match of matches) expect(out).toContain(`Match ${idOf(match)}:`);
  },
);

test("a store's only match, damaged, leaves the server ready", async () => {
  const store = releasedStore();
  const id = idOf(matches[1]);
  await query(store, `delete from matches where id <> '${id}'; update matches set length = length + 1`);
  const { url } = await serving(store, FOREVER);
  expect([await resume(url, matches[1].tickets[0]), (await fetch(`${url}/readyz`)).status]).toEqual([
    410, 200,
  ]);
});

test.each([
  ["empty", (file: string) => writeFileSync(file, ""), /has 0 bytes.*Restore a backup/],
  ["missing", (file: string) => rmSync(file), /is missing, but its log/],
  [
    "a restored backup",
    (file: string) => query({ dataDir: join(file, "..") }, "pragma journal_mode = delete"),
    /log of another database/,
  ],
])("a database that is %s stops the start, and the log beside it is left", async (_, spoil, message) => {
  const store = releasedStore();
  const file = sqliteFile(store.dataDir);
  await spoil(file);
  writeFileSync(`${file}-wal`, "commits");
  for (const { code, err } of await Promise.all([
    takeback("serve", store),
    takeback(`backup ${file}.copy`, store),
  ]))
    expect([code, err]).toEqual([1, expect.stringMatching(message)]);
  expect(readFileSync(`${file}-wal`, "utf8")).toBe("commits");
});

test("a first start that was killed early leaves nothing in the way, but an empty database is refused", async () => {
  const store = { dataDir: scratchFolder() };
  const file = sqliteFile(store.dataDir);
  for (const left of [".lock", ".partial", ".partial-journal"]) writeFileSync(file + left, "");
  expect(await (await serving(store)).stop()).toBe(0);
  writeFileSync(file, "");
  expect(await takeback("serve", store)).toMatchObject({
    code: 1,
    err: expect.stringContaining("has 0 bytes"),
  });
});

test("expiry gives a released store's space back, and leaves nothing of a match in its files", async () => {
  const store = releasedStore();
  const [kept, ...expired] = matches;
  const gone = `id <> '${idOf(kept)}'`;
  const chat = randomBytes(5000).toString("hex");
  await query(
    store,
    `with recursive numbers (n) as (select 1 union all select n + 1 from numbers where n < 100)
    insert into entries select id, length + n, 'said ' || substr('${chat}', 1, n * n) from matches, numbers where ${gone};
    delete from entries where data like 'said %' and number % 2 = 0;
    update matches set due_at = null, written_at = case when ${gone} then 0 else ${Date.now()} end`,
  );
  const file = sqliteFile(store.dataDir);
  expect(statSync(file).size).toBeGreaterThan(5_000_000);
  expect(filesIn(store.dataDir)).toContain(chat.slice(0, 20));

  const server = await serving(store);
  await expect.poll(server.idsOf, PATIENTLY).toEqual([idOf(kept)]);
  await expect
    .poll(() => statSync(file).size + statSync(`${file}-wal`).size, PATIENTLY)
    .toBeLessThan(550_000);
  const files = filesIn(store.dataDir);
  const secrets = [
    chat.slice(0, 20),
    chat.slice(-5000, -4980),
    ...expired.flatMap((match) => [match.invite, idOf(match)]),
  ];
  expect(secrets.filter((secret) => files.includes(secret))).toEqual([]);
  expect(await resume(server.url, kept.tickets[0])).toBe(200);
});

test("wrong invites do not lock the admin token out, and guesses at the token are still limited", async () => {
  const limits = { MAX_WRONG_INVITES_PER_MINUTE: "2", MAX_CALLS_PER_MINUTE: "4" };
  const { url } = await serving(releasedStore(), { ...FOREVER, ...limits });
  const statuses = async (token: string) => {
    const headers = { Authorization: `Bearer ${token}` };
    return [
      (await post(`${url}/api/inspect/survey`, { match: matches[1].invite }, headers)).status,
      (await fetch(`${url}/metrics`, { headers })).status,
      (await fetch(`${url}/admin/matches`, { headers })).status,
    ];
  };
  const codes = [];
  for (let times = 0; times < 5; times++)
    codes.push((await (await post(`${url}/api/join`, { invite: "wrong", name: "Eve" })).json()).code);
  expect(new Set(codes)).toEqual(new Set(["unknown-invite", "too-many-guesses", "too-many-calls"]));
  expect(await statuses(TOKEN)).toEqual([200, 200, 200]);
  expect(await statuses("guess")).toEqual([403, 401, 429]);
  expect(await statuses(TOKEN)).toEqual([429, 429, 429]);
});
