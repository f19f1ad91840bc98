import { expect, test } from "vitest";
import { diagramOf } from "../../src/server/levels/checks/diagram.ts";
import { Importer } from "../../src/server/levels/importer.ts";
import { linesOf } from "../../src/server/levels/io/text.ts";
import { readMovingAi } from "../../src/server/levels/moving-ai/read-map.ts";

const header = (width: number, height: number) => `type octile\nheight ${height}\nwidth ${width}\nmap\n`;

/** Floor, but for the last cell. */
function imported(width: number, height: number) {
  const text = `${header(width, height)}${`${".".repeat(width)}\n`.repeat(height).slice(0, -2)}@\n`;
  return new Importer(undefined, []).level("large", { text });
}

test.each([
  [1491, 656],
  [2000, 2000],
  [100_000, 40],
  [1, 4_000_000],
])("a Moving AI map of %i by %i is read to its last cell", (width, height) => {
  const { parsed, problems } = imported(width, height);
  expect(problems.filter(({ severity }) => severity === "error")).toEqual([]);
  expect(parsed?.counts).toMatchObject({ width, height, walls: 1 });
  expect(parsed?.level.terrain).toHaveProperty("cells", `${".".repeat(width * height - 1)}#`);
});

test.each([
  [2001, 2000],
  [1, 4_000_001],
])("a header of %i by %i is refused before any row is looked at", (width, height) => {
  expect(() => readMovingAi(`${header(width, height)}?`)).toThrow("the most is 4,000,000 in all");
});

test("the diagram of a tall map has its last wall, and a height that can be shown", () => {
  const svg = diagramOf(imported(2, 50_000).parsed, []);
  expect(svg).toContain('d="M0.5 49998.5h1v1h-1z"');
  expect(Number(/height="(\d+)"/.exec(svg)?.[1])).toBeLessThan(16_384);
});

test("returns before a line feed are one line end, and any others one each", () => {
  expect(linesOf("\uFEFFa\r\r\nb\r\rc \n").map(({ number, text }) => `${number}${text}`)).toEqual([
    "1a",
    "2b",
    "3",
    "4c",
    "5",
  ]);
});
