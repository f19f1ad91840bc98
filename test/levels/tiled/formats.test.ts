import { deflateSync, gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { imported, layer, map, objects, png, point, properties, TILESET, tmx } from "../maps.ts";

const IDS = [1, 0, 2, 2, 0x8000_0001, 1];
const BYTES = Buffer.from(Uint32Array.from(IDS).buffer);
/** From the zstd command: those six ids, and 5 MB of zeros. */
const ZSTD = "KLUv/QRYnQAAWAEAAgEAAIABAAAAAgC7LAaABdkwbwM=";
const ZSTD_BOMB =
  "KLUv/QRYVAAAEAAAAQD7/znAAgIAEAACABAAAgAQAAIAEAACABAAAgAQAAIAEAACABAAAgAQAAIAEAACABAAAgAQAAIAEAACABAAAgAQAAIAEAACABAAAgAQAAIAEAACABAAAgAQAAIAEAACABAAAgAQAAIAEAACABAAAgAQAAIAEAACABAAAgAQAAIAEAACABAAAgAQAAIAEAACABAAAgAQAAIAEAACABAAAwAQAH5tczc=";

const SET = `<tileset firstgid="1" name="set" tilewidth="16" tileheight="16"><image source="set.png"/>
  <tile id="1"><properties><property name="Solid" type="bool" value="true"/></properties></tile></tileset>`;
const withData = (data: string) => tmx(`${SET}<layer name="Ground" width="3" height="2">${data}</layer>`);
const packed = (compression: string, bytes: Buffer | string) =>
  withData(`<data encoding="base64" compression="${compression}">\n ${bytes.toString("base64")}\n</data>`);
const alone = (content, options = {}) => imported(content, { purpose: null, ...options });

test.each([
  ["CSV", withData(`<data encoding="csv">\n${IDS.slice(0, 3)},\n${IDS.slice(3)}\n</data>`)],
  [
    "XML tiles",
    withData(`<data>${IDS.map((id) => (id ? `<tile gid="${id}"/>` : "<tile/>")).join("")}</data>`),
  ],
  [
    "XML tiles from another writer",
    withData(
      `<data>${IDS.map((id, cell) => (cell % 2 ? `<tile gid='${id}'></tile>` : `<tile gid="${id}" />`)).join("\n")}</data>`,
    ),
  ],
  ["base64", withData(`<data encoding="base64">${BYTES.toString("base64")}</data>`)],
  ["zlib", packed("zlib", deflateSync(BYTES))],
  ["gzip", packed("gzip", gzipSync(BYTES))],
  ["zstd", packed("zstd", ZSTD)],
])("tiles in %s are read, with a flipped one and a void", (_, content) => {
  expect(alone(content)).toMatchObject({ rows: [". #", "#.."], counts: { tiles: 5, walls: 2 }, codes: [] });
});

test("a JSON tileset from before Tiled 1.2 gives its tiles their properties", () => {
  const tilesets = [{ ...TILESET, tileproperties: { 1: { collides: true } } }];
  expect(
    alone(map([], { tilesets, layers: [layer("Ground", ["ab"], { a: 1, b: 2 })] }, ["ab"])).rows,
  ).toEqual([".#"]);
});

const CLEAN = tmx(`<tileset firstgid="1" source="jeux de tuiles/décor.tsx"/>
<layer name="Sol" width="3" height="2"><data encoding="csv">
1,1,1,
1,1,2
</data></layer>
<objectgroup name="Objets">
 <object id="1" template="modèles/voleur.tx" x="0" y="16"/>
 <object id="2" type="guard" x="24" y="8"><properties><property name="route" value="entrée"/></properties><point/></object>
 <object id="3" name="entrée" x="24" y="8"><polyline points="0,0 16,0"/></object>
</objectgroup>`);
const COMPANIONS = {
  "jeux de tuiles/décor.tsx": SET.replace('firstgid="1" ', ""),
  "jeux de tuiles/set.png": png(),
  "modèles/voleur.tx": `<template><tileset firstgid="1" source="../jeux de tuiles/décor.tsx"/>
    <object type="thief" gid="1" width="16" height="16"/></template>`,
};

test.each([
  ["CRLF", (text) => text.replaceAll("\n", "\r\n")],
  ["a byte-order mark", (text) => `\uFEFF${text}`],
  ["UTF-16", (text) => Buffer.from(`\uFEFF${text}`, "utf16le")],
  ["Windows-1252", (text) => Buffer.from(text, "latin1")],
  ["decomposed accents", (text) => text.normalize("NFD")],
  ["blank lines in front", (text) => `\n\n${text}`],
  ["backslashes in paths", (text) => text.replace(/(tuiles|modèles|\.\.)\//g, "$1\\")],
  ["other letter case in paths", (text) => text.replaceAll("décor.tsx", "DÉCOR.tsx")],
  ["`class` for `type`", (text) => text.replace(/ type="(thief|guard)"/, ' class="$1"')],
  [
    "names in capitals, with stray spaces",
    (text) =>
      text.replace(
        /"(thief|guard|route)"|(?<=value=)"(entrée)"/g,
        (_, a, b) => `" ${(a ?? b).toUpperCase()} "`,
      ),
  ],
])("files with %s read like the clean ones", (_, saved) => {
  const clean = imported(CLEAN, { files: COMPANIONS });
  expect(clean).toMatchObject({ rows: ["...", "..#"], placed: ["thief 0,0", "guard 1,0"], codes: [] });
  const files = Object.entries(COMPANIONS).map(([name, content]) => [
    name,
    typeof content === "string" ? saved(content) : content,
  ]);
  const { level, tiling, codes } = imported(saved(CLEAN), { files: Object.fromEntries(files) });
  expect({ level, tiling, codes }).toEqual({ level: clean.level, tiling: clean.tiling, codes: [] });
});

test("an object's own parts override its template's, which override its tile's", () => {
  const set = {
    ...TILESET,
    tiles: [{ id: 2, type: "door", properties: properties({ open: true, ajar: true, sound: "creak" }) }],
  };
  const template = {
    tileset: { firstgid: 5, source: "set.tsj" },
    object: { gid: 7, width: 16, height: 16, properties: properties({ open: false, locked: true }) },
  };
  const door = { template: "door.tj", x: 32, y: 32, properties: properties({ locked: false }) };
  const { level, codes } = imported(map([door, point("thief", 1, 1)]), {
    files: { "set.tsj": set, "door.tj": template },
  });
  expect([level.placements[0], codes]).toEqual([
    { kind: "door", at: 9, fields: { open: false, ajar: true, locked: false } },
    [],
  ]);
});

const bare = (...layers: object[]) => map([], { layers });
const huge = { width: 2000, height: 2000, encoding: "base64", compression: "zlib" };
const deep = (depth: number) => (depth === 0 ? [] : [{ type: "group", layers: deep(depth - 1) }]);
const whole = { name: "all", x: 0, y: 0, width: 1e6, height: 1e6 };

test.each([
  [
    "missing-tileset",
    'The tileset "gone.tsx" is missing.',
    () => tmx('<tileset firstgid="1" source="gone.tsx"/>'),
  ],
  ["missing-template", 'The template "gone.tx" is missing.', () => map([{ template: "gone.tx" }])],
  ["template-cycle", "in a cycle", () => map([{ template: "a.tj" }])],
  [
    "cut-off",
    'In the tileset "cut.tsx": The file is cut off',
    () => tmx('<tileset firstgid="1" source="cut.tsx"/>'),
  ],
  ["cut-off", "The file is cut off", () => CLEAN.slice(0, 200)],
  ["cut-off", "The file is cut off", () => JSON.stringify(map()).slice(0, 200)],
  ["cut-off", "The file is cut off", () => JSON.stringify(map()).slice(0, 18)],
  ["bad-xml", "line 3: The XML is malformed", () => tmx("<layer name=Ground/>")],
  ["bad-json", "line 2: The JSON is malformed", () => '{ "width": 1,\n , "layers": [] }'],
  ["unknown-format", 'not a Tiled map, but a "tileset"', () => SET],
  ["bad-format", 'The map has no "width"', () => ({ layers: [] })],
  ["bad-format", 'cannot have "round" as its "orientation"', () => map([], { orientation: "round" })],
  [
    "bad-size",
    'layer "Ground": The data has the wrong length: 5 tiles for 6 cells.',
    () => withData('<data encoding="csv">1,1,1,1,1</data>'),
  ],
  ["bad-size", "wrong length: 5 tiles", () => packed("zlib", deflateSync(BYTES.subarray(4)))],
  ["bad-data", '"x" is not the number of a tile', () => withData('<data encoding="csv">1,1,1,1,1,x</data>')],
  ["bad-data", "zlib data is damaged or cut off", () => packed("zlib", deflateSync(BYTES).subarray(0, 12))],
  ["bad-data", "zstd data is damaged or cut off", () => packed("zstd", ZSTD.slice(0, 28))],
  ["bad-data", 'cannot be read from "base64 lzma"', () => packed("lzma", BYTES)],
  ["bad-size", "inflates beyond the 6 cells", () => packed("gzip", gzipSync(Buffer.alloc(5 << 20)))],
  ["bad-size", "inflates beyond the 6 cells", () => packed("zstd", ZSTD_BOMB)],
  [
    "xml-entities",
    "declares XML entities",
    () => `<!DOCTYPE map [<!ENTITY a "a"><!ENTITY b "&a;&a;">]>${tmx("&b;")}`,
  ],
  ["bad-xml", "nested too deeply", () => tmx(`${"<a>".repeat(50_000)}${"</a>".repeat(50_000)}`)],
  ["too-large", "1,000,000 XML tags", () => tmx("<a/>".repeat(1_000_000))],
  ["too-large", "1000001x4 cells, and the most is 4,000,000 in all", () => map([], { width: 1_000_001 })],
  ["too-large", "The map is 4000001x0 cells", () => map([], { width: 4_000_001, height: 0 })],
  [
    "too-large",
    "The map is 2001x2001 cells",
    () =>
      map([], {
        infinite: true,
        layers: [
          { type: "tilelayer", chunks: [0, 2000].map((x) => ({ x, y: x, width: 1, height: 1, data: [1] })) },
        ],
      }),
  ],
  ["too-large", "at most 10,000 objects", () => bare(objects(new Array(10_001).fill({})))],
  ["too-large", "at most 32 groups within groups", () => bare(...deep(40))],
  [
    "too-large",
    "cells in all its layers",
    () => bare(...new Array(17).fill({ ...huge, type: "tilelayer", data: "" })),
  ],
  [
    "too-large",
    "cells in all its zones",
    () => map([], { ...huge, layers: [objects(new Array(3).fill(whole))] }),
  ],
])("a file is refused as %s: %s", (code, message, make) => {
  const files = {
    "a.tj": { object: { template: "b.tj" } },
    "b.tj": { object: { template: "a.tj" } },
    "cut.tsx": SET.slice(0, 90),
  };
  const { codes, messages, parsed } = alone(make(), { files });
  expect([parsed, messages[codes.indexOf(`error ${code}`)]]).toEqual([
    undefined,
    expect.stringContaining(message),
  ]);
});

test("a map of 2000 by 2000 cells with 10,000 objects is read and checked", () => {
  const floor = {
    ...huge,
    type: "tilelayer",
    data: deflateSync(new Uint32Array(2000 * 2000).fill(1)).toString("base64"),
  };
  const things = Array.from({ length: 9999 }, (_, index) => point("loot", index % 1000, index >> 6));
  const { counts, codes } = imported(
    map([], { ...huge, layers: [floor, objects([point("thief", 0, 0), ...things])] }),
  );
  expect([counts, codes]).toEqual([
    { width: 2000, height: 2000, tiles: 2000 * 2000, walls: 0, objects: 10_000 },
    ["warning no-walls"],
  ]);
}, 30_000);

test("cells in XML do not count as tags, so a map can have over a million of them", () => {
  const cells = '<tile gid="2"/>'.repeat(1024 * 1024);
  const content = tmx(`${SET}<layer><data>${cells}</data></layer>`, 'width="1024" height="1024"');
  expect(alone(content).counts.walls).toBe(1024 * 1024);
}, 30_000);

test("a zstd block that asks for gigabytes of copies is given up", () => {
  // One literal, and 32,000 sequences that each repeat the longest match.
  const block = Buffer.concat([
    Buffer.from([8, 0, 253, 0, 0x54, 0, 0, 52]),
    Buffer.alloc(64_000, 255),
    Buffer.from([1]),
  ]);
  const start = Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0, 0x58, 0, 0, 0]);
  start.writeUIntLE((block.length << 3) | 0b101, 6, 3);
  expect(alone(packed("zstd", Buffer.concat([start, block]))).codes).toEqual(["error bad-data"]);
}, 30_000);
