import { pino } from "pino";
import { newKey, type Server } from "takeback/client";
import { expect, onTestFinished, test, vi } from "vitest";
import { LIMITS } from "../../shared/protocol/limits.ts";
import { Profiles } from "../../src/server/lobby/profiles.ts";
import { hashOf } from "../../src/server/store/hash.ts";
import { hoard, loot, toldTo } from "../support/hoard.ts";
import { running } from "../support/running.ts";
import { countOf, journalAt, type NewStore, query, spied } from "./stores.ts";

const TABLES = ["profile_devices", "profile_joins", "profile_codes", "profile_settings"];
const SOLO = { game: "hoard", name: "Ada", players: 1, startsWhenFull: true };
const merge = (one, other) => ({ wins: one.wins + other.wins, gold: one.gold + other.gold });

const keys = (count: number) => Array.from({ length: count }, newKey);
const refusal = (code: string) => ({ code });
const win = async (server: Server, profile: string, gold: number) => {
  await loot([await server.create({ ...SOLO, profile }), gold]);
  await server.profile(profile);
};
const careerOf = async (server: Server, key: string) => (await server.profile(key)).games.hoard;
const link = async (server: Server, key: string, to: string) => server.link(key, await server.linkCode(to));
const devicesOf = async (server: Server, key: string) => (await server.devices(key)).devices;
const idOf = async (server: Server, key: string) =>
  (await devicesOf(server, key)).find(({ isThis }) => isThis)?.id ?? "";

