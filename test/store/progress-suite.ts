import { newKey, type Server } from "takeback/client";
import { expect, onTestFinished, test, vi } from "vitest";
import { readReplayFile } from "../../src/server/replay/replay-file.ts";
import { verify } from "../../src/server/replay/verify.ts";
import { dayOf } from "../../src/server/store/daily-tries.ts";
import { hashOf } from "../../src/server/store/hash.ts";
import type { Write } from "../../src/server/store/journal.ts";
import { GAINS_PER_READ } from "../../src/server/store/progress.ts";
import { hoard, loot, toldTo } from "../support/hoard.ts";
import { running } from "../support/running.ts";
import { nth } from "./journal-suite.ts";
import { countOf, journalAt, type NewStore, query, spied } from "./stores.ts";

const alone = (server: Server, profile: string, more = {}) =>
  server.create({ game: "hoard", name: "Ada", players: 1, startsWhenFull: true, profile, ...more });

const progressOf = async (server: Server, profile: string) =>
  (await server.profile(profile)).games.hoard?.progress;

const fails = () => {
  throw new Error("A slip in the game");
};

/** Version 2 counts in pence. */
const inPence = (changes = {}) =>
  hoard(
    {
      migrate: ({ wins, gold }) => ({ wins, gold: gold * 100 }),
      migrateGain: (gold) => gold * 100,
      ...changes,
    },
    2,
  );

