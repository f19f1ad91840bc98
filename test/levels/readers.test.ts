import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, expect, test } from "vitest";
import heist from "../../src/server/games/heist/index.ts";
import { readLevel } from "../../src/server/levels/read-level.ts";

const folder = mkdtempSync(join(tmpdir(), "takeback-"));
afterAll(() => rmSync(folder, { recursive: true }));

function read(content: string | Buffer) {
  const path = join(folder, "café level.txt");
  writeFileSync(path, content);
  return readLevel("level", { file: pathToFileURL(path) }, heist);
}

const ASCII =
  "; café\n ####\n#@.A1\n#L\n\nA = guard route=café facing=west\nL = door locked\nroute café = A 1(wait=2, facing=north, meet) back-and-forth\nzone nook = @ 1\n";
const MOVING_AI = "type octile\nheight 2\nwidth 4\nmap\n.GS@\nOTW.\n";

test("an ASCII level gives terrain, entities and routes; short rows end in void", () => {
  expect(read(ASCII)).toMatchObject({
    terrain: { width: 5, height: 3, cells: " #####....#.   " },
    placements: [
      { kind: "thief", at: 6 },
      { kind: "guard", at: 8, facing: 180, route: "café" },
      { kind: "door", at: 11, fields: { locked: true } },
    ],
    routes: {
      café: { waypoints: [{ at: 8 }, { at: 9, wait: 2, facing: 270, meet: true }], backAndForth: true },
    },
    zones: { nook: [6, 7, 8, 9] },
  });
});

test("a Moving AI map gives terrain only", () => {
  expect(read(MOVING_AI)).toMatchObject({
    terrain: { width: 4, height: 2, cells: "...####." },
    placements: [],
  });
});

test.each([
  ["CRLF", (text) => text.replaceAll("\n", "\r\n")],
  ["CR", (text) => text.replaceAll("\n", "\r")],
  ["a byte-order mark", (text) => `\uFEFF${text}`],
  ["UTF-16", (text) => Buffer.from(`\uFEFF${text}`, "utf16le")],
  ["big-endian UTF-16", (text) => Buffer.from(`\uFEFF${text}`, "utf16le").swap16()],
  ["Windows-1252", (text) => Buffer.from(text, "latin1")],
  ["decomposed accents", (text) => text.normalize("NFD")],
  ["trailing spaces and blank lines", (text) => `\n${text.replaceAll("\n", " \t\n\n")}`],
  ["no last line end", (text) => text.trimEnd()],
])("a file with %s reads like the clean one", (_, saved) => {
  for (const clean of [ASCII, MOVING_AI]) expect(read(saved(clean))).toEqual(read(clean));
});

test.each([
  ["", "The level has no map."],
  ["@.\n.x", 'line 2: "x" in column 2 is none of'],
  ["@A\nA = gaurd", 'line 2: There is no kind "gaurd". Did you mean "guard"? Known: thief, guard'],
  ["@A\nA = guard route=hall", 'line 1: There is no route "hall"'],
  ["@A\nA = guard facing=up", 'There is no facing "up"'],
  ["@A\nA = door rusty", 'There is no property "rusty"'],
  ["@A\nA = door open=maybe", 'open takes a boolean, not "maybe"'],
  ["@1\nroute r = 1 2", 'line 2: The spot "2" is not on the map'],
  ["@1\nroute r = 1(wait=long)", 'wait takes a number, not "long"'],
  ["@11\nroute r = 1", "more than once"],
  ["@A\nA = door\nA = guard", 'line 3: "A" is defined twice'],
  [MOVING_AI.replace("OTW.\n", ""), "The header says 2 rows, but the map has 1."],
  [MOVING_AI.replace("OTW.", "OT"), "line 6: The header says 4 columns"],
  [MOVING_AI.replace("OTW.", "OT?."), 'line 6: "?" in column 3'],
  [MOVING_AI.replace("width 4", "width -4"), "line 3: The width must be"],
  [Buffer.from([137, 80, 78, 71, 0, 0]), "This is not a text file."],
])("a faulty level is refused by file, line and cause: %j", (content, message) => {
  expect(() => read(content)).toThrow(message);
  expect(() => read(content)).toThrow("café level.txt: ");
});
