import { join } from "node:path";
import { expect, test } from "vitest";
import heist from "../../src/server/games/heist/index.ts";
import skirmish from "../../src/server/games/skirmish/index.ts";
import teahouse from "../../src/server/games/teahouse/index.ts";
import { diagramOf } from "../../src/server/levels/checks/diagram.ts";
import { readXml } from "../../src/server/levels/io/xml.ts";
import { servedGameOf } from "../../src/server/lobby/served-game.ts";
import { folderOf, imported, line, map, png, point, TILESET } from "./maps.ts";

const THIEF = point("thief", 1, 1);
const GUARD = point("guard", 3, 2, { route: "beat" }, { name: "Otto" });
const BEAT = line("beat", [
  [3, 2],
  [2, 2],
]);

test.each([
  [
    "error unknown-class",
    [point("gaurd", 2, 1)],
    'layer "Things", gaurd (id 1), cell 2,1: There is no class "gaurd". Did you mean "guard"?',
  ],
  [
    "error unknown-property",
    [point("door", 2, 1, { lokced: true })],
    'There is no property "lokced". Did you mean "locked"?',
  ],
  ["error bad-value", [point("door", 2, 1, { open: "maybe" })], 'open takes a boolean, not "maybe".'],
  ["error in-wall", [point("guard", 4, 1)], "cell 4,1: It is in a wall. Move it onto a floor."],
  ["error off-map", [point("guard", 9, 1)], "cell 9,1: It is off the map."],
  ["error unreachable", [point("exit", 5, 1)], "exit (id 1), cell 5,1: No player can reach it."],
  [
    "warning obstructed",
    [point("loot", 3, 1), point("crate", 2, 2), point("door", 2, 1, { locked: true })],
    "barred by a lock",
  ],
  ["error shared-cell", [point("crate", 1, 1)], "It shares its cell with a crate."],
  [
    "error unknown-route",
    [GUARD, { ...BEAT, name: "baet" }],
    'guard "Otto" (id 1), cell 3,2: There is no route "beat". Did you mean "baet"?',
  ],
  [
    "error unknown-route",
    [point("guard", 2, 1, { route: { object: 9 } })],
    "Its route is object #9, which is gone",
  ],
  [
    "error broken-route",
    [
      GUARD,
      line("beat", [
        [3, 2],
        [4, 2],
      ]),
    ],
    'cell 4,2: Corner 2 of the route "beat" is in a wall.',
  ],
  [
    "error broken-route",
    [
      GUARD,
      line("beat", [
        [3, 2],
        [5, 2],
      ]),
    ],
    "is cut off from the one before.",
  ],
  [
    "error broken-route",
    [
      GUARD,
      line("beat", [
        [5, 1],
        [5, 2],
      ]),
    ],
    'It is cut off from its route "beat".',
  ],
  ["error stray-stop", [GUARD, BEAT, point("stop", 1, 2)], "on no corner of a route"],
  [
    "error duplicate-name",
    [GUARD, BEAT, { ...BEAT, name: "Beat " }],
    'The name "Beat" is also that of object "beat" (id 2).',
  ],
  ["warning no-class", [point("", 2, 1)], "It has no class"],
])("%s is told by place, cause and remedy", (code, things, message) => {
  const { codes, messages, problems } = imported(map([...things, THIEF]));
  expect([codes, messages]).toEqual([[code], [expect.stringContaining(message)]]);
  expect(problems[0]).toMatchObject({
    file: expect.stringMatching(/level\.tmj$/),
    remedy: expect.stringMatching(/\w/),
  });
});

const FAULTY = map([
  point("gaurd", 2, 1, {}, { name: "<b>&" }),
  point("dog", 0, 0),
  point("loot", 5, 2),
  GUARD,
  THIEF,
]);

test("all problems are told at once, and without a game only those of the file", () => {
  expect(imported(FAULTY).codes).toEqual([
    "error unknown-class",
    "error unknown-route",
    "error in-wall",
    "error unreachable",
  ]);
  expect(imported(FAULTY, { purpose: null }).codes).toEqual(["error unknown-route", "warning in-wall"]);
  expect(imported("#@x#*\nA = gaurd\nB = door rusty", { name: "level.txt" }).codes).toEqual([
    "error unknown-kind",
    "error unknown-property",
    "error unknown-symbol",
    "error unreachable",
  ]);
});

