/** Tiled maps for tests, drawn in ASCII, and what the importer makes of them. */
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { crc32, deflateSync } from "node:zlib";
import { PNG } from "pngjs";
import heist from "../../src/server/games/heist/index.ts";
import { Importer } from "../../src/server/levels/importer.ts";
import { describe } from "../../src/server/levels/problems/level-error.ts";
import { scratchFolder } from "../support/scratch.ts";

/** Heist's kinds without its demand for loot and an exit. */
export const game = { ...heist, importRules: [], assets: undefined };

export const ROOM = ["#######", "#...#.#", "#...#.#", "#######"];

export const TILESET = { firstgid: 1, name: "set", tilewidth: 16, tileheight: 16, image: "set.png" };

export function properties(values: object) {
  const typeOf = (value) => ({ boolean: "bool", number: "float" })[typeof value] ?? "string";
  return Object.entries(values).map(([name, value]) =>
    value?.object ? { name, type: "object", value: value.object } : { name, type: typeOf(value), value },
  );
}

export function layer(name: string, rows: string[], gids: object, more = {}) {
  const data = [...rows.join("")].map((symbol) => gids[symbol] ?? 0);
  return { type: "tilelayer", name, width: rows[0].length, height: rows.length, data, ...more };
}

export function objects(list: object[], more = {}) {
  return {
    type: "objectgroup",
    name: "Things",
    objects: list.map((each, index) => ({ id: index + 1, ...each })),
    ...more,
  };
}

/** A point in the middle of a cell. */
export function point(type: string, x: number, y: number, values = {}, more = {}) {
  return { type, point: true, x: x * 16 + 8, y: y * 16 + 8, properties: properties(values), ...more };
}

export function line(name: string, cells: number[][], more = {}, shape = "polyline") {
  return { name, x: 8, y: 8, [shape]: cells.map(([x, y]) => ({ x: x * 16, y: y * 16 })), ...more };
}

export function map(list: object[] = [], more = {}, rows = ROOM) {
  return {
    type: "map",
    orientation: "orthogonal",
    width: rows[0].length,
    height: rows.length,
    tilewidth: 16,
    tileheight: 16,
    tilesets: [TILESET],
    layers: [layer("Floor", rows, { ".": 1 }), layer("Walls", rows, { "#": 2 }), objects(list)],
    ...more,
  };
}

export function tmx(inner: string, attributes = 'orientation="orthogonal" width="3" height="2"') {
  return `<?xml version="1.0" encoding="UTF-8"?>\n<map ${attributes} tilewidth="16" tileheight="16">\n${inner}\n</map>\n`;
}

/** A black picture. Two of one size differ if their shades do. */
export function png(width = 64, height = 16, shade = 0) {
  const chunk = (type: string, data: Buffer) => {
    const whole = Buffer.concat([Buffer.alloc(4), Buffer.from(type), data, Buffer.alloc(4)]);
    whole.writeUInt32BE(data.length);
    whole.writeUInt32BE(crc32(whole.subarray(4, -4)), whole.length - 4);
    return whole;
  };
  const header = Buffer.from([0, 0, 0, 0, 0, 0, 0, 0, 8, 0, 0, 0, 0]);
  header.writeUInt32BE(width);
  header.writeUInt32BE(height, 4);
  const row = Buffer.alloc(width + 1, shade).fill(0, 0, 1);
  const pixels = deflateSync(Buffer.concat(Array.from({ length: height }, () => row)));
  return Buffer.concat([
    Buffer.from("\x89PNG\r\n\x1a\n", "latin1"),
    chunk("IHDR", header),
    chunk("IDAT", pixels),
    chunk("IEND", Buffer.alloc(0)),
  ]);
}

/** A folder with these files in it. Objects are written as JSON. */
export function folderOf(files: object, folder = scratchFolder()) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    const isRaw = typeof content === "string" || Buffer.isBuffer(content);
    writeFileSync(join(folder, name), isRaw ? content : JSON.stringify(content, null, 1));
  }
  return folder;
}

/** Imports a level as `takeback check` does. `purpose: null` is for no game. */
export function imported(
  content,
  { files = {}, purpose = game, walls = undefined, name = "level.tmj" } = {},
) {
  const folder = folderOf({ "set.png": png(), ...files, [name]: content });
  const result = new Importer(purpose ?? undefined, []).level(
    "level",
    { file: pathToFileURL(join(folder, name)) },
    walls,
  );
  const { level, cells, counts } = result.parsed ?? {};
  const { width, cells: ground } = level?.terrain ?? {};
  const cellOf = (node: number) => Object.values(cells.cellOf(node));
  return {
    ...result,
    level,
    counts,
    cellOf,
    rows: ground?.match(new RegExp(`.{${width}}`, "g")),
    placed: level?.placements.map(({ kind, at }) => `${kind} ${cellOf(at)}`),
    codes: result.problems.map(({ severity, code }) => `${severity} ${code}`),
    messages: result.problems.map((problem) => describe({ ...problem, file: undefined })),
  };
}

/** A row of tiles of 16 pixels, each of one colour: `[red, green, blue, alpha]`. */
export function sheet(...colours: number[][]) {
  const picture = new PNG({ width: 16 * colours.length, height: 16 });
  for (let pixel = 0; pixel < picture.width * 16; pixel++)
    picture.data.set(colours[(pixel % picture.width) >> 4], pixel * 4);
  return PNG.sync.write(picture);
}
