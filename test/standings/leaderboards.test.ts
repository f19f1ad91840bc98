import { newKey } from "takeback/client";
import { scenario } from "takeback/testing";
import { expect, test } from "vitest";
import { BUNDLED } from "../../src/server/cli/bundled-games.ts";
import { hoard } from "../support/hoard.ts";
import { rivals } from "../support/rivals.ts";
import { running } from "../support/running.ts";
import { sandbox } from "../support/sandbox.ts";

test("a leaderboard that is declared wrongly is refused with the remedy", () => {
  expect(() => sandbox({ leaderboard: { score: () => 1, per: ["speed"] } })).toThrow(
    /no lobby choice "speed"/,
  );
  expect(() => sandbox({ leaderboard: { score: () => 1, order: "lowest" } })).toThrow(
    /`order`.* takes: score/,
  );
  expect(() => sandbox({ leaderboard: { score: () => 1, per: "speed" } })).toThrow(/a list of names/);
  expect(() => sandbox({ leaderboard: JSON.parse("{}") })).toThrow(/needs a `score` function/);
  expect(() => sandbox({ leaderboard: { score: () => 1, best: JSON.parse('"low"') } })).toThrow(
    /highest, lowest/,
  );
});

test("a scenario tells a seat's score", () => {
  expect(scenario(rivals({ leaderboard: { score: (world, seat) => world.turn + seat } }), {}).score(1)).toBe(
    2,
  );
});

test("a score that is no number is logged, and costs only that seat its score", async () => {
  const game = rivals({ leaderboard: { score: (_, seat) => (seat === 0 ? Number.NaN : 4) } });
  const { server, logged } = await running([game]);
  const profile = newKey();
  const ada = await server.create({
    game: "sandbox",
    name: "Ada",
    players: 2,
    startsWhenFull: true,
    profile,
  });
  await server.join(ada.invite, { name: "Bo", profile: newKey() });
  await ada.resign();
  expect(await server.result(ada.matchId, profile)).toMatchObject({ score: null, rating: { before: 1000 } });
  expect((await server.leaderboard({ game: "sandbox" })).rows).toMatchObject([{ name: "Bo", value: 4 }]);
  expect((await server.leaderboard({ game: "sandbox", by: "rating" })).players).toBe(2);
  expect(logged.join()).toContain("score for seat 0 is NaN");
});

test("a request for a board that does not exist says why", async () => {
  const { server } = await running([hoard(), rivals()]);
  for (const [request, message] of [
    [{ game: "chess" }, /no game "chess"/],
    [{ game: "hoard", level: "attic" }, /no level "attic"/],
    [{ game: "hoard", picks: { role: "thief" } }, /no choice "role". There is: difficulty/],
    [{ game: "hoard", picks: { difficulty: "mild" } }, /one of: normal, hard/],
    [{ game: "hoard", day: "2020-01-01" }, /not daily/],
    [{ game: "hoard", level: "daily", day: "2021-02-29" }, /day/],
    [{ game: "hoard", limit: 101 }, /limit/],
    [{ game: "sandbox", by: "score" }, /no score of its own/],
    [{ game: "sandbox", level: "field" }, /for the whole game/],
  ] as const)
    await expect(server.leaderboard(request)).rejects.toThrow(message);
  await expect(server.history(newKey(), { after: "x" })).rejects.toThrow(/earlier page/);
  expect(await server.result("\u0000", newKey())).toBeNull();
});

test("of the bundled games Skirmish is rated, and Spree ranks the day's first try even if it is given up", async () => {
  const { server } = await running([...BUNDLED]);
  const { games } = await server.catalogue();
  expect(games.find(({ name }) => name === "skirmish")?.isRated).toBe(true);
  const spree = games.find(({ name }) => name === "spree");
  expect(spree?.isRated).toBeUndefined();
  const request = { game: "spree", level: spree?.dailyLevels?.[0], profile: newKey() };
  await (await server.create({ ...request, name: "Ada", players: 1, startsWhenFull: true })).resign();
  expect(await server.leaderboard(request)).toMatchObject({
    picks: { difficulty: "easy" },
    you: { rank: 1, value: 0 },
  });
});