export function progressSuite(newStore: NewStore) {
  test("a gain is credited at the end, the next match reads it after a restart, and its export verifies", async () => {
    const { server, restart } = await running([hoard()], {}, await newStore());
    const profile = newKey();
    const first = await alone(server, profile);
    expect(await toldTo(first)).toEqual([{ progress: { wins: 0, gold: 0 }, daily: null }]);
    expect(await server.profile(profile)).toEqual({ games: {} });
    await loot([first, 7]);
    await restart();
    expect(await progressOf(server, profile)).toEqual({
      version: 1,
      data: { wins: 1, gold: 7 },
      widgets: [{ type: "counter", label: "Gold", value: 7 }],
      locks: { role: { wizard: "Gather 10 gold." } },
    });

    const second = await alone(server, profile, { players: 2, bots: 1 });
    expect((await toldTo(second)).map(({ progress }) => progress.gold)).toEqual([7, 0]);
    await loot([second, 5]);
    expect((await progressOf(server, profile))?.data).toEqual({ wins: 2, gold: 12 });
    const text = await server.export(second.ticket);
    expect(text).not.toContain(hashOf(profile));
    expect(verify(readReplayFile(text), hoard())).toMatchObject({ same: true });
  });

  test("matches at once lose nothing, and two seats of one profile are credited as the first", async () => {
    const { server } = await running([hoard()], {}, await newStore());
    const profile = newKey();
    const solos = await Promise.all([1, 2, 3].map(() => alone(server, profile)));
    const host = await alone(server, profile, { players: 2 });
    const twin = await server.join(host.invite, { name: "Twin", profile });
    await Promise.all([
      ...solos.map((each) => loot([each, 1]).then(() => server.profile(profile))),
      loot([host, 10], [twin, 20]),
    ]);
    expect((await progressOf(server, profile))?.data).toEqual({ wins: 4, gold: 13 });
  });

  test.each([
    ["failed", false],
    ["unknown", false],
    ["unknown", true],
  ] as const)("a gain counts once if the last write is %s (it landed: %s)", async (result, lands) => {
    const { parts, journal } = spied();
    const { server, restart } = await running([hoard()], parts, await newStore());
    const profile = newKey();
    const ada = await alone(server, profile);
    const write = journal().write.bind(journal());
    const spoiled = vi.fn(async (sent: Write) => {
      if (lands) await write(sent);
      return result;
    });
    vi.spyOn(journal(), "write").mockImplementation((sent) => (sent.gains?.length ? spoiled : write)(sent));
    await Promise.all([ada.queue({ type: "loot", actor: ada.view.actors[0], gold: "3" }), ada.endTurn()]);
    await ada.close();
    await vi.waitFor(() => expect(spoiled).toHaveBeenCalled(), { timeout: 20_000 });

    await restart();
    const data = async () => (await progressOf(server, profile))?.data;
    await expect.poll(data, { timeout: 20_000 }).toEqual({ wins: 1, gold: 3 });
    await (await server.resume(ada.ticket)).close();
    await restart();
    expect(await data()).toEqual({ wins: 1, gold: 3 });
  });

  test("of two nodes that credit one profile at once, one is turned away", async () => {
    const store = await newStore();
    const journal = await journalAt(store);
    const gains = [{ profile: "p", version: 1, data: 1 }];
    for (const id of ["a", "b"]) await journal.write(nth(id, 0, { gains }));
    const key = { profile: "p", game: nth("a", 0).record.game };
    const credit = (after: number, match: string) =>
      journal.creditProgress({
        ...key,
        after,
        progress: { version: 1, data: match },
        credited: [{ profile: "p", match_id: match }],
        failed: [],
      });
    expect((await Promise.all([credit(0, "a"), credit(0, "a")])).sort()).toEqual([false, true]);
    expect([await credit(0, "b"), await credit(1, "a")]).toEqual([false, false]);
    expect(await journal.progress(key, 1)).toMatchObject({
      saved: { revision: 1, data: '"a"' },
      gains: [{ match_id: "b" }],
    });
  });

  test("data in a profile, in a gain that waits and in a stored lobby is migrated", async () => {
    const { server, restart } = await running([hoard()], {}, await newStore());
    const profile = newKey();
    await loot([await alone(server, profile), 2]);
    const lobby = await alone(server, profile, { startsWhenFull: false });
    await loot([await alone(server, profile), 3]);
    await lobby.close();
    await restart({ games: [inPence()] });
    expect(await progressOf(server, profile)).toMatchObject({ version: 2, data: { wins: 2, gold: 500 } });
    const ada = await server.resume(lobby.ticket);
    await ada.start();
    expect((await toldTo(ada))[0].progress).toEqual({ wins: 1, gold: 200 });
    await loot([ada, 1]);
    expect(verify(readReplayFile(await server.export(ada.ticket)), inPence())).toMatchObject({ same: true });
  });

  test("an earlier version leaves later data and gains alone, and what it earns is credited afterwards", async () => {
    const { server, restart } = await running([inPence()], {}, await newStore());
    const profile = newKey();
    await loot([await alone(server, profile), 4]);
    await loot([await alone(server, profile), 5]);
    await restart({ games: [hoard()] });
    const ada = await alone(server, profile);
    expect((await toldTo(ada))[0].progress).toEqual({ wins: 0, gold: 0 });
    await loot([ada, 1]);
    expect((await progressOf(server, profile))?.problem).toMatch(/cannot read your progress/);
    await restart();
    expect((await progressOf(server, profile))?.data).toEqual({ wins: 3, gold: 109 });
  });

  test.each([
    ["a credit that throws", { credit: fails }, /A slip in the game/],
    [
      "a credit beyond the limit",
      { credit: () => "é".repeat(9000) },
      /takes 18002 bytes as JSON, and may take 16384/,
    ],
    ["a credit that returns nothing", { credit: () => undefined }, /`credit` can hold only plain JSON/],
    ["a migrate that throws", { migrate: fails }, /A slip in the game/],
  ])("%s is logged, stops no match, and loses nothing", async (_, slip, message) => {
    const { server, restart, logged } = await running([hoard()], {}, await newStore());
    const profile = newKey();
    await loot([await alone(server, profile), 1]);
    await server.profile(profile);
    await restart({ games: [inPence(slip)] });
    for (const gold of [2, 3]) await loot([await alone(server, profile), gold]);
    expect((await progressOf(server, profile))?.problem).toMatch(/It is kept/);
    expect(logged.join()).toMatch(message);
    await restart({ games: [inPence()] });
    const mended = await progressOf(server, profile);
    expect([mended?.data, mended?.problem]).toEqual([{ wins: 3, gold: 105 }, undefined]);
  });

  test("a read folds in a bounded number of gains, and those that fail hold up no other", async () => {
    const store = await newStore();
    const credit = vi.fn(({ wins, gold }, gain) =>
      gain < 0 ? fails() : { wins: wins + 1, gold: gold + gain },
    );
    await (await journalAt(store)).close();
    const profile = newKey();
    const rows = Array.from({ length: 2.5 * GAINS_PER_READ }, (_, index) => {
      const gain = index < 1.5 * GAINS_PER_READ ? -1 : 1;
      return `('${hashOf(profile)}', 'hoard', 'm${index}', 1, '${gain}', ${index}, 0)`;
    });
    await query(store, `insert into profile_gains values ${rows.join(", ")}`);
    const { server } = await running([hoard({ credit })], {}, store);
    const calls = [];
    for (let read = 0; read < 4; read++) {
      credit.mockClear();
      await server.profile(profile);
      calls.push(credit.mock.calls.length / GAINS_PER_READ);
    }
    expect(calls).toEqual([1, 1, 0.5, 0]);
    expect((await progressOf(server, profile))?.data).toMatchObject({ wins: GAINS_PER_READ });
    expect(await countOf(store, "profile_gains")).toBe(1.5 * GAINS_PER_READ);
  });

  test("of daily matches that one profile starts at once, one counts and the others are refused, also after a restart", async () => {
    vi.setSystemTime("2030-05-06T12:00:00Z");
    onTestFinished(() => void vi.useRealTimers());
    const { server, restart } = await running([hoard()], {}, await newStore());
    const [first, second] = [newKey(), newKey()];
    const daily = { level: "daily" };
    const counted = async (players) =>
      (await Promise.all(players.map(toldTo))).filter(([{ daily }]) => daily.counts).length;
    const lobbies = await Promise.all(
      [1, 2, 3].map(() => alone(server, first, { ...daily, startsWhenFull: false })),
    );
    const replies = await Promise.all(lobbies.map((each) => each.start()));
    expect(replies.flatMap(({ code }) => code ?? [])).toEqual(["try-running", "try-running"]);
    const started = lobbies.filter((_, index) => replies[index].ok);
    expect(await counted(started)).toBe(1);
    const created = await Promise.allSettled([1, 2, 3].map(() => alone(server, second, daily)));
    expect(created.flatMap(({ reason }) => reason?.code ?? [])).toEqual(["try-running", "try-running"]);
    expect(await counted(created.flatMap(({ value }) => value ?? []))).toBe(1);
    await started[0].resign();
    await restart();
    await expect(alone(server, second, daily)).rejects.toMatchObject({ code: "try-running" });
    const again = await alone(server, first, daily);
    expect([await counted([again]), again.terrain]).toEqual([0, lobbies[0].terrain]);
  });

  test("nodes that ask for a secret at once get the same, and old tries are dropped", async () => {
    const store = await newStore();
    const journal = await journalAt(store);
    const secrets = await Promise.all(["a", "a", "b"].map((name) => journal.secret(name)));
    expect([secrets[0] === secrets[1], secrets[0] === secrets[2]]).toEqual([true, false]);
    const today = dayOf(Date.now());
    const tries = ["2001-01-01", today].map((day) => ({ day, game: "g", level_name: "l", profile: "p" }));
    await journal.write(nth("a", 0, { tries }));
    await journal.maintain();
    expect(await query(store, "select day from daily_tries")).toEqual([{ day: today }]);
  });
}
