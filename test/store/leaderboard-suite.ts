import { ordinal, rate, rating } from "openskill";
import { pino } from "pino";
import { ascii, drawn } from "takeback";
import { newKey, type Player, type Server } from "takeback/client";
import { expect, test, vi } from "vitest";
import { Counter } from "../../src/server/standings/counter.ts";
import { keyOf } from "../../src/server/store/board-rows.ts";
import { hashOf } from "../../src/server/store/hash.ts";
import type { Journal, Write } from "../../src/server/store/journal.ts";
import { Counting } from "../../src/server/store/leaderboard-store.ts";
import type { FinalState } from "../../src/server/store/match-results.ts";
import { hoard, loot } from "../support/hoard.ts";
import { seeded } from "../support/random.ts";
import { playTurn, rivals } from "../support/rivals.ts";
import { running } from "../support/running.ts";
import { RED } from "../support/sandbox.ts";
import { nth } from "./journal-suite.ts";
import { countOf, journalAt, type NewStore, query, spied } from "./stores.ts";

const RATINGS = { game: "sandbox" };
const counterOf = (journal: Journal) => new Counter(journal.leaderboards, pino({ level: "silent" }));
const over = (player: Player) => player.until(({ phase }) => phase === "over");

/** By openskill alone: the ratings of two new players after the first has won so often. */
function afterWins(wins: number) {
  let [winner, loser] = [rating(), rating()];
  for (let count = 0; count < wins; count++)
    [[winner], [loser]] = rate([[winner], [loser]], { tau: 25 / 300 });
  return [winner, loser].map((each) => Math.round(1000 + 40 * ordinal(each)));
}

async function duel(
  server: Server,
  blue: string,
  red: string | undefined,
  names = ["Ada", "Bo"],
  terms = {},
) {
  const ada = await server.create({ game: "sandbox", name: names[0], players: 2, profile: blue, ...terms });
  const bo = await server.join(ada.invite, { name: names[1], profile: red });
  await ada.start();
  await bo.until(({ phase }) => phase === "plan");
  return { ada, bo };
}

async function beat(...given: Parameters<typeof duel>) {
  const { ada, bo } = await duel(...given);
  await bo.resign();
  await over(ada);
  return ada.matchId;
}

async function looted(server: Server, profile: string, gold: number, more = {}) {
  const request = { game: "hoard", name: "Ada", players: 1, startsWhenFull: true, profile, ...more };
  const player = await server.create(request);
  await loot([player, gold]);
  await player.close();
  return player.matchId;
}

const link = async (server: Server, key: string, into: string) =>
  server.link(key, await server.linkCode(into));

/** The write that ends a match of these profiles, a side each, which the first has won. */
function ending(
  id: string,
  profiles: string[],
  score: number | null = null,
  best: "highest" | "lowest" = "highest",
) {
  const seat = {
    isBot: false,
    resigned: false,
    score,
    isFirstTry: false,
    picks: {},
    statistics: {},
    achievements: [],
  };
  const result: FinalState = {
    ...{ level: "field", day: null, policy: "together", picks: {}, turns: 1 },
    outcome: { winners: ["side 0"], text: "Won." },
    leaderboard: { label: "Score", best, per: [] },
    seats: profiles.map((profile, index) => ({ ...seat, profile, name: profile, side: `side ${index}` })),
  };
  return nth(id, 0, { result });
}

const valuesOn = async (server: Server, request: Parameters<Server["leaderboard"]>[0] = RATINGS) =>
  (await server.leaderboard(request)).rows.map(({ name, value, matches }) => [name, value, matches]);