test("without a game, prose does not pass for an ASCII level", () => {
  const codesOf = (text: string) => imported(text, { purpose: null, name: "level.txt" }).codes;
  expect([codesOf("Dear diary, today I drew a level."), codesOf("#@.G.*#")]).toEqual([
    ["error unknown-format"],
    [],
  ]);
});

test("a map drawn for another game is furnished, and its classes are worth a warning only", () => {
  const foreign = map([point("warp", 1, 1, { to: "town" })], {}, [
    "#########",
    ...new Array(5).fill("........#"),
  ]);
  expect(imported(foreign).codes).toEqual(["warning unknown-class"]);
});

test("a level needs starts for the fewest players, and what its game asks for", () => {
  expect(imported(map([point("loot", 1, 1)]), { purpose: heist }).messages).toEqual([
    "The level has no exit. Place one.",
    expect.stringContaining("It has starts for 0 of the 1 that must play. Place more: thief."),
  ]);
  expect(imported(map([point("scout", 1, 1)]), { purpose: { ...skirmish, importRules: [] } }).codes).toEqual([
    "error too-few-starts",
  ]);
});

test("the diagram is well-formed, and numbers each problem on the map and below it", () => {
  const { parsed, problems } = imported(FAULTY);
  const svg = diagramOf(parsed, problems);
  expect(readXml(svg).text).toContain('1. layer "Things", gaurd "<b>&" (id 1), cell 2,1');
  expect([...svg.matchAll(/<circle cx="(\d)" cy="(\d)"/g)].map(([, x, y]) => `${x},${y}`)).toEqual([
    "2,1",
    "3,2",
    "0,0",
    "5,2",
  ]);
});

test("the server refuses to start on an error, with every problem of every level", () => {
  const folder = folderOf({ "a.tmj": FAULTY, "b.txt": "@?*E" });
  expect(() => servedGameOf(heist, folder)).toThrow(
    /a\.tmj: .*"gaurd".*No player can reach it.*b\.txt: line 1: "\?"/s,
  );
  expect(() => servedGameOf(heist, folderOf({}))).toThrow("The folder has no level.");
  expect(() => servedGameOf(heist, folderOf({ "a.txt": "@*E", "more/a.map": "@*E" }))).toThrow(
    'is called "a" too',
  );
});

test("a folder's levels are offered first, in the order of their numbers, and other files are passed over", () => {
  const level = map([THIEF, point("loot", 2, 1), point("exit", 3, 1)]);
  const files = {
    "10-last.json": level,
    "2-vault.txt": "@*E",
    "set.json": TILESET,
    "set.png": png(),
    "README.txt": "Ours.",
  };
  const { levels } = servedGameOf(heist, join(folderOf(files), "."));
  expect([...levels.keys()]).toEqual(["vault", "last", "cloakroom", "wires", "kennels", "gallery"]);
  expect(levels.get("vault").placements).toHaveLength(3);
});

test.each([skirmish, teahouse])("the levels and assets of $name have no problem", (game) => {
  expect(servedGameOf(game).warnings).toEqual([]);
});

test("the diagram holds a kind's picture once, however many of the kind it draws", () => {
  const { parsed, problems } = imported(map([THIEF, point("crate", 2, 1), point("crate", 3, 1)]));
  const picture = {
    medium: "picture",
    type: "image/png",
    bytes: Buffer.from("png"),
    width: 2,
    height: 3,
  } as const;
  const svg = diagramOf(
    parsed,
    problems,
    heist,
    new Map([
      ["crate", picture],
      ["guard", picture],
    ]),
  );
  expect([...svg.matchAll(/<image [^>]*>/g)].join()).toBe(
    '<image id="sprite0" x="-0.5" y="-1" width="1" height="1.5" href="data:image/png;base64,cG5n">',
  );
  expect(svg.match(/<use href="#sprite0"/g)).toHaveLength(2);
});
