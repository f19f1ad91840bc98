/** Twelve public maps from five projects, against counts that a separate reader made. */
import { existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { playOut } from "takeback/testing";
import { expect, test } from "vitest";
import { furnished } from "../../src/server/engine/setup.ts";
import heist from "../../src/server/games/heist/index.ts";
import skirmish from "../../src/server/games/skirmish/index.ts";
import { checkLevel } from "../../src/server/levels/checks/check-level.ts";
import { Importer } from "../../src/server/levels/importer.ts";
import { parsedFrom } from "../../src/server/levels/parsed-level.ts";
import { isError, Problems } from "../../src/server/levels/problems/problems.ts";
import { servedGameOf } from "../../src/server/lobby/served-game.ts";

const BESIDE_CHECKOUT = fileURLToPath(new URL("../../../shared/data/tiled", import.meta.url));
const folder = resolve(process.env.TILED_DIR ?? BESIDE_CHECKOUT);
if (!existsSync(join(folder, "expected.json"))) {
  throw new Error(
    `${folder} has no expected.json. Set TILED_DIR to the folder that holds it and the maps (see docs/tiled.md).`,
  );
}
const expected = Object.entries(JSON.parse(readFileSync(join(folder, "expected.json"), "utf8")));

test("there are twelve maps", () => expect(expected).toHaveLength(12));

test.each(expected)("%s has its tiles, walls and objects, and no error", (file, counts) => {
  const { parsed, problems } = new Importer(undefined, []).level(file, {
    file: pathToFileURL(join(folder, file)),
  });
  expect(parsed.counts).toMatchObject(counts);
  expect(problems.filter(isError)).toEqual([]);
});

test.each([
  ["mana-world/maps/009-1.tmx", heist],
  ["reldens/reldens-town.json", heist],
  ["tiled-examples/hexagonal-mini.tmx", skirmish],
])("%s is furnished soundly from any seed, and bots play it to a win", (file, game) => {
  const [level] = servedGameOf(game, join(folder, file)).levels.values();
  const layouts = Array.from({ length: 20 }, (_, seed) => furnished(game, level, `${seed}`));
  expect(new Set(layouts.map(({ placements }) => JSON.stringify(placements))).size).toBe(20);
  const problems = new Problems();
  for (const layout of layouts) checkLevel(parsedFrom(layout), game, problems);
  expect(problems.all).toEqual([]);
  expect([1, 2, 3, 4, 5].some((seed) => playOut(game, { level, seed }).outcome.winners.length > 0)).toBe(
    true,
  );
});
