import { describe, expect, test } from "vitest";
import { rateTeams, shownRating, teamsOf, UNRATED } from "../../src/server/standings/ratings.ts";

/** A seat is written as its side and its profile, with "-" for none and a "!" if it resigned. */
async function rated(outcome: object, ...written: string[]) {
  const seats = written.map((seat) => {
    const [side, profile] = seat.replace("!", "").split(" ");
    return { side, profile: profile === "-" ? null : profile, resigned: seat.endsWith("!") };
  });
  const next = await rateTeams(teamsOf({ winners: [], text: "", ...outcome }, seats), () => UNRATED);
  return Object.fromEntries([...next].map(([profile, rating]) => [profile, shownRating(rating)]));
}

describe("nobody is rated", () => {
  test.each([
    ["in a match that was stopped", { stopped: true }, ["blue a", "red b!"]],
    ["on one side", { winners: ["blue"] }, ["blue a", "blue b"]],
    ["when all sides win", { winners: ["blue", "red"] }, ["blue a", "red b"]],
    ["when all lose to the game", {}, ["blue a", "red b!"]],
    ["when all lose to a bot", { winners: ["green"] }, ["blue a", "red b", "green -"]],
    ["against a team with a bot", { winners: ["blue"] }, ["blue a", "red b", "red -"]],
    ["when a profile is on two sides", { winners: ["green"] }, ["blue a", "red a", "green c"]],
  ])("%s", async (_, outcome, seats) => {
    expect(await rated(outcome, ...seats)).toEqual({});
  });
});

test("a side with a bot is left out, and the others are rated as if it had not played", async () => {
  const duel = await rated({ winners: ["red"] }, "blue a", "red b");
  expect(duel.a).toBeLessThan(1000);
  expect(duel.b).toBeGreaterThan(1000);
  expect(await rated({ winners: ["red"] }, "blue a", "green -", "red b")).toEqual(duel);
});

test("sides rank as won, drawn, lost and resigned, in whatever order they sit", async () => {
  const seats = ["grey d!", "blue a", "green c", "red b", "pink e"];
  const outcome = { winners: ["blue"], drawn: ["red", "pink"] };
  const { a, b, c, d, e } = await rated(outcome, ...seats);
  expect([a > b, b === e, b > c, c > d]).toEqual([true, true, true, true]);
  expect(await rated(outcome, ...seats.reverse())).toEqual({ a, b, c, d, e });
});

test("one who resigns from a team that wins loses, and changes nothing for the others", async () => {
  const whole = await rated({ winners: ["blue"] }, "blue a", "blue b", "red c", "red d");
  expect(whole.a).toBe(whole.b);
  expect(await rated({ winners: ["blue"] }, "blue a", "blue b!", "red c", "red d")).toEqual({
    ...whole,
    b: whole.c,
  });
});
