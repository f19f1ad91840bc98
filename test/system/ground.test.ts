import { expect, test } from "vitest";
import { colourAt } from "./canvas.ts";
import { levelFile, PATIENTLY, serveWith, withBrowser } from "./fixtures.ts";
import type { Visitor } from "./visitor.ts";

const visit = withBrowser();
const PATTERNS = ["trees", "hills", "waves", "road", "rocks", "grass", "dots", "stripes", "checks"];
const LINES = ["solid", "dashed", "dotted", "double", "ties"];
const GREY = "#707070";

/** Everything has one colour, so that only its pattern or its line can tell it. */
async function playOn(terrain: object): Promise<Visitor> {
  const surfaces = Object.fromEntries(PATTERNS.map((pattern) => [pattern, { pattern, colour: GREY }]));
  const linkKinds = Object.fromEntries(LINES.map((line) => [line, { line, colour: "#ffffff" }]));
  const game = `
    import { defineGame, defineKind, levelData, sight, together } from "takeback";
    import { move } from "takeback/kit";
    export default defineGame({
      name: "samples",
      turns: together(),
      ...${JSON.stringify({ surfaces, linkKinds })},
      kinds: [defineKind("walker", { player: true, points: 0, senses: [sight({ range: 30 })] })],
      commands: { move },
      levels: { all: levelData({ terrain: ${JSON.stringify(terrain)}, placements: [{ kind: "walker", at: 0 }] }) },
      outcome: () => undefined,
    });`;
  const ada = await visit(await serveWith("--game", await levelFile("samples.ts", game)));
  await ada.playSolo();
  return ada;
}

/** Which of some points of the terrain are light (+), dark (-) or near the grey, as a word. */
async function shadesAt(ada: Visitor, points: readonly number[][]): Promise<string> {
  const colours = await Promise.all(points.map(([x, y]) => colourAt(ada, x, y)));
  const levels = colours.map((colour) => Number.parseInt(colour.slice(3, 5), 16) - 0x70);
  return levels.map((level) => (level > 14 ? "+" : level < -14 ? "-" : ".")).join("");
}

const surfaces = [null, null, ...PATTERNS];
const row = { width: surfaces.length, height: 1, cells: ".".repeat(surfaces.length), surfaces };
const SAMPLES = [-0.24, -0.16, -0.08, 0, 0.08, 0.16, 0.24];

test.each([
  { shape: "square", directions: 4, ...row },
  { shape: "hex", orientation: "pointy", stagger: "odd", ...row },
  {
    shape: "waypoints",
    links: [],
    points: surfaces.map((surface, x) => ({ x, y: 0, surface: surface ?? undefined })),
  },
])("surfaces of one colour all differ on a terrain of the shape $shape", async (terrain) => {
  const ada = await playOn(terrain);
  const lookOf = (x: number) =>
    shadesAt(
      ada,
      SAMPLES.flatMap((dx) => SAMPLES.map((dy) => [x + dx, dy])),
    );
  const distinct = async () => new Set(await Promise.all(PATTERNS.map((_, index) => lookOf(index + 2)))).size;
  await expect.poll(distinct, PATIENTLY).toBe(PATTERNS.length);
});

test("parallel links lie side by side, whichever way each is written, and lines of one colour all differ", async () => {
  const points = [{ x: -2, y: 0 }, ...[0, 1, 2, 3, 4, 5].flatMap((y) => [0, 4].map((x) => ({ x, y })))];
  const links = [
    { from: 1, to: 2, kind: "solid" },
    { from: 2, to: 1, kind: "double" },
    ...LINES.map((kind, index) => ({ from: 3 + 2 * index, to: 4 + 2 * index, kind })),
  ];
  const ada = await playOn({ shape: "waypoints", points, links });
  const across = Array.from({ length: 41 }, (_, step) => [2, (step - 20) / 80]);
  const bands = async () => (await shadesAt(ada, across)).match(/\++/g)?.length;
  await expect.poll(bands, PATIENTLY).toBe(3);

  const along = (y: number) => Array.from({ length: 30 }, (_, step) => [1 + step / 30, y]);
  const looks = await Promise.all(
    LINES.map((_, index) => shadesAt(ada, [...along(index + 1), ...along(index + 1.05)])),
  );
  expect(new Set(looks).size).toBe(LINES.length);
});
