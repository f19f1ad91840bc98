/** Levels that were drawn for other games. */
import { expect, test } from "vitest";
import heist from "../../src/server/games/heist/index.ts";
import { game, imported, layer, map, objects, point, TILESET } from "./maps.ts";

const HALL = ["#########", ...new Array(5).fill("........#")];
const hall = (...layers: object[]) =>
  map(
    [],
    {
      tilesets: [{ ...TILESET, tiles: [{ id: 2, type: "crate" }] }],
      layers: [...map([], {}, HALL).layers, ...layers],
    },
    HALL,
  );
const doors = objects([point("", 8, 1, { leads_to: "cellar" })], { name: "doors" });

test.each([
  ["a layer's name", [doors]],
  ["an object's name", [objects([point("", 1, 1, {}, { name: "Guard 2" })])]],
  ["a painted tile's class", [layer("Things", HALL.with(1, ".x......#"), { x: 3 })]],
  ["a class with other properties", [objects([point("exit", 1, 1, { map: "town" })])]],
  ["a class among other classes", [objects([point("door", 1, 1), point("npc", 2, 1), point("log", 3, 1)])]],
  ["the class of a region", [objects([{ type: "camera", x: 0, y: 0, width: 99, height: 99 }])]],
  [
    "a layer of starts among other classes",
    [objects([point("", 1, 1), point("npc", 2, 1)], { name: "Thief" })],
  ],
])("a map with no start is furnished, though %s is that of a kind", (_, layers) => {
  const { placed, codes, messages } = imported(hall(...layers), { purpose: heist });
  expect([placed, codes]).toEqual([[], ["warning foreign-map"]]);
  expect(messages[0]).toMatch(/What it calls "\w+" is not in play\. .* the class thief\./);
});

test.each([
  [
    "only the game's own classes",
    [objects([point("guard", 1, 1), point("loot", 2, 1)])],
    "error too-few-starts",
  ],
  ["a misspelt start", [doors, objects([point("theif", 1, 1), point("npc", 2, 1)])], "error unknown-class"],
  ["a start", [doors, objects([point("thief", 1, 1)])], "error unknown-property"],
])("a map with %s is the game's own, and its faults stay errors", (_, layers, code) => {
  expect(imported(hall(...layers)).codes).toContain(code);
});

test("a map with no start is told what keeps it from being furnished", () => {
  expect(imported(hall(objects([point("door", 1, 1)]))).messages).toEqual([
    expect.stringContaining('Place more: thief. Or remove its "door", and the game furnishes it.'),
  ]);
});

test("a map whose start has only a name is the game's own, whatever classes its scenery has", () => {
  const tree = { gid: 9, x: 32, y: 32, width: 16, height: 16 };
  const content = hall(objects([point("", 1, 1, {}, { name: "Thief" }), tree]));
  content.tilesets.push({ ...TILESET, firstgid: 9, tiles: [{ id: 0, type: "tree" }] });
  expect(imported(content)).toMatchObject({ placed: ["thief 1,1"], codes: [] });
});

test("a map whose starts a rule adds is the game's own", () => {
  const level = (each) => ({ ...each, placements: [...each.placements, { kind: "thief", at: 9 }] });
  const content = hall(objects([point("", 2, 2)], { name: "Doors" }));
  expect(imported(content, { purpose: { ...game, importRules: [{ level }] } }).placed).toEqual([
    "door 2,2",
    "thief 0,1",
  ]);
});

const drawn = (text: string, purpose = null) => imported(text, { name: "level.txt", purpose });

test("a legend names walls, floor and void, also for symbols that have a meaning already", () => {
  const { rows, parsed, codes } = drawn(
    "-+--x\n| @#.\n\n- = wall\n| = Wall\n+ = wall\nx = void\n# = floor\n. = void\nspace = floor",
    game,
  );
  expect([rows, codes]).toEqual([["#### ", "#... "], []]);
  expect(parsed.wallReport.sources[0]).toEqual({ rule: 'the symbol "-"', walls: 3 });
});

test("a game's own kind called wall keeps its name in a legend", () => {
  const kinds = new Map([
    ...game.kinds,
    ["wall", { ...game.kinds.get("crate"), name: "wall", symbol: undefined }],
  ]);
  expect(drawn("#@W\nW = wall", { ...game, kinds }).level.placements[1].kind).toBe("wall");
});

test.each([
  ["11111\n10001\n10001\n11111", "no-walls", '"1 = wall"'],
  ["-------\n|.....|\n|.....|\n|.....|\n-------", "no-walls", '"- = wall" or "| = wall"'],
  ["XXXXXX\nXooooX\nXXXXXX", "unknown-format", '"X = wall"'],
  [`${"#".repeat(40)}.`, "all-walls", '"# = floor"'],
  ["type octile\nheight 1\nwidth 2\nmap\n..", "no-walls", "@ O T and W are walls"],
  ["type octile\nheight 1\nwidth 2\nmap\n@T", "all-walls", ". G and S are floor"],
])("implausible walls are told with the line to add: %j", (text, code, words) => {
  expect(drawn(text).problems).toMatchObject([{ code, remedy: expect.stringContaining(words) }]);
});

test("a map may be drawn with the equals sign", () => {
  expect(drawn("=====\n=@.*=\n=====\n= = wall", game)).toMatchObject({
    rows: ["#####", "#...#", "#####"],
    codes: [],
  });
});

test("a map whose floor is spaces is told the line for that", () => {
  expect(drawn("#####\n#   #\n#####").messages).toEqual([expect.stringContaining('"space = floor"')]);
});

test("another game's height is no error", () => {
  const trees = layer("Trees", HALL, { ".": 1 }, { properties: [{ name: "height", value: "tall" }] });
  expect(imported(hall(doors, trees)).codes).toEqual(["warning foreign-map", "warning bad-value"]);
});
