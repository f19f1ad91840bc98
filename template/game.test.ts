import { scenario, simulate } from "takeback/testing";
import { expect, test } from "vitest";
import game from "./game.ts";

test("a theft can be taken back until the turn ends", () => {
  const play = scenario(game, "@..*");
  expect(play.queue("@", "steal", { prize: play.the("*") })).toEqual({ ok: true });
  expect(play.view().entries).toMatchObject([{ odds: 0.75 }]);

  play.send({ type: "undo" });
  play.endTurn();
  expect(play.the("@").at).toBe(play.spot("@"));
  expect(play.outcome).toBeNull();
});

test("the guard walks to a noise behind him", () => {
  const play = scenario(game, "1..G..#@");
  play.noiseAt(1).endTurn(2);
  expect(play.trace("G")).toContain("calm -> curious");
  expect(play.the("G").at).toBeLessThan(play.spot("G"));
});

test("the guard arrests a thief in his sight", () => {
  const play = scenario(game, "G..@").endTurn(2);
  expect(play.outcome?.text).toBe("Everyone is under arrest.");
});

// It throws if a secret leaks, an undo leaves a trace, or a match does not survive being stored.
test("bots play the game's levels, and no promise of the engine breaks", () => {
  expect(simulate(game, { matches: 3, maxTurns: 10 }).intents).toBeGreaterThan(0);
}, 60_000);
