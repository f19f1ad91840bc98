import { readFileSync } from "node:fs";
import { randomBot } from "takeback";
import { playOut, scenario, simulate } from "takeback/testing";
import { expect, test } from "vitest";
import crypt from "../../../examples/genres/crypt.ts";
import fleet from "../../../examples/genres/fleet.ts";
import front from "../../../examples/genres/front.ts";
import hunt from "../../../examples/genres/hunt.ts";

const GAMES = [fleet, front, hunt, crypt];

test.each(GAMES)("$name keeps the promises, and each oracle has something to judge", (game) => {
  const tally = simulate(game, { matches: 1, maxTurns: 4, thorough: true, onWarning: expect.fail });
  expect(Math.min(tally.reloads, tally.ticksCompared, tally.plans, tally.commandsTried)).toBeGreaterThan(0);
});

test.each(GAMES)("$name is short, and uses the public entry points only", ({ name }) => {
  const source = readFileSync(`examples/genres/${name}.ts`, "utf8");
  expect(source.split("\n").length).toBeLessThan(260);
  expect(source.match(/from "(?!takeback(\/kit|\/space)?")/g)).toBeNull();
});

test.each([
  [fleet, ["west", "east"]],
  [front, ["blue", "red"]],
  [hunt, ["runner", "hunters"]],
])("in game %# the stock bot beats the random one from either side", (game, sides) => {
  const winners = [
    [game.bot, randomBot],
    [randomBot, game.bot],
  ].map((bots) => playOut(game, { bots }).outcome.winners[0]);
  expect(winners).toEqual(sides);
});

test("in fleet, a hit shows that cell and no more of the ship, until it sinks", () => {
  const play = scenario(fleet);
  const [west, east] = play.world.all(fleet.kinds.get("admiral")).sort((a, b) => a.seat - b.seat);
  play.queue(east, "place", { ship: "cutter", bow: 8, heading: "east" });
  expect(play.view(0).entities).toEqual([]);
  const shoot = (at) => {
    play.queue(west, "fire", { at });
    play.send({ type: "commit" });
    return play
      .tick(Infinity)
      .view(0)
      .entities.filter(({ side }) => side === "east")
      .map(({ fields }) => fields);
  };
  play.endTurn();
  expect([play.view(0).entities.length, shoot(8)]).toEqual([12, [{ hit: true, wrecked: false }]]);
  expect(play.view(0).entities.find(({ side }) => side === "east").facing).toBe(0);
  expect([shoot(9).length, play.view(0).variables.sunk]).toEqual([2, ["east cutter"]]);
});

test("in hunt, the hunters see the runner only when he shows himself", () => {
  const play = scenario(hunt);
  const seen = () => play.view(1).entities.some(({ kind }) => kind === "runner");
  expect([seen(), play.endTurn(2) && seen(), play.endTurn() && seen()]).toEqual([false, false, true]);
});

test("in crypt, each player has the class picked and a hand of their own", () => {
  const play = scenario(
    crypt,
    {},
    { players: 2, picks: { seats: [{ calling: "mystic" }, { calling: "ranger" }] } },
  );
  const hands = (seat) =>
    play
      .view(seat)
      .entities.filter(({ side }) => side === "players")
      .map(({ kind, fields }) => [kind, fields.hand?.length]);
  expect([hands(0), hands(1)]).toEqual([
    [
      ["mystic", 0],
      ["ranger", undefined],
    ],
    [
      ["mystic", undefined],
      ["ranger", 4],
    ],
  ]);
});
