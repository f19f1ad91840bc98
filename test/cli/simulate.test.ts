import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";

const simulate = (...args) =>
  spawnSync(process.execPath, ["bin/takeback.js", "simulate", ...args], { encoding: "utf8" });

test("simulate prints each match's outcome, turns and hash, the same for the same seed", () => {
  const [two, second] = [
    ["--matches", "2"],
    ["--seed", "2"],
  ].map((flags) => JSON.parse(simulate("skirmish", "--json", ...flags).stdout).matches);
  expect(two[0]).toEqual({
    outcome: expect.objectContaining({ winners: expect.any(Array) }),
    turns: expect.any(Number),
    hash: expect.any(String),
  });
  expect(second).toEqual([two[1]]);
});

test("it prints win rates for a game in a file, and names what it does not know", () => {
  expect(simulate("examples/first.ts", "--matches", "2").stdout).toMatch(
    /% {2}won by \w+ \(\d\)\n[\s\S]*Turns: /,
  );
  expect(simulate("skirmish", "--level", "moon")).toMatchObject({
    status: 1,
    stderr: '"moon" is no file, and none of: ford, crossroads.\n',
  });
});

test("it takes each seat's bot and the lobby's choices", () => {
  const hunt = (...flags) => simulate("examples/genres/hunt.ts", ...flags);
  expect(hunt("--bots", "random,normal").stdout).toContain("won by hunters (1)");
  expect(hunt("--bots", "clever").stderr).toContain("It has: standard, random, easy, normal, hard.");
  const hashWith = (pick) =>
    JSON.parse(simulate("examples/genres/crypt.ts", "--json", "--bots", "random", "--pick", pick).stdout)
      .matches[0].hash;
  expect(hashWith("calling=mystic")).not.toBe(hashWith("calling=knight"));
  expect(hunt("--pick", "bots=wise").stderr).toBe("Bots must be one of: easy, normal, hard.\n");
});

test("--balance reports by pick and by statistic, and tells of matches that did not end", () => {
  const flags = ["--balance", "--bots", "random", "--matches", "2", "--max-turns", "2"];
  const report = JSON.parse(simulate("examples/genres/crypt.ts", ...flags, "--json").stdout);
  expect(report).toMatchObject({ matches: 2, unfinished: 2, meanTurns: 2 });
  expect(report.sides[0].picks).toContainEqual(expect.objectContaining({ choice: "calling", matches: 1 }));
  expect(simulate("heist", ...flags).stdout).toMatch(
    /2 {2}Unfinished[\s\S]*Won by crew: 0 of 2, 0\.0% \(0 to 66\)[\s\S]*\nsteps +\d/,
  );
});
