import { expect, test } from "vitest";
import { game, imported, layer, map, objects, point, properties, ROOM, TILESET, tmx } from "../maps.ts";

const THIEF = point("thief", 1, 1);
const custom = (name: string, values: object, more = {}) => ({
  name,
  type: "class",
  members: properties(values),
  ...more,
});
const LOCKED = {
  folders: ["."],
  propertyTypes: [custom("Door", { locked: true, sound: "creak", facing: "" })],
};
const doorIn = (files: object, door = point("door", 3, 1), name = "maps/level.tmj") =>
  imported(
    map([door, THIEF], {
      tilesets: [{ ...TILESET, image: "../set.png", properties: properties({ drawn: false }) }],
    }),
    { files, name },
  );
const fieldsOf = ({ level }) => level.placements[0].fields;

test("an object has its class's defaults from the project above it, until it sets its own", () => {
  const files = { "game.tiled-project": LOCKED };
  expect([fieldsOf(doorIn(files)), doorIn(files).codes]).toEqual([{ locked: true }, []]);
  expect(fieldsOf(doorIn(files, point("door", 3, 1, { locked: false })))).toEqual({ locked: false });
});

test("a project counts only for the maps in its folders, and a class only for what it is meant for", () => {
  const forTiles = { propertyTypes: [custom("door", { locked: true }, { useAs: ["tile"] })] };
  for (const project of [{ ...LOCKED, folders: ["other"] }, forTiles])
    expect(fieldsOf(doorIn({ "game.tiled-project": project, "other/a.txt": "" }))).toBeUndefined();
  const nearer = { "game.tiled-project": forTiles, "maps/maps.tiled-project": LOCKED };
  expect(fieldsOf(doorIn(nearer))).toEqual({ locked: true });
});

test("tiles and layers have their classes' defaults too", () => {
  const project = { propertyTypes: [custom("rock", { collides: true }), custom("mud", { cost: 3 })] };
  const layers = [layer("Ground", ["ab"], { a: 1, b: 2 }, { class: "mud" })];
  const content = map([], { tilesets: [{ ...TILESET, tiles: [{ id: 1, type: "rock" }] }], layers }, ["ab"]);
  const { level } = imported(content, { purpose: null, files: { "a.tiled-project": project } });
  expect(level.terrain).toMatchObject({ cells: ".#", weights: [3, 3] });
});

test("a value of a class is made whole, in XML and in JSON", () => {
  const box = { ...game.kinds.get("loot"), name: "box", fields: new Map([["holds", { initial: {} }]]) };
  const within = { name: "coins", type: "class", propertyType: "Coins", value: { silver: 5 } };
  const propertyTypes = [
    custom("Coins", { gold: 1, silver: 2 }),
    { name: "Purse", members: [within, ...properties({ torn: false })] },
  ];
  const options = {
    purpose: { ...game, kinds: new Map([["box", box]]) },
    files: { "a.tiled-project": { propertyTypes } },
  };
  const xml =
    tmx(`<layer><data encoding="csv">1,1,1,1,1,1</data></layer><objectgroup><object type="box" x="8" y="8"><properties>
    <property name="holds" type="class" propertytype="Purse"><properties><property name="torn" type="bool" value="true"/></properties></property>
    </properties></object></objectgroup>`);
  const holds = { name: "holds", type: "class", propertytype: "Purse", value: { torn: true } };
  for (const content of [xml, map([point("box", 1, 1, {}, { properties: [holds] })])])
    expect(fieldsOf(imported(content, options))).toEqual({
      holds: { coins: { gold: 1, silver: 5 }, torn: true },
    });
});

test.each([
  [
    "types.xml",
    '<objecttypes><objecttype name="door"><property name="locked" type="bool" default="true"/></objecttype></objecttypes>',
  ],
  ["types.json", [{ name: "door", properties: properties({ locked: true }) }]],
])("an older project has its classes in %s", (name, content) => {
  expect(fieldsOf(doorIn({ "game.tiled-project": { objectTypesFile: name }, [name]: content }))).toEqual({
    locked: true,
  });
});

test.each([
  ["cut-off", { "game.tiled-project": '{ "folders": [' }],
  ["unreadable", { "game.tiled-project": { objectTypesFile: "gone.xml" } }],
  ["two-projects", { "a.tiled-project": LOCKED, "b.tiled-project": LOCKED }],
])("a project that is of no use gets the warning %s, and the map is read", (code, files) => {
  expect(doorIn(files)).toMatchObject({ codes: [`warning ${code}`], rows: ROOM });
});

test.each([
  ["an LDtk file", { __header__: {}, defs: { layers: [] }, levels: [] }],
  ["an LDtk file", { identifier: "Level_0", layerInstances: [] }],
  ["an Ogmo Editor file", { ogmoVersion: "3.4.0", layers: [] }],
  ["a Tiled project", LOCKED],
  ["a Tiled session", { activeFile: "a.tmx" }],
  ["a Tiled world", { maps: [] }],
  ["oblique orientation", map([], { orientation: "oblique", layers: [objects([])] })],
  ["oblique orientation", tmx("", 'orientation="oblique" skewx="4" width="3" height="2"')],
])("%s is named for what it is", (name, content) => {
  expect(imported(content, { name: "file" })).toMatchObject({
    codes: ["error unknown-format"],
    messages: [expect.stringContaining(name)],
  });
});

test("a class's unticked collides does not beat a layer of walls", () => {
  const content = map([], { tilesets: [{ ...TILESET, tiles: [{ id: 1, type: "Terrain" }] }] });
  const files = { "a.tiled-project": { propertyTypes: [custom("Terrain", { collides: false })] } };
  expect(imported(content, { files }).rows).toEqual(ROOM);
});
