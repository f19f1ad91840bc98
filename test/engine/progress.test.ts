import { defineCommand, defineProgress, type GameDefinition } from "takeback";
import { playOut, scenario } from "takeback/testing";
import { expect, test } from "vitest";
import { hoard } from "../support/hoard.ts";
import { mine } from "../support/mine.ts";

const count = (changes = {}) =>
  defineProgress<number, number | string>({ initial: 0, credit: (sum) => sum + 1, ...changes });

test("a table takes each seat's progress and a daily try, and the last gain counts", () => {
  const daily = { day: "2030-05-06", counts: true };
  const progress = [undefined, { wins: 2, gold: 9 }];
  const play = scenario(hoard(), "@@", { players: 2, progress, daily });
  expect(play.view().variables?.told).toEqual([
    { progress: { wins: 0, gold: 0 }, daily },
    { progress: { wins: 2, gold: 9 }, daily },
  ]);
  play.queue("@", "loot", { gold: "4" });
  expect(play.gain()).toBeUndefined();
  play.endTurn();
  expect([play.gain(0), play.gain(1)]).toEqual([4, undefined]);
  expect(playOut(hoard(), { players: 2, progress }).hash).not.toBe(playOut(hoard(), { players: 2 }).hash);

  const twice = count();
  const setup = (world) => [1, 2].map((gain) => twice.earn(world, 0, gain));
  expect(scenario(mine({ progress: twice, setup })).gain()).toBe(2);
});

test("progress is a secret to a draft, where a gain would be dropped", () => {
  const progress = count();
  const brag = defineCommand({ label: "Brag", cost: 1, execute: ({ world }) => progress.earn(world, 0, 1) });
  const play = scenario(mine({ progress, commands: { brag } }));
  expect(() => play.queue("miner", "brag")).toThrow(/is a secret. Use it inside onResolve/);
});

const inSetup = (use) => () => {
  const progress = count();
  scenario(mine({ progress, setup: (world) => use(progress, world) }));
};
const lobby: GameDefinition["lobby"] = { match: { pace: { choices: ["slow", "fast"] } } };
const locking = (locks) => () => mine({ lobby, progress: count({ locks: () => locks }) });

test.each([
  [() => count({ version: 0 }), "whole number from 1 up"],
  [() => count({ credit: undefined }), "needs an `initial` value and a `credit` function"],
  [() => count({ initial: new Map() }), "The initial progress can hold only plain JSON"],
  [() => mine({ progress: JSON.parse('{ "initial": 0 }') }), "to be made by defineProgress"],
  [locking({ pace: { quick: "No." } }), 'locks "quick" of "pace", which its lobby does not offer'],
  [locking({ pace: { slow: "No." } }), 'locks "slow", the default of "pace"'],
  [inSetup((_, world) => count().of(world, 0)), "Pass it to defineGame as `progress`"],
  [inSetup((progress, world) => progress.of(world, 3)), "The match has no seat 3"],
  [inSetup((progress, world) => progress.earn(world, 0, "x".repeat(16383))), "A gain takes 16385 bytes"],
  [() => scenario(mine(), {}, { progress: [1] }), 'The game "mine" has no `progress`'],
])("mistake %# is named", (slip, message) => {
  expect(slip).toThrow(message);
});