export function leaderboardSuite(newStore: NewStore) {
  test("a match is rated as its players hear of its end, once, and they are told no ids", async () => {
    const { server, restart } = await running([rivals()], {}, await newStore());
    const [hers, his] = [newKey(), newKey()];
    const id = await beat(server, hers, his);
    const [high, low] = afterWins(1);
    expect(await server.result(id, hers)).toMatchObject({
      verdict: "won",
      others: [{ name: "Bo", side: "red", isBot: false }],
      rating: { before: 1000, after: high },
      placings: { rating: { rank: 1, value: high, players: 2 }, score: null },
    });
    expect(await server.result(id, newKey())).toBeNull();
    await restart();
    await server.open(id, his);
    const board = await server.leaderboard({ ...RATINGS, profile: his, limit: 1 });
    expect(board).toMatchObject({
      players: 2,
      rows: [{ rank: 1, name: "Ada", value: high, matches: 1, isYou: false }],
      you: { rank: 2, name: "Bo", value: low, matches: 1, isYou: true },
    });
    const told = JSON.stringify([board, await server.history(his), await server.result(id, his)]);
    for (const key of [hers, his]) expect(told).not.toContain(hashOf(key));
  });

  test("a draw is rated, and nothing is against a bot, no profile, oneself or a profile joined meanwhile", async () => {
    const game = rivals({ outcome: (world) => (world.turn > 1 ? drawn(["blue", "red"]) : undefined) });
    const { server } = await running([game], {}, await newStore());
    const [hers, second] = [newKey(), newKey()];
    const solo = await server.create({ ...RATINGS, name: "Ada", players: 2, bots: 1, profile: hers });
    await solo.start();
    await solo.resign();
    await beat(server, hers, undefined);
    await beat(server, hers, hers);
    const { bo: twin } = await duel(server, hers, second);
    await link(server, second, hers);
    await twin.resign();
    expect(await valuesOn(server)).toEqual([]);
    expect((await server.history(second)).matches.map((match) => match.rating)).toEqual([
      null,
      null,
      null,
      null,
    ]);

    const { ada, bo } = await duel(server, hers, newKey());
    await playTurn(ada, bo);
    expect(await server.result(ada.matchId, second)).toMatchObject({
      verdict: "drawn",
      rating: { before: 1000 },
    });
    expect((await server.leaderboard(RATINGS)).rows.map(({ rank }) => rank)).toEqual([1, 1]);
  });

  test("a host who kicks an opponent loses by it at once, unless that one had gone", async () => {
    const { server } = await running([rivals()], {}, await newStore());
    const hers = newKey();
    const left = await duel(server, hers, newKey());
    await left.bo.close();
    await left.ada.until(({ seats }) => !seats[1]?.connected);
    await left.ada.kick(1);
    expect(await valuesOn(server)).toEqual([]);

    const { ada } = await duel(server, hers, newKey());
    await ada.kick(1);
    expect(await valuesOn(server)).toEqual([["Ada", afterWins(1)[1], 1]]);
    await ada.resign();
    expect(await valuesOn(server)).toEqual([["Ada", afterWins(1)[1], 1]]);
  });

  test("a host who kicks a teammate, and so ends the rating of the match, loses by it too", async () => {
    const levels = { pairs: ascii(`@@..RR${RED}`) };
    const { server } = await running([rivals({ levels })], {}, await newStore());
    const ada = await server.create({ game: "sandbox", name: "Ada", players: 4, profile: newKey() });
    const others = [];
    for (const name of ["Bo", "Cy", "Di"])
      others.push(await server.join(ada.invite, { name, profile: newKey() }));
    await ada.start();
    await ada.kick(others.find(({ view }) => view.side === ada.view.side).seat);
    expect(await valuesOn(server)).toEqual([["Ada", afterWins(1)[1], 1]]);
  });

  test("a loser who goes away loses when the bot that stands in does", async () => {
    const game = rivals({
      outcome: (world) => (world.turn > 1 ? { winners: ["blue"], text: "Won." } : undefined),
    });
    const { server } = await running([game], {}, await newStore());
    const { ada, bo } = await duel(server, newKey(), newKey(), undefined, { standInSeconds: 0.05 });
    await bo.close();
    await playTurn(ada);
    expect((await valuesOn(server)).map(([, value]) => value)).toEqual(afterWins(1));
  });

  test.each(["failed", "lost", "unknown"] as const)(
    "an end whose write is %s is rated once",
    async (fault) => {
      const { parts, journal } = spied();
      const { server } = await running([rivals()], parts, await newStore());
      const { ada, bo } = await duel(server, newKey(), newKey());
      const write = journal().write.bind(journal());
      const spy = vi.spyOn(journal(), "write").mockImplementation(async (each: Write) => {
        if (!each.result) return write(each);
        spy.mockRestore();
        if (fault === "unknown") await write(each);
        return fault === "failed" ? "failed" : "unknown";
      });
      await expect
        .poll(async () => (await bo.resign()).ok || bo.view.phase === "over", { timeout: 20_000 })
        .toBe(true);
      await over(ada);
      expect((await valuesOn(server)).map(([, ...figures]) => figures)).toEqual(
        afterWins(1).map((each) => [each, 1]),
      );
    },
  );

  test("a count that dies at any step leaves nothing, and counts that race take each result once and in order", async () => {
    const store = await newStore();
    const journal = await journalAt(store);
    const other = store.databaseUrl ? await journalAt(store) : journal;
    for (let match = 10; match < 35; match++) await journal.write(ending(`m${match}`, ["a", "b"], match));
    for (const step of ["profileOf", "row", "put", "noteRating", "add"] as const) {
      const real = Counting.prototype[step];
      const spy = vi.spyOn(Counting.prototype, step).mockImplementation(async function (
        this: Counting,
        ...given: unknown[]
      ) {
        await Reflect.apply(real, this, given);
        throw new Error("Killed");
      });
      await expect(counterOf(journal).catchUp()).rejects.toThrow("Killed");
      spy.mockRestore();
      for (const table of ["leaderboard_rows", "leaderboard_counts", "match_results where counted = 1"])
        expect(await countOf(store, table)).toBe(0);
    }
    await Promise.all([journal, other, journal, other].map((each) => counterOf(each).catchUp()));
    const { rows } = await journal.leaderboards.page(RATINGS, 5);
    expect(rows.map(({ value, matches }) => [value, matches])).toEqual(
      afterWins(25).map((each) => [each, 25]),
    );
    expect((await journal.results.read("m11"))?.seats[0]?.rating).toEqual({
      before: afterWins(1)[0],
      after: afterWins(2)[0],
    });
  });

  test("a damaged result holds up no other", async () => {
    const store = await newStore();
    const journal = await journalAt(store);
    for (const id of ["m1", "m2"]) await journal.write(ending(id, ["a", "b"]));
    await query(store, "update match_results set data = '{' where match_id = 'm1'");
    await counterOf(journal).catchUp();
    expect((await journal.leaderboards.page(RATINGS, 5)).rows.map(({ value }) => value)).toEqual(
      afterWins(1),
    );
    expect(await journal.leaderboards.hasWaiting()).toBe(false);
  });

  test.each(["highest", "lowest"] as const)(
    "with the %s best, each rank is what sorting gives, through bans and erasures",
    async (best) => {
      const store = await newStore();
      const journal = await journalAt(store);
      const random = seeded(best);
      const scores = [0, -0, 1, -1, 0.1, -0.1, 16, 256, 1e-300, 2 ** 53 - 1, 1 - 2 ** 53];
      const sign = best === "highest" ? 1 : -1;
      const bests = new Map<string, number>();
      const writes = Array.from({ length: 60 }, (_, match) => {
        const score = random.below(2) ? random.pick(scores) : (random.below(2000) - 1000) / 7;
        const profile = `p${match % 30}`;
        bests.set(profile, Math.max(sign * score, bests.get(profile) ?? -Infinity));
        return journal.write(ending(`m${match}`, [profile], score, best));
      });
      await Promise.all(writes);
      await counterOf(journal).catchUp();
      const ban = (player: string, until: number | null) =>
        journal.moderation.impose(player, { kind: "ban", until, reason: null, name: null });
      await Promise.all([ban("p1", null), ban("p2", Date.now() + 60_000), ban("p3", Date.now() - 1)]);
      await journal.moderation.erase("p4");
      const board = { game: "sandbox", score: { level: "field", day: null, picks: {}, best } };
      for (const gone of ["p1", "p2", "p4"]) {
        bests.delete(gone);
        expect((await journal.leaderboards.page(board, 0, gone)).you).toBeNull();
      }
      const { rows } = await journal.leaderboards.page(board, 100);
      expect(rows).toHaveLength(27);
      for (const [profile, own] of bests) {
        const rank = 1 + [...bests.values()].filter((each) => each > own).length;
        expect(await journal.leaderboards.page(board, 0, profile)).toMatchObject({
          players: 27,
          you: { rank },
        });
        expect(rows.find(({ name }) => name === profile)).toMatchObject({ rank, value: sign * own + 0 });
      }
      await journal.moderation.lift("p1", "ban");
      expect((await journal.leaderboards.page(board, 0, "p1")).you?.name).toBe("p1");
      for (let player = 0; player < 30; player++) await journal.moderation.erase(`p${player}`);
      expect(await countOf(store, `leaderboard_counts where board = '${keyOf(board)}'`)).toBe(0);
    },
  );

  test("scores have a board for each level and choice, and a daily one has first tries only", async () => {
    const { server } = await running([hoard()], {}, await newStore());
    const [hers, his] = [newKey(), newKey()];
    await looted(server, hers, 7);
    const worse = await looted(server, hers, 3);
    await looted(server, hers, 9, { picks: { difficulty: "hard" } });
    await looted(server, his, 8, { name: "Bo" });
    expect(await valuesOn(server, { game: "hoard" })).toEqual([
      ["Bo", 8, 1],
      ["Ada", 7, 2],
    ]);
    expect(await valuesOn(server, { game: "hoard", picks: { difficulty: "hard" } })).toEqual([["Ada", 9, 1]]);
    expect(await server.result(worse, hers)).toMatchObject({
      score: 3,
      placings: { score: { rank: 2, value: 7 } },
    });

    await looted(server, hers, 2, { level: "daily" });
    const practice = await looted(server, hers, 20, { level: "daily" });
    expect(await valuesOn(server, { game: "hoard", level: "daily" })).toEqual([["Ada", 2, 1]]);
    expect(await valuesOn(server, { game: "hoard", level: "daily", day: "2020-02-29" })).toEqual([]);
    expect(await server.result(practice, hers)).toMatchObject({ score: 20, placings: { score: null } });
  });

  test("joined profiles are one row: the longer rating, the best score and the worse daily try", async () => {
    const { server } = await running([rivals(), hoard()], {}, await newStore());
    const [old, fresh, his] = [newKey(), newKey(), newKey()];
    for (const _ of [1, 2]) await beat(server, his, old, ["Bo", "Ada"]);
    await beat(server, fresh, newKey(), ["Fresh", "Cy"]);
    for (const level of ["cave", "daily"]) {
      await looted(server, old, 3, { level });
      await looted(server, fresh, 9, { level, name: "Fresh" });
    }
    await server.leaderboard(RATINGS);
    await link(server, fresh, old);
    const board = await server.leaderboard({ ...RATINGS, profile: fresh, limit: 1 });
    expect(board).toMatchObject({
      players: 3,
      you: { name: "Ada", value: afterWins(2)[1], matches: 3, rank: 3 },
    });
    expect(await valuesOn(server, { game: "hoard" })).toEqual([["Ada", 9, 2]]);
    expect(await valuesOn(server, { game: "hoard", level: "daily" })).toEqual([["Ada", 3, 2]]);
    expect((await server.history(fresh)).matches).toHaveLength(7);
  });

  test("a history is paged, lists matches that have no stored result, and outlives those that have one", async () => {
    const store = await newStore();
    const { server, restart } = await running([hoard()], {}, store);
    const profile = newKey();
    const ids: string[] = [];
    for (const gold of [1, 2, 3, 4, 5]) ids.unshift(await looted(server, profile, gold));
    await restart({}, async () => {
      for (const table of ["match_results", "match_result_seats"])
        await query(store, `delete from ${table} where match_id = '${ids[2]}'`);
    });
    const first = await server.history(profile, { limit: 3 });
    const second = await server.history(profile, { limit: 2, after: first.next ?? "" });
    expect(
      [...first.matches, ...second.matches].map(({ matchId, score, isKept }) => [matchId, score, isKept]),
    ).toEqual([5, 4, null, 2, 1].map((score, index) => [ids[index], score, true]));
    expect(second.next).toBeNull();
    await restart({ retention: { finishedDays: 1e-9 } });
    await expect
      .poll(async () => (await server.history(profile)).matches.map(({ score, isKept }) => [score, isKept]), {
        timeout: 20_000,
      })
      .toEqual([5, 4, 2, 1].map((score) => [score, false]));
  });
}
