import { expect, test } from "vitest";
import { winRate } from "../../src/server/testing/balance/estimates.ts";
import { balanceOf } from "../../src/server/testing/balance/report.ts";
import { spreadPicks } from "../../src/server/testing/balance/spread-picks.ts";

const choice = (name, per, values) => ({
  name,
  per,
  label: name,
  choices: values.map((value) => ({ value, label: value })),
  default: values[0],
});

const sample = ({ won, lastStage = 1, picks = {}, statistics = {}, firstCounted = {} }) => ({
  outcome: won === undefined ? null : { winners: won ? ["crew"] : [], text: won ? "Away." : "Caught." },
  turns: 10,
  lastStage,
  seats: [{ side: "crew", picks, statistics, firstCounted }],
});

test("a win rate has Wilson's interval", () => {
  expect(winRate(81, 263)).toMatchObject({ low: expect.closeTo(0.2553, 4), high: expect.closeTo(0.3662, 4) });
  expect(winRate(0, 20)).toMatchObject({ low: expect.closeTo(0, 9), high: expect.closeTo(0.1611, 4) });
});

test("open choices are spread evenly and apart from each other, and fixed ones stay", () => {
  const lobby = [
    choice("peril", "match", ["low", "mid", "high"]),
    choice("bots", "match", ["easy", "hard"]),
    choice("role", "seat", ["a", "b", "c"]),
  ];
  const all = Array.from({ length: 60 }, (_, index) =>
    spreadPicks(lobby, { seats: [{}, { role: "c" }] }, { seed: index + 1, players: 2 }),
  );
  expect(all.filter(({ match }) => match.peril === "mid")).toHaveLength(20);
  expect(all.filter(({ seats }) => seats[0].role === "a")).toHaveLength(20);
  expect(new Set(all.map(({ match, seats }) => match.peril + seats[0].role)).size).toBe(9);
  expect(all.every(({ match, seats }) => seats[1].role === "c" && !("bots" in match))).toBe(true);
});

test("what only survivors get is compared with the other survivors", () => {
  const perk = { statistics: { perk: 1 }, firstCounted: { perk: 2 } };
  const [crew] = balanceOf([
    ...Array(4).fill(sample({ won: false })),
    ...[true, false].map((won) => sample({ won, lastStage: 2 })),
    ...[true, false].map((won) => sample({ won, lastStage: 2, ...perk })),
  ]).sides;
  expect(crew.rate).toBe(0.25);
  expect(crew.statistics).toMatchObject([
    { overall: { mean: 0.25 }, amongWins: { mean: 0.5 }, counted: { matches: 2, rate: 0.5 }, expected: 0.5 },
  ]);
});

test("an unfinished match is reported as such, and is no win for its picks", () => {
  const report = balanceOf([
    sample({ won: true, picks: { role: "a", peril: "low" } }),
    sample({ picks: { role: "b", peril: "low" } }),
  ]);
  expect(report).toMatchObject({ unfinished: 1, endings: [{ text: "Away.", matches: 1 }] });
  expect(report.sides[0].picks).toMatchObject([
    { choice: "role", value: "a", rate: 1 },
    { choice: "role", value: "b", rate: 0 },
  ]);
});
