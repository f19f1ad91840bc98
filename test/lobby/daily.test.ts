import { generated } from "takeback";
import { newKey, type Player } from "takeback/client";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { readReplayFile } from "../../src/server/replay/replay-file.ts";
import { verify } from "../../src/server/replay/verify.ts";
import { query } from "../store/stores.ts";
import { admin } from "../support/admin.ts";
import { hoard, loot, toldTo } from "../support/hoard.ts";
import { mine, miner } from "../support/mine.ts";
import { post } from "../support/raw.ts";
import { running } from "../support/running.ts";

const [DAY, NEXT_DAY] = ["2030-05-06", "2030-05-07"];
const LOBBY = { game: "hoard", level: "daily", name: "Ada" };
const SOLO = { ...LOBBY, players: 1, startsWhenFull: true };
const adminToken = "an-operator's-token-of-some-length";

beforeEach(() => void vi.setSystemTime(`${DAY}T23:59:59.999Z`));
afterEach(() => void vi.useRealTimers());
const passMidnight = () => vi.setSystemTime(`${NEXT_DAY}T00:00:00Z`);

const countsOf = async (player: Player) => (await toldTo(player)).map(({ daily }) => daily.counts);
const exportOf = async (url: string, { matchId }: Player) => {
  const headers = { Authorization: `Bearer ${adminToken}` };
  return readReplayFile(await (await fetch(`${url}/admin/matches/${matchId}/export`, { headers })).text());
};

test("a day's level is the same for all, differs by day, level and server, and leaves the dice to the match", async () => {
  const seedsOf = async ({ server, url }, more = {}) => {
    const { seed, level } = await exportOf(url, await server.create({ ...SOLO, ...more }));
    return { dice: seed, level };
  };
  const here = await running([hoard()], {}, { adminToken });
  const [first, second] = [await seedsOf(here), await seedsOf(here)];
  expect(second.level).toEqual(first.level);
  expect(new Set([first.dice, second.dice, first.level.seed]).size).toBe(3);
  expect((await seedsOf(here, { level: "cave" })).level.seed).toBeUndefined();

  const others = [await seedsOf(here, { level: "other" })];
  await here.restart({ dataDir: `${here.dataDir}/another` });
  others.push(await seedsOf(here));
  await here.restart();
  passMidnight();
  others.push(await seedsOf(here));
  expect(new Set([first, ...others].map(({ level }) => JSON.stringify(level.terrain))).size).toBe(4);
});

test("later floors are the day's too", async () => {
  const shaft = (random: () => number) =>
    `@.\n${Array.from({ length: 40 }, () => (random() < 0.5 ? ".." : ".#")).join("\n")}`;
  const game = mine({
    levels: { daily: generated(shaft, { daily: true }) },
    nextFloor: (world) => (world.floor < 2 ? { level: "daily", keep: world.all(miner) } : undefined),
  });
  const { server } = await running([game]);
  const secondFloor = async () => {
    const ada = await server.create({ ...SOLO, game: "mine" });
    await ada.endTurn();
    const { floor } = await ada.until((view) => view.floor?.number === 2);
    expect(floor?.terrain).not.toEqual(ada.terrain);
    return floor?.terrain;
  };
  expect(await secondFloor()).toEqual(await secondFloor());
});

test("a try is used up by its start and not by its lobby, for each level and day", async () => {
  const { server } = await running([hoard()]);
  const profile = newKey();
  const unstarted = await server.create({ ...LOBBY, profile });
  await unstarted.addBot();
  const abandoned = await server.create({ ...SOLO, profile });
  expect((await toldTo(abandoned))[0].daily).toEqual({ day: DAY, counts: true });
  await abandoned.resign();
  await unstarted.start();
  expect(await countsOf(unstarted)).toEqual([false, false]);
  expect(await countsOf(await server.create({ ...SOLO, profile, level: "other" }))).toEqual([true]);
  passMidnight();
  expect(await countsOf(await server.create({ ...SOLO, profile }))).toEqual([true]);
});