export function deviceSuite(newStore: NewStore) {
  test("a guest costs no row, and the store holds no key and no code", async () => {
    const store = await newStore();
    const { server } = await running([hoard()], {}, store);
    const [ada, phone] = keys(2);
    await win(server, ada, 1);
    expect(await server.settings(ada, { name: "Ada" })).toBeNull();
    expect(await server.devices(ada)).toEqual({
      devices: [{ id: expect.any(String), label: "", addedAt: null, isThis: true }],
      recoveryKeyMadeAt: null,
    });
    for (const table of TABLES) expect(await countOf(store, table)).toBe(0);

    await link(server, phone, ada);
    const codes = [await server.linkCode(ada), await server.recoveryKey(ada)];
    const stored = JSON.stringify(
      await Promise.all(TABLES.map((table) => query(store, `select * from ${table}`))),
    );
    for (const secret of [ada, phone, ...codes, ...codes.map((code) => code.replaceAll("-", ""))])
      expect(stored).not.toContain(secret);
    expect(JSON.stringify(await server.devices(phone))).not.toContain(hashOf(ada));
  });

  test("a code works across a restart, once, for ten minutes, and not where it was made", async () => {
    const store = await newStore();
    const { server, restart } = await running([hoard()], {}, store);
    const [ada, phone, ...others] = keys(5);
    const [voided, code] = [await server.linkCode(ada), await server.linkCode(ada, { label: "Desk" })];
    await restart();
    await expect(server.link(phone, voided)).rejects.toMatchObject(refusal("unknown-code"));
    await expect(server.link(ada, code)).rejects.toMatchObject(refusal("own-code"));
    await server.link(phone, code, { label: "Phone" });
    expect(await devicesOf(server, phone)).toMatchObject([
      { label: "Desk", isThis: false },
      { label: "Phone", isThis: true },
    ]);

    const wanted = await server.linkCode(ada);
    const tries = await Promise.allSettled(others.map((key) => server.link(key, wanted)));
    expect(tries.filter(({ status }) => status === "fulfilled")).toHaveLength(1);

    const late = await server.linkCode(ada);
    onTestFinished(() => void vi.useRealTimers());
    vi.setSystemTime(Date.now() + LIMITS.codeSeconds * 1000 + 1);
    await expect(server.link(newKey(), late)).rejects.toMatchObject(refusal("unknown-code"));
    await restart({}, async () => {
      const journal = await journalAt(store);
      await journal.maintain();
      await journal.close();
    });
    expect(await countOf(store, "profile_codes")).toBe(0);
  });

  test("wrong codes count as guesses", async () => {
    const { server } = await running(
      [hoard()],
      {},
      { ...(await newStore()), quotas: { wrongInvitesPerMinute: 2 } },
    );
    const code = await server.linkCode(newKey());
    for (const wrong of ["AAAA-AAAA-AAAA", "\u0000"])
      await expect(server.link(newKey(), wrong)).rejects.toMatchObject(refusal("unknown-code"));
    await expect(server.link(newKey(), code)).rejects.toMatchObject(refusal("too-many-guesses"));
  });

  test("a recovery key is read as a person would copy it, lasts, and is voided by the next", async () => {
    const { server } = await running([hoard()], {}, await newStore());
    const [ada, first, second] = keys(3);
    await win(server, ada, 4);
    const key = await server.recoveryKey(ada);
    expect(key).toMatch(/^(\w{4}-){5}\w{4}$/);
    const alike = { 0: "o", 1: "l", 2: "z", 5: "s", 6: "g", 8: "b", V: "u", "-": " – " };
    await server.link(first, ` ${[...key].map((each) => alike[each] ?? each.toLowerCase()).join("")}\n`);
    await server.link(second, key);
    await server.link(second, key);
    expect(await devicesOf(server, ada)).toHaveLength(3);
    expect((await careerOf(server, second)).progress?.data).toEqual({ wins: 1, gold: 4 });
    await server.recoveryKey(first);
    await expect(server.link(newKey(), key)).rejects.toMatchObject(refusal("unknown-code"));
  });

  test("a chain of links adds the records up, and a match that was running credits the whole", async () => {
    const { server } = await running([hoard({ merge })], {}, await newStore());
    const [ada, bo, cy, stranger] = keys(4);
    for (const [index, key] of [ada, bo, cy, stranger].entries()) await win(server, key, 2 ** index);
    const underWay = await server.create({ ...SOLO, profile: cy });
    const written = await server.recoveryKey(cy);
    await link(server, cy, bo);
    await link(server, cy, ada);
    expect(await server.matches(ada)).toHaveLength(4);
    await expect(server.open(underWay.matchId, stranger)).rejects.toMatchObject(refusal("unknown-match"));
    await loot([await server.open(underWay.matchId, ada), 10]);
    const recovered = newKey();
    await server.link(recovered, written);
    const careers = await Promise.all([ada, bo, cy, recovered].map((key) => careerOf(server, key)));
    for (const career of careers)
      expect(career).toMatchObject({ levelsWon: { cave: 4 }, progress: { data: { wins: 4, gold: 17 } } });
    expect((await toldTo(await server.create({ ...SOLO, profile: bo })))[0].progress.gold).toBe(17);
    expect(await careerOf(server, stranger)).toMatchObject({
      levelsWon: { cave: 1 },
      progress: { data: { gold: 8 } },
    });
  });

  test("two that link to each other at once become one profile", async () => {
    const store = await newStore();
    const { parts, journal } = spied();
    const { server } = await running([hoard({ merge })], parts, store);
    // As another node would, where there can be one.
    const { profiles } = store.databaseUrl ? await journalAt(store) : journal();
    const there = new Profiles(profiles, pino({ level: "silent" }));
    const here = new Profiles(journal().profiles, pino({ level: "silent" }));
    const [ada, bo] = keys(2);
    await Promise.all([win(server, ada, 1), win(server, bo, 2)]);
    const [toAda, toBo] = [await server.linkCode(ada), await there.linkCode(bo, {})];
    await Promise.all([here.link(ada, toBo, {}), there.link(bo, toAda, {})]);
    for (const { progress } of await Promise.all([careerOf(server, ada), careerOf(server, bo)]))
      expect(progress?.data).toEqual({ wins: 2, gold: 3 });
    expect([await countOf(store, "profile_joins"), await countOf(store, "profile_progress")]).toEqual([1, 1]);
  });

  test("without a merge that works, the progress credited more often counts, and the other is kept", async () => {
    const { server, restart } = await running([hoard()], {}, await newStore());
    const [fresh, veteran] = keys(2);
    await win(server, fresh, 1);
    for (const gold of [2, 4]) await win(server, veteran, gold);
    await link(server, veteran, fresh);
    await win(server, fresh, 8);
    expect((await careerOf(server, fresh)).progress?.data).toEqual({ wins: 3, gold: 14 });
    await restart({ games: [hoard({ merge: () => undefined })] });
    expect((await careerOf(server, fresh)).progress).toMatchObject({
      data: { gold: 14 },
      problem: expect.stringContaining("It is kept"),
    });
    await restart({ games: [hoard({ merge })] });
    expect((await careerOf(server, fresh)).progress?.data).toEqual({ wins: 4, gold: 15 });
  });

  test("linking gives no second daily try, even to a lobby from before the link", async () => {
    const { server } = await running([hoard()], {}, await newStore());
    const countsOf = async (player) => (await toldTo(player)).map(({ daily }) => daily.counts);
    const tryAs = async (profile: string, level: string) => {
      const player = await server.create({ ...SOLO, level, profile });
      const counts = await countsOf(player);
      await player.resign();
      return counts;
    };
    const [ada, bo] = keys(2);
    expect(await tryAs(bo, "daily")).toEqual([true]);
    const lobby = await server.create({ game: "hoard", name: "Bo", level: "other", players: 2, profile: bo });
    const twin = await server.join(lobby.invite, { name: "Ada", profile: ada });
    await link(server, bo, ada);
    expect(await tryAs(ada, "daily")).toEqual([false]);
    await lobby.start();
    expect(await countsOf(lobby)).toEqual([true, false]);
    await expect(tryAs(ada, "other")).rejects.toMatchObject({ code: "try-running" });
    await Promise.all([lobby.resign(), twin.resign()]);
    expect(await tryAs(ada, "other")).toEqual([false]);
  });

  test("settings start from the code's maker, change one by one, and have a size", async () => {
    const { server } = await running([hoard()], {}, await newStore());
    const [ada, phone, stranger] = keys(3);
    const code = await server.linkCode(ada, { settings: { name: "Ada" } });
    expect(await server.settings(ada)).toBeNull();
    await server.link(phone, code, { settings: { name: "Phone", speed: 2, odd: "\u0000" } });
    expect(await server.settings(ada)).toEqual({ name: "Ada", speed: 2, odd: "\u0000" });
    await Promise.all([
      server.settings(ada, { keys: ["z"] }),
      server.settings(phone, { speed: null, odd: null }),
    ]);
    expect(await server.settings(phone)).toEqual({ name: "Ada", keys: ["z"] });

    const half = "x".repeat(LIMITS.settingsBytes / 2);
    await server.settings(ada, { first: half });
    await expect(server.settings(ada, { second: half })).rejects.toMatchObject(refusal("settings-too-large"));
    expect(await server.settings(stranger)).toBeNull();
    await server.link(stranger, await server.linkCode(ada), { settings: { second: half, small: true } });
    expect(Object.keys((await server.settings(ada)) ?? {})).toEqual(["name", "keys", "first", "small"]);
  });

  test.each(["revoked", "changed"])(
    "a key that was %s opens nothing, and its ticket and record last",
    async (how) => {
      const { parts, journal } = spied();
      const { server } = await running([hoard()], parts, await newStore());
      const [old, next] = keys(2);
      const player = await server.create({ ...SOLO, profile: old });
      const lobby = await server.create({ game: "hoard", name: "Bo" });
      if (how === "revoked") await link(server, next, old);
      const [code, id] = [await server.linkCode(old), await idOf(server, old)];
      await (how === "revoked" ? server.revoke(next, id) : server.changeKey(old, next));

      const calls = [
        () => server.profile(old),
        () => server.create({ ...SOLO, profile: old }),
        () => server.quick({ game: "hoard", name: "Ada", profile: old }),
        () => server.join(lobby.invite, { name: "Ada", profile: old }),
        () => server.matches(old),
        () => server.open(player.matchId, old),
        () => server.hide(player.matchId, old),
        () => server.devices(old),
        () => server.settings(old),
        () => server.linkCode(old),
        () => server.recoveryKey(old),
        () => server.revoke(old, id),
        () => server.changeKey(old, newKey()),
        async () => server.link(old, await server.linkCode(newKey())),
      ];
      for (const call of calls) await expect(call()).rejects.toMatchObject(refusal("revoked"));
      await expect(server.link(newKey(), code)).rejects.toMatchObject(refusal("unknown-code"));
      await expect(server.changeKey(next, old)).rejects.toMatchObject(refusal("key-in-use"));
      expect(await journal().profiles.devicesOf(hashOf(old))).toEqual([hashOf(next)]);
      await loot([await server.resume(player.ticket), 5]);
      expect((await careerOf(server, next)).progress?.data).toEqual({ wins: 1, gold: 5 });
    },
  );

  test("a profile reaches no other's device or record, and cannot lock itself out", async () => {
    const { server } = await running([hoard()], {}, await newStore());
    const [ada, bo] = keys(2);
    await win(server, bo, 1);
    const [own, others] = [await idOf(server, ada), await idOf(server, bo)];
    await expect(server.revoke(ada, others)).rejects.toMatchObject(refusal("unknown-device"));
    const seated = newKey();
    await (await server.create({ game: "hoard", name: "Cy", profile: seated })).start();
    for (const used of [bo, seated])
      await expect(server.changeKey(ada, used)).rejects.toMatchObject(refusal("key-in-use"));
    await expect(server.revoke(ada, own)).rejects.toMatchObject(refusal("last-device"));
    const written = await server.recoveryKey(bo);
    expect(await server.profile(written.replaceAll("-", ""))).toEqual({ games: {} });
    expect(await server.profile(hashOf(bo))).toEqual({ games: {} });
    await server.revoke(bo, others);
    await server.link(ada, written);
    expect(await devicesOf(server, ada)).toHaveLength(1);
    expect((await careerOf(server, ada)).levelsWon).toEqual({ cave: 1 });
  });

  test("a code stops at the limit on devices and stays good, and a recovery key makes room", async () => {
    const store = await newStore();
    const { server } = await running([hoard()], {}, store);
    const [ada, pair, partner, single] = keys(4);
    const written = await server.recoveryKey(ada);
    for (const key of keys(LIMITS.devices - 2)) await server.link(key, written);
    await link(server, partner, pair);
    const code = await server.linkCode(ada);
    await expect(server.link(pair, code)).rejects.toMatchObject(refusal("too-many-devices"));
    await server.link(single, code);
    await expect(server.linkCode(ada)).rejects.toMatchObject(refusal("too-many-devices"));
    await server.link(pair, written);
    expect(await devicesOf(server, partner)).toHaveLength(LIMITS.devices);
    await expect(server.profile(ada)).rejects.toMatchObject(refusal("revoked"));

    const rows = keys(LIMITS.joinedProfiles).map((member) => `('${member}', '${hashOf(ada)}')`);
    await query(store, `insert into profile_joins values ${rows.join(", ")}`);
    const before = await devicesOf(server, partner);
    await expect(server.link(newKey(), written)).rejects.toMatchObject(refusal("too-many-joins"));
    expect(await devicesOf(server, partner)).toEqual(before);
  });
}
