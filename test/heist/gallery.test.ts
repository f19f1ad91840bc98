import { expect, test } from "vitest";
import { Match } from "../../src/server/engine/match.ts";
import heist from "../../src/server/games/heist/index.ts";
import { contextOf, playHeist } from "../support/headless.ts";

const winnersOf = async (seed: string, careful: boolean) =>
  (await playHeist(Match.start(contextOf(heist), seed, 1), careful)).winners;

test("the gallery is won by a crew that takes care", async () => {
  expect(await winnersOf("a", true)).toEqual(["crew"]);
});

test.each(["a", "b", "c"])("and lost by one that runs straight for the loot (seed %s)", async (seed) => {
  expect(await winnersOf(seed, false)).toEqual([]);
});
