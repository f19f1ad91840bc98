/** Small levels that each show one habit of real games' maps, and the public maps held against Tiled's own picture. */
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { playOut } from "takeback/testing";
import { expect, test } from "vitest";
import { bestSeeker, terrainOf } from "../../shared/space/index.ts";
import heist from "../../src/server/games/heist/index.ts";
import { Importer } from "../../src/server/levels/importer.ts";
import { filesIn } from "../../src/server/levels/io/files.ts";
import { describe } from "../../src/server/levels/problems/level-error.ts";
import { servedGameOf } from "../../src/server/lobby/served-game.ts";
import { addMissingPictures, copyOf } from "../system/rasterizer/copies.ts";
import { withOracle } from "../system/rasterizer/oracle.ts";

const BESIDE_CHECKOUT = fileURLToPath(new URL("../../../shared/data/tiled", import.meta.url));
const MAPS = resolve(process.env.TILED_DIR ?? BESIDE_CHECKOUT);
const CASES = resolve(process.env.LEVEL_CASES_DIR ?? join(MAPS, "../level-cases"));

const differenceOf = withOracle();
const caseFile = (number: string, ending = "map.tmx") =>
  filesIn(CASES).find((file) => file.startsWith(join(CASES, number)) && file.endsWith(ending));
const read = (file: string, game?, walls?: string) =>
  new Importer(game, []).level("case", { file: pathToFileURL(file) }, walls);

test.each([["01"], ["01", "Collisions"], ["02"], ["03"], ["03", "obstacles"], ["04"], ["06"]])(
  "case %s has its bar of four walls",
  (number, walls) => {
    for (const game of [undefined, heist]) {
      const { parsed, problems } = read(caseFile(number), game, walls);
      const { graph } = terrainOf({ ...parsed.level.terrain, directions: 8 });
      expect([parsed.counts.walls, bestSeeker.seek(graph, 12, 14).cost, problems]).toEqual([4, 8, []]);
    }
  },
);

test("case 05 is furnished and played", () => {
  const [level] = servedGameOf(heist, caseFile("05")).levels.values();
  expect([level.placements, playOut(heist, { level, seed: 1 }).outcome]).toEqual([[], expect.anything()]);
});

test("case 10's door is locked", () => {
  expect(read(caseFile("10"), heist).parsed.level.placements.at(-1).fields).toEqual({ locked: true });
});

test("case 11 has the walls of its legend, and is told how to name them", () => {
  expect(read(caseFile("11", "lines.txt")).parsed.counts.walls).toBe(26);
  expect(read(caseFile("11", "digits.txt")).problems.map(describe)).toEqual([
    expect.stringContaining('"1 = wall"'),
  ]);
});

test.each([
  [".ldtk", "an LDtk file"],
  [".tiled-project", "a Tiled project"],
  [".world", "a Tiled world"],
])("case 12's %s is named as %s", (ending, name) => {
  expect(read(caseFile("12", ending)).problems.map(describe)).toEqual([expect.stringContaining(name)]);
});

test.each(["01", "02", "03", "04", "05", "06", "07", "08", "09", "10"])(
  "case %s looks as it does in Tiled",
  async (number) => {
    expect(await differenceOf(caseFile(number))).toBe(0);
  },
);

const drawn = Object.keys(JSON.parse(readFileSync(join(MAPS, "expected.json"), "utf8"))).filter(
  (file) => !/isometric/.test(file),
);

// The maps come without their pictures, so stand-ins of the same sizes are made.
test.each(drawn)("%s looks as it does in Tiled", async (file) => {
  const folder = copyOf(MAPS);
  addMissingPictures(folder);
  expect(await differenceOf(join(folder, file))).toBeLessThan(0.005);
});
