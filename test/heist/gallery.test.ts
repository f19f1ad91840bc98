import { playOut, scenario } from "takeback/testing";
import { expect, test } from "vitest";
import { Match } from "../../src/server/engine/match.ts";
import heist from "../../src/server/games/heist/index.ts";
import { contextOf } from "../support/headless.ts";
import { reckless } from "../support/reckless.ts";

const isWon = (options) => playOut(heist, options).outcome.winners.length > 0;

// `npm run bench -- balance` has the rates over many seeds.
test("the gallery is won by the bot, and lost by a crew that runs straight for the loot", () => {
  expect([1, 2, 3].some((seed) => isWon({ seed }))).toBe(true);
  expect([1, 2].map((seed) => isWon({ seed, bots: [reckless] }))).toEqual([false, false]);
});

test("left alone, nobody in the gallery grows suspicious, through a change of shift", () => {
  const play = scenario(heist, { level: "gallery" }).endTurn(30);
  const states = play.world.all().flatMap(({ id, kind }) => (kind.brain ? play.decisions(id) : []));
  expect(states.length).toBeGreaterThan(1000);
  expect(states.flatMap(({ changes }) => changes)).toEqual([]);
});

test("left alone, every guard and dog in the gallery walks what he showed", () => {
  const seer = {
    ...heist.kinds.get("thief"),
    senses: [{ name: "all", covers: (_, world) => world.all().map(({ at }) => at) }],
  };
  const match = Match.start(
    contextOf({ ...heist, kinds: new Map([...heist.kinds, ["thief", seer]]) }),
    "1",
    1,
  );
  const walkers = () => match.frame("crew").entities.filter(({ kind }) => kind === "guard" || kind === "dog");
  for (let turn = 1; turn < 16; turn++) {
    const shown = walkers().map(({ at, marks }) => marks.find(({ type }) => type === "path")?.nodes ?? [at]);
    const walked = walkers().map(({ at }) => [at]);
    for (match.timeUp(); match.running; ) {
      match.tick();
      for (const [index, { at }] of walkers().entries())
        if (at !== walked[index].at(-1)) walked[index].push(at);
    }
    expect([shown.length, walked]).toEqual([5, shown]);
  }
});
