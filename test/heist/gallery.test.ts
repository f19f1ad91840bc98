import { bestSeeker } from "takeback/space";
import { playOut, scenario } from "takeback/testing";
import { expect, test } from "vitest";
import { Match } from "../../src/server/engine/match.ts";
import heist from "../../src/server/games/heist/index.ts";
import { contextOf } from "../support/headless.ts";

/** Runs straight for the loot and then the exit. */
function reckless({ world, actors, options, preview }) {
  const [prize, exit] = ["loot-1", "exit-1"].map((id) => world.find(id));
  const blocked = world.nodesWith(({ kind }) => kind.name === "crate");
  const orders = actors.flatMap((thief) => {
    const [, to] = bestSeeker.seek(world.terrain.graph, thief.at, (prize.holder ? exit : prize).at, {
      blocked,
    }).nodes;
    const doors = options(thief, "open").filter(({ door }) => world.find(door).at === to);
    return [...(prize.holder ? [] : options(thief, "take")), ...doors, { type: "move", actor: thief.id, to }];
  });
  return orders.find((order) => preview(order).ok) ?? "endTurn";
}

const wins = (options) =>
  [1, 2, 3, 4, 5].filter((seed) => playOut(heist, { seed, ...options }).outcome.winners.length > 0).length;

test("the bot wins the gallery in most matches", () => {
  expect(wins({})).toBeGreaterThanOrEqual(3);
});

test("a crew that runs straight for the loot mostly loses", () => {
  expect(wins({ bots: [reckless] })).toBeLessThanOrEqual(1);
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