test("a second seat, a player with no profile and a rematch do not count, however the match starts", async () => {
  const { server } = await running([hoard()]);
  const [profile, late, withBot] = [newKey(), newKey(), newKey()];
  const full = { ...LOBBY, startsWhenFull: true };
  const nobody = await server.create(full);
  const twins = [];
  for (const name of ["Bo", "Twin"]) twins.push(await server.join(nobody.invite, { name, profile }));
  expect(await countsOf(nobody)).toEqual([false, true, false]);

  await Promise.all(twins.map((each) => each.resign()));
  const host = await server.create({ ...full, players: 2, profile });
  await server.join(host.invite, { name: "Cy", profile: late });
  expect(await countsOf(host)).toEqual([false, true]);

  const ada = await server.create({ ...full, players: 2, profile: withBot });
  await ada.addBot();
  expect(await countsOf(ada)).toEqual([true, false]);
  await loot([ada, 1]);
  expect(await countsOf(await server.rematch(ada, { profile: withBot }))).toEqual([false, false]);
});

test("no other match of the level starts for a profile until its first try is finished or resigned", async () => {
  const { server } = await running([hoard()]);
  const [profile, another] = [newKey(), newKey()];
  const refusal = {
    code: "try-running",
    message: expect.stringMatching(/^Ada's first try.*Finish or resign/),
  };
  const first = await server.create({ ...LOBBY, profile });
  const bo = await server.join(first.invite, { name: "Bo", profile: another });
  await first.start();

  await expect(server.create({ ...SOLO, profile })).rejects.toMatchObject(refusal);
  const full = await server.create({ ...LOBBY, name: "Cy", players: 2, startsWhenFull: true });
  await expect(server.join(full.invite, { name: "Ada", profile })).rejects.toMatchObject(refusal);
  const lobby = await server.create({ ...LOBBY, name: "Cy" });
  await server.join(lobby.invite, { name: "Ada", profile });
  expect(await lobby.start()).toMatchObject(refusal);

  await first.resign();
  expect(await lobby.start()).toEqual({ ok: true });
  // That one is practice, and holds nothing up.
  expect(await countsOf(await server.create({ ...SOLO, profile }))).toEqual([false]);
  await expect(server.create({ ...SOLO, profile: another })).rejects.toMatchObject({ code: "try-running" });
  await loot([bo, 1]);
  expect(await countsOf(await server.create({ ...SOLO, profile: another }))).toEqual([false]);
});

test("a lobby that is started after midnight plays its own day's level, and neither counts nor uses a try", async () => {
  const { server } = await running([hoard()]);
  const profile = newKey();
  const ada = await server.create({ ...LOBBY, profile });
  passMidnight();
  await ada.start();
  expect((await toldTo(ada))[0].daily).toEqual({ day: DAY, counts: false });
  const next = await server.create({ ...SOLO, profile });
  expect((await toldTo(next))[0].daily).toEqual({ day: NEXT_DAY, counts: true });
});

test("a player's export waits for the day's end, and nothing else has the seed or the secret", async () => {
  const { server, url, logged, dataDir, restart } = await running([hoard()], {}, { adminToken });
  const secrets = await query({ dataDir }, "select value from server_secrets");
  expect(secrets.length).toBeGreaterThan(0);
  const profile = newKey();
  const ada = await server.create({ ...LOBBY, players: 1, profile, public: true, spectators: true });
  await ada.start();
  const listed = await server.list();
  await loot([ada, 1]);
  await restart();
  await expect(server.export(ada.ticket)).rejects.toMatchObject({
    code: "day-not-over",
    message: `A daily match can be exported once its day, ${DAY}, has ended in UTC.`,
  });
  const file = await exportOf(url, ada);
  expect(file.level.seed).toHaveLength(43);

  const text = async (route: string, body?: object) => {
    const response = await (body ? post(`${url}/api/${route}?client=9`, body) : fetch(`${url}/api/${route}`));
    expect([route, response.status]).toEqual([route, 200]);
    return response.text();
  };
  const inspected = { match: ada.invite, actor: "looter@34:0" };
  const fetched = [
    JSON.stringify([listed, ada.view, await ada.replay()]),
    await text("games"),
    await text("profile", { profile }),
    await text("watch", { invite: ada.invite }),
    await text("resume", { ticket: ada.ticket }),
    await text("inspect/survey", { match: ada.invite }),
    await text("inspect/actor", { ...inspected, moments: 1 }),
    await text("inspect/page", { ...inspected, page: 0 }),
    ...logged,
  ].join();
  expect(fetched).not.toContain(file.level.seed);
  const report = await admin(url, adminToken, `matches/${ada.matchId}`);
  for (const { value } of secrets) expect(fetched + JSON.stringify([file, report])).not.toContain(value);

  passMidnight();
  const exported = readReplayFile(await server.export(ada.ticket));
  expect(verify(exported, hoard())).toMatchObject({ same: true });
});
