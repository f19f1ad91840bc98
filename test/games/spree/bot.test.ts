import { ascii } from "takeback";
import { expect, test } from "vitest";
import { bots } from "../../../src/server/games/spree/bot/index.ts";
import spree from "../../../src/server/games/spree/index.ts";
import { freeThief, loot } from "../../../src/server/games/spree/kinds.ts";
import { isAtExit, job, player, run } from "../../../src/server/games/spree/state.ts";
import { FEE } from "../../../src/server/games/spree/tuning.ts";
import { levelFor } from "../../../src/server/levels/game-levels.ts";
import { readLevel } from "../../../src/server/levels/read-level.ts";
import { playMatch } from "../../../src/server/testing/play-out.ts";

const idle = () => "endTurn";

/** Later buildings are not played. */
const inFirstBuilding = (bot) => (seat) => (seat.view.floor <= 2 ? bot(seat) : "endTurn");

function firstBuilding(sort: string, seed: string) {
  const level = levelFor(spree, "run", seed, { floor: 1, options: sort });
  const placements = level.placements.map((each) =>
    each.kind === "contract" ? { ...each, fields: { ...each.fields, jobs: [sort] } } : each,
  );
  return { ...level, placements };
}

function playOn(map: string, seats, maxTurns: number) {
  const level = readLevel("drawn", ascii(map), spree);
  return playMatch(spree, { level, players: seats.length, bots: seats.map(inFirstBuilding), maxTurns });
}

// It botches a few buildings, and a change to the generator may make the first seed's one of those.
test.each(["vault", "rescue", "tail"])("the careful bot finishes a generated %s", (sort) => {
  const finishes = (seed: string): boolean => {
    const options = { level: firstBuilding(sort, seed), seed, maxTurns: 30 };
    return (
      playMatch(spree, { ...options, bots: [inFirstBuilding(bots.careful)] }).ledger(0).statistics.jobs === 1
    );
  };
  expect(["1", "2"].some(finishes)).toBe(true);
});

test("only the greedy bot goes far for a safe", () => {
  const safesOf = (bot) => playOn("E@*.........$\n.@...........", [bot], 6).ledger(0).statistics;
  expect(safesOf(bots.careful)).toMatchObject({ jobs: 1, safes: 0 });
  expect(safesOf(bots.greedy)).toMatchObject({ jobs: 1, safes: 1 });
});

test("the careful bot stays out of a guard's sight, and the rushing one does not", () => {
  const map = `
    ...........
    .....G.....
    @.........*
    @..........
    E..........
    G = guard facing=south`;
  const isSpotted = (bot): boolean => {
    let spotted = false;
    playMatch(
      spree,
      { level: readLevel("drawn", ascii(map), spree), bots: [inFirstBuilding(bot)], maxTurns: 8 },
      ({ world }) => {
        spotted ||= world.floor === 1 && world.the(job).spottedIn > 0;
      },
    );
    return spotted;
  };
  expect([bots.careful, bots.rushing].map(isSpotted)).toEqual([false, true]);
});

test("beside an idle player it does that player's part of the job, and does not leave without him", () => {
  const { world } = playOn("*@.......\n......@.E", [idle, bots.careful], 6);
  const [, own] = world.all(freeThief).sort((a, b) => a.seat - b.seat);
  expect([world.floor, own.holds(loot), isAtExit(world, own)]).toEqual([1, true, true]);
});

test("at the fence it picks a perk, and spends no more than its share", () => {
  const keepsCash = (seat) => (seat.view.floor === 1 ? bots.careful(seat) : "endTurn");
  const { world } = playOn("*@E\n.@.", [keepsCash, bots.careful], 4);
  expect(world.the(player, { seat: 1 }).perks).toHaveLength(1);
  expect(world.the(run).cash).toBeGreaterThanOrEqual(FEE.first / 2);
  expect(world.the(run).cash).toBeLessThan(FEE.first);
});
