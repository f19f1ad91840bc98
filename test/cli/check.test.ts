import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";
import { folderOf, map, point, sheet } from "../levels/maps.ts";

const FILES = {
  "maps/set.png": sheet([0, 0, 0, 255], [99, 99, 99, 255]),
  "maps/good.tmj": map([point("thief", 1, 1), point("loot", 2, 1), point("exit", 3, 1)]),
  "maps/slip.tmj": map([
    point("thief", 1, 1),
    point("loot", 2, 1),
    point("exit", 3, 1),
    point("gaurd", 3, 2),
  ]),
  "cut.tmx": '<map width="3"><layer>',
};

function takeback(cwd: string, ...args: string[]) {
  return spawnSync(process.execPath, [resolve("bin/takeback.js"), ...args], { cwd, encoding: "utf8" });
}

test("check --json gives a level's shape and counts, and an unknown class is no error without a game", () => {
  const { status, stdout } = takeback(folderOf(FILES), "check", "maps/slip.tmj", "--json");
  expect([status, JSON.parse(stdout)]).toMatchObject([
    0,
    {
      ...{ shape: "square", width: 7, height: 4, tiles: 28, walls: 20, objects: 4, problems: [] },
      wallSources: [{ layer: "Walls", rule: "its name", walls: 20 }],
    },
  ]);
});

test("check takes a folder and a game, and exits with 1 on an error", () => {
  const { status, stdout } = takeback(folderOf(FILES), "check", "maps", "--game", "heist");
  const [good, slip] = [join("maps", "good.tmj"), join("maps", "slip.tmj")];
  expect([status, stdout.split("\n")]).toEqual([
    1,
    [
      `${good}: square, 7x4, 28 tiles, 20 walls, 3 objects`,
      '  20 walls from the layer "Walls", by its name',
      `${slip}: square, 7x4, 28 tiles, 20 walls, 4 objects`,
      '  20 walls from the layer "Walls", by its name',
      expect.stringContaining(
        `error: ${slip}: layer "Things", gaurd (id 4), cell 3,2: There is no class "gaurd". Did you mean "guard"?`,
      ),
      "1 error, 0 warnings.",
      "",
    ],
  ]);
});

test("a file that cannot be read is a problem like any other, also in --svg", () => {
  const folder = folderOf(FILES);
  const { status, stdout, stderr } = takeback(folder, "check", "cut.tmx", "--json", "--svg", "cut.svg");
  expect([status, stderr, JSON.parse(stdout)]).toMatchObject([
    1,
    "",
    { shape: null, problems: [{ severity: "error", code: "cut-off" }] },
  ]);
  expect(readFileSync(`${folder}/cut.svg`, "utf8")).toContain("1. The file is cut off");
});

test("path reads a Tiled map, with the walls that it is told of", () => {
  const folder = folderOf(FILES);
  expect(takeback(folder, "path", "maps/good.tmj", "3,1", "5,1").stdout).toBe("none\n");
  expect(takeback(folder, "path", "maps/good.tmj", "3,1", "5,1", "--walls", "Things").stdout).toBe(
    "2\n3,1 4,1 5,1\n",
  );
});

test("so does simulate", () => {
  const folder = folderOf({
    ...FILES,
    "shut.tmj": map([point("thief", 1, 1), point("loot", 2, 1), point("exit", 5, 1)]),
  });
  const simulate = (...flags: string[]) => takeback(folder, "simulate", "heist", ...flags);
  expect(simulate("--level", "shut.tmj").stderr).toContain("No player can reach it.");
  expect(simulate("--level", "shut.tmj", "--walls", "Things").stdout).toContain("won by crew");
  expect(simulate("--walls", "Things").stderr).toBe(
    "--walls is for a level's file. Name one with --level.\n",
  );
});

test("two levels of one name in a folder are refused for a game, as its server would", () => {
  const { status, stdout } = takeback(
    folderOf({ "1-a.txt": "@*E", "2-a.txt": "@*E" }),
    "check",
    ".",
    "--game",
    "heist",
  );
  expect([status, stdout]).toEqual([1, expect.stringContaining('2-a.txt: 1-a.txt is called "a" too.')]);
});

const CAVE = resolve("test/fixtures/cave-game.ts");

test("--seeds names each seed that fails, and the command that it gives draws that seed with its surfaces", () => {
  const folder = folderOf({});
  const check = (...flags: string[]) => takeback(folder, "check", "--game", CAVE, ...flags);
  const { status, stdout } = check("--seeds", "12");
  const failing = [
    ...stdout.matchAll(
      /^warning: The level "cave", seed (\d+), which passes at a later draw: .*No player can reach it/gm,
    ),
  ];
  expect([status, failing.length > 0]).toEqual([0, true]);
  expect(stdout).toContain(`  ${12 - failing.length} of 12 seeds pass at the first draw.`);
  expect(stdout).toContain("  12 of 12 seeds pass at the first draw.");

  const [[, seed]] = failing;
  const flags = ["--level", "cave", "--seed", seed, "--svg", `seed-${seed}.svg`];
  expect(stdout).toContain(flags.join(" "));
  expect(check(...flags).status).toBe(1);
  const svg = readFileSync(join(folder, `seed-${seed}.svg`), "utf8");
  expect(svg).toContain("No player can reach it.");
  expect(svg).toMatch(/<path d="M2.5 -0.5h1v1h-1z" fill="#336633"[^>]*><title>moss/);
  expect(svg).toContain("<title>crate</title><rect");
});

test("a seed for which no draw passes is an error, on the floor and with the options that are asked for", () => {
  const check = (...flags: string[]) =>
    takeback(".", "check", "--game", CAVE, "--level", "cave", "--seeds", "1", ...flags);
  const { status, stdout } = check("--floor", "2", "--json");
  expect([status, JSON.parse(stdout).levels[0].seeds]).toEqual([
    1,
    {
      count: 1,
      failing: [{ seed: "1", redrawn: false, command: expect.stringContaining("--seed 1 --floor 2") }],
    },
  ]);
  expect(check("--options", '"tail"').stdout).toContain(
    'error: The level "cave", seed 1: Its generator failed. "tail"',
  );
});

test.each([
  ["--game heist --seeds 3", "--seeds is for a game's generated levels, and none of these is generated."],
  ["--game heist --level valt", 'There is no level "valt". There is: cloakroom,'],
  ["--game heist --seeds 0", "It takes a whole number from 1 up."],
])("check %s is refused", (flags, message) => {
  expect(takeback(".", "check", ...flags.split(" ")).stderr).toContain(message);
});
