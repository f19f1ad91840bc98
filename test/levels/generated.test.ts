import { ascii, generated, levelData } from "takeback";
import { expect, test } from "vitest";
import { levelFor } from "../../src/server/levels/game-levels.ts";
import { servedGameOf } from "../../src/server/lobby/served-game.ts";
import { mine } from "../support/mine.ts";

const serving = (level, changes = {}) => servedGameOf(mine({ levels: { level }, ...changes }));
const grid = (width, height) => ({
  shape: "square",
  directions: 4,
  width,
  height,
  cells: ".".repeat(width * height),
});
const placements = [{ kind: "miner", at: 0 }];

test("a draw that fails its checks is drawn again, so that no match begins on one", () => {
  const drawn = [];
  const game = mine({
    levels: { cave: generated((random) => drawn[drawn.push(random() < 0.3 ? "@#>" : "@.>") - 1]) },
  });
  const levels = Array.from({ length: 20 }, (_, seed) => levelFor(game, "cave", String(seed)));
  expect(drawn).toContain("@#>");
  expect(new Set(levels.map(({ terrain }) => terrain.cells))).toEqual(new Set(["..."]));
});

test.each([
  [() => "@#>", "No player can reach it."],
  [() => ({ terrain: grid(2, 1), placements: [{ kind: "minor", at: 0 }] }), '"minor"'],
  [() => ({ terrain: { ...grid(2, 2), cells: "." }, placements }), "The grid has 4 cells"],
  [() => undefined, "It must return a drawing, or an object with a `terrain`."],
  [async () => "@.", "It must return a drawing, or an object with a `terrain`."],
  [() => JSON.parse("{"), "Its generator failed."],
  [(_, { options }) => options.depth, "Its `options` were null"],
  [() => ({ terrain: {}, placements: [{ kind: {}, at: 0 }] }), "A placement names its kind"],
])("a generator that never makes a good level stops the start: %#", (generate, cause) => {
  expect(() => serving(generated(generate))).toThrow(cause);
});

test("a generated terrain is furnished by the game, and `furnish` may still return a terrain", () => {
  const bare = generated(() => ({ terrain: grid(3, 1) }));
  const furnish = () => ({ placements, routes: {} });
  expect(serving(bare, { furnish }).levelFor("level", "1").placements).toEqual(placements);
  const digging = () => ({ ...furnish(), terrain: grid(5, 1) });
  expect(serving(ascii("..."), { furnish: digging }).levelFor("level", "1").terrain.width).toBe(5);
});

test("a later floor is checked, and is not offered", () => {
  const levels = { cellar: ascii("@.", { later: true }), top: ascii("@>") };
  expect([...servedGameOf(mine({ levels })).levels.keys()]).toEqual(["top"]);
  expect(() => servedGameOf(mine({ levels: { ...levels, cellar: ascii("@#>", { later: true }) } }))).toThrow(
    "cellar",
  );
  expect(() => mine({ levels: { cellar: levels.cellar } })).toThrow("has only `later` levels");
});

test("ground that is not fixed needs a grid within the limit", () => {
  const points = { shape: "waypoints", points: [{ x: 0, y: 0 }], links: [] };
  expect(() => serving(levelData({ terrain: points, placements }))).toThrow(
    "only a grid's ground can be changing",
  );
  expect(() => serving(levelData({ terrain: grid(257, 256), placements }))).toThrow("the most is 65,536");
  expect(serving(levelData({ terrain: grid(256, 256), placements })).levels.size).toBe(1);
});
