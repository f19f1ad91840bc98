/** What is drawn of a map, and from where. How it looks is held against Tiled in test/system/tiled-oracle.test.ts. */
import { mkdirSync, symlinkSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { expect, test } from "vitest";
import { servedGameOf } from "../../../src/server/lobby/served-game.ts";
import {
  folderOf,
  game,
  imported,
  layer,
  map,
  objects,
  png,
  point,
  properties,
  sheet,
  TILESET,
} from "../maps.ts";

const FIELD = [".....", ".....", "....."];
const [GRASS, BRICK, BLANK] = [
  [0, 200, 0, 255],
  [200, 0, 0, 255],
  [0, 0, 0, 0],
];
const files = {
  "set.png": sheet(GRASS, BRICK, BLANK, GRASS),
  "other.png": sheet(BRICK),
  "lawn.png": png(80, 48),
};
const GROUND = layer("Ground", FIELD, { ".": 1 });
const THIEF = objects([point("thief", 0, 0)]);
const SHAPE = objects([{ x: 32, y: 16, width: 16, height: 16 }], { name: "Walls" });
const OTHER = { ...TILESET, firstgid: 9, name: "other", image: "other.png" };

const read = (layers: object[], more = {}) =>
  imported(map([], { layers: [...layers, THIEF], ...more }, FIELD), { files });
const middle = (name: string, gid: number, more = {}) =>
  layer(name, FIELD.with(1, "..x.."), { x: gid }, more);
const picture = (gid: number, more = {}) => ({ gid, x: 32, y: 32, width: 16, height: 16, ...more });
const collides = (id: number) => ({
  tilesets: [{ ...TILESET, tiles: [{ id, properties: properties({ collides: true }) }] }],
});

test.each([
  ["a shape over plain ground", [GROUND, SHAPE]],
  ["a hidden layer", [GROUND, middle("Walls", 2, { visible: false })]],
  ["a layer under the ground", [middle("Walls", 2), GROUND]],
  ["a blank tile that collides", [GROUND, middle("Top", 3)], collides(2)],
  ["a copy of the ground's tile that collides", [GROUND, middle("Top", 4)], collides(3)],
  ["a hidden tile object", [GROUND, objects([picture(2, { visible: false })], { name: "Walls" })]],
  [
    "a wall whose picture is missing",
    [GROUND, middle("Walls", 9)],
    { tilesets: [TILESET, { ...OTHER, image: "gone.png" }] },
  ],
  [
    "a hidden layer over an image",
    [{ type: "imagelayer", image: "lawn.png" }, middle("Walls", 2, { visible: false })],
  ],
  [
    "a shape over one large tile object",
    [objects([picture(4, { x: 0, y: 48, width: 80, height: 48 })]), SHAPE],
  ],
  ["a tile under an image", [GROUND, middle("Walls", 2), { type: "imagelayer", image: "lawn.png" }]],
  ["a shape under a few pebbles", [GROUND, middle("Pebbles", 2, { opacity: 0.1 }), SHAPE]],
])("a wall that is %s is marked", (_, layers, more = {}) => {
  expect(read(layers, more).tiling.hatched).toEqual([7]);
});

test.each([
  ["its own tile", [GROUND, middle("Walls", 2)]],
  ["a tile on another layer", [GROUND, middle("Houses", 2), middle("Collision", 1, { visible: false })]],
  ["a tile object", [GROUND, objects([picture(2)]), middle("Collision", 1, { visible: false })]],
  [
    "the stock look",
    [layer("Ground", FIELD.with(1, "..x.."), { ".": 1 }), middle("Walls", 2, { visible: false })],
  ],
  ["an image layer", [{ type: "imagelayer", image: "set.png", offsetx: 16, offsety: 16 }, SHAPE]],
])("a wall that %s shows is not marked", (_, layers) => {
  expect(read(layers)).toMatchObject({ tiling: { hatched: [] }, counts: { walls: 1 } });
});

test("tile objects are drawn unless they are entities, notes or hidden, and no other picture is served", () => {
  const tilesets = [{ ...TILESET, tiles: [{ id: 1, type: "tree" }] }, OTHER];
  const scenery = [picture(2), picture(1, { type: "scenery", x: 48 })];
  const secrets = [
    picture(9, { type: "guard" }),
    picture(9, { name: "Dog 1", x: 48 }),
    picture(9, { type: "note" }),
    picture(9, { visible: false }),
    picture(9, { properties: properties({ drawn: false }) }),
  ];
  const [plain, secretive] = [scenery, [...secrets, ...scenery]].map((things) =>
    read([middle("Walls", 2, { offsetx: -32 }), GROUND, objects(things)], { tilesets }),
  );
  expect([secretive.placed.length, secretive.codes]).toEqual([3, []]);
  expect(secretive.tiling).toEqual(plain.tiling);
  expect(plain.tiling).toMatchObject({
    sheets: [{ width: 64 }],
    layers: [{}, {}, { scenery: [{ x: 16, dx: 32, dy: 16 }, { x: 0 }] }],
  });
});

test("a tileset that is scaled to the grid is drawn so, with or without its proportions", () => {
  const tileOf = (more) =>
    read([GROUND], { tilesets: [{ ...TILESET, tilewidth: 32, tilerendersize: "grid", ...more }] }).tiling
      .tiles[0];
  expect(tileOf({})).toMatchObject({ width: 32, size: { width: 16, height: 16 }, dx: 0, dy: 0 });
  expect(tileOf({ fillmode: "preserve-aspect-fit" }).size).toEqual({ width: 16, height: 8 });
});

test("a blend mode and a background colour are passed on", () => {
  expect(
    read([GROUND, middle("Glow", 2, { mode: "add" })], { backgroundcolor: "#102030" }).tiling,
  ).toMatchObject({
    layers: [{}, { blend: "lighter" }],
    background: [16, 32, 48],
  });
});

test.each([
  ["Parallax is not drawn", { type: "group", parallaxx: 0.5, layers: [middle("Clouds", 2)] }],
  ["Text is not drawn", objects([{ text: { text: "Inn" }, x: 0, y: 0, width: 30, height: 9 }])],
  ["Its blend mode is not known", middle("Glow", 2, { mode: "sparkle" })],
  [
    'The image "gone.png" of the layer "Sky" is missing',
    { type: "imagelayer", name: "Sky", image: "gone.png" },
  ],
  ["ends in .png, but is not one", { type: "imagelayer", image: "level.png" }],
])("what is not drawn gets a warning, and the rest is drawn: %s", (words, extra) => {
  const content = map([], { layers: [GROUND, middle("Walls", 2), extra, THIEF] }, FIELD);
  const { messages, tiling } = imported(content, { files: { ...files, "level.png": "secret" } });
  expect([messages, tiling.layers.length >= 2]).toEqual([[expect.stringContaining(words)], true]);
});

test.each([
  [png(16, 20_000), true],
  [png(16, 65_536), false],
])("a tileset may be larger than a sprite, up to a limit: %#", (image, isDrawn) => {
  const { tiling, codes } = imported(map([point("thief", 1, 1)]), { files: { "set.png": image } });
  expect([tiling !== undefined, codes]).toEqual([isDrawn, isDrawn ? [] : ["warning asset-too-large"]]);
});

/** Whether the picture at this path from game/data/maps/ is served. */
function isServed(image: string, more = {}) {
  const level = map([point("thief", 1, 1)], { tilesets: [{ ...TILESET, image }] });
  const folder = folderOf({
    "game/data/maps/map.tmj": level,
    [join("game/data/maps", image)]: png(),
    ...more,
  });
  return servedGameOf({ ...game, levels: new Map() }, join(folder, "game/data/maps/map.tmj")).files.size > 0;
}

test.each([
  ["../pictures/set.png", true],
  ["../pictures/town/set.png", true],
  ["../../graphics/town/set.png", true],
  ["../../../Assets/set.png", true],
  ["../../tileset/set.png", true],
  ["../set.png", false],
  ["../.cache/set.png", false],
  ["../../pictures/set.png", false],
])("art at %s is served: %s", (image, served) => {
  expect(isServed(image)).toBe(served);
});

test("art anywhere in the folder of the map's project is served", () => {
  const project = { "game/game.tiled-project": { folders: ["data", ".."] } };
  expect([
    isServed("../../pictures/set.png", project),
    isServed("../../../pictures/set.png", project),
  ]).toEqual([true, false]);
});

test("no picture is taken from another folder of the temporary one, or through a link", () => {
  const other = folderOf({ "img/set.png": png() });
  const folder = folderOf({});
  mkdirSync(join(folder, "img"));
  symlinkSync(join(other, "img/set.png"), join(folder, "img/set.png"));
  for (const [name, image] of [
    ["map.tmj", `../${basename(other)}/img/set.png`],
    ["maps/map.tmj", "../img/set.png"],
  ]) {
    folderOf({ [name]: map([point("thief", 1, 1)], { tilesets: [{ ...TILESET, image }] }) }, folder);
    const { files: served, warnings } = servedGameOf({ ...game, levels: new Map() }, join(folder, name));
    expect([dirname(other), served.size, warnings]).toEqual([
      dirname(folder),
      0,
      [expect.stringContaining("is outside the folders")],
    ]);
  }
});

test("an entity that is painted in place of the floor leaves no hole in it", () => {
  const tilesets = [{ ...TILESET, tiles: [{ id: 1, type: "guard" }] }];
  const withGuard = read([layer("Ground", FIELD.with(1, "..G.."), { ".": 1, G: 2 })], { tilesets });
  expect([withGuard.placed[0], withGuard.tiling]).toEqual(["guard 2,1", read([GROUND], { tilesets }).tiling]);
});

test("a class's default or a rule can keep a picture from being drawn", () => {
  const content = map([], { layers: [GROUND, objects([picture(2, { type: "trap" })])] }, FIELD);
  const project = { propertyTypes: [{ name: "trap", members: properties({ drawn: false }) }] };
  const purpose = { ...game, importRules: [{ object: () => ({ properties: { drawn: false } }) }] };
  const cases = [{ files }, { files: { ...files, "a.tiled-project": project } }, { files, purpose }];
  expect(cases.map((options) => imported(content, options).tiling.layers.length)).toEqual([2, 1, 1]);
});

test("a hidden wall is marked also where it goes on under a variant of the ground", () => {
  const layers = [
    layer("Ground", FIELD.with(1, "..vb."), { ".": 1, v: 2, b: 3 }),
    layer("Walls", FIELD.with(1, ".xxx."), { x: 1 }, { visible: false }),
  ];
  const variants = { "set.png": sheet(GRASS, [6, 194, 0, 255], BRICK) };
  expect(imported(map([], { layers }, FIELD), { files: variants }).tiling.hatched).toEqual([6, 7]);
});
