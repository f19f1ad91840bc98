import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { defineGame, levelFolder } from "takeback";
import { expect, test } from "vitest";
import { artPath } from "../../shared/protocol/art.ts";
import heist from "../../src/server/games/heist/index.ts";
import { STOCK_SOUNDS } from "../../src/server/levels/art/stock-sounds.ts";
import { filesIn } from "../../src/server/levels/io/files.ts";
import { servedGameOf } from "../../src/server/lobby/served-game.ts";
import { running } from "../support/running.ts";
import { folderOf, imported, layer, map, objects, png, point, ROOM, TILESET } from "./maps.ts";

const svg = (inner = "", attributes = "") =>
  `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24" ${attributes}>${inner}</svg>`;
const WAV = Buffer.from("RIFF\0\0\0\0WAVEfmt ");
const LEVEL = map([point("thief", 1, 1)]);

/** Heist with this folder as its levels and its assets. */
function gameIn(folder: string, importRules = []) {
  const url = pathToFileURL(`${folder}/`);
  return defineGame({ ...heist.hooks, levels: levelFolder(url), assets: url, importRules });
}
const gameWith = (files: object, rules = []) =>
  gameIn(folderOf({ "room.tmj": LEVEL, "set.png": png(), ...files }), rules);

test("a file's name gives it its role and its settings", () => {
  const files = {
    "Thief.png": png(16, 32),
    "door.open.png": png(128, 128),
    "pixel/guard.turns.png": png(128, 128, 1),
    "dog.smooth.png": png(16, 16),
    "icons/peek.svg": svg(),
    "icons/coin.svg": svg(),
    "sounds/taken.wav": WAV,
    "spr_loot.png": png(8, 8),
  };
  const offer = servedGameOf(
    gameWith(files, [
      {
        asset: ({ name }) =>
          name.startsWith("spr_") ? { role: "sprite", subject: name.slice(4) } : undefined,
      },
    ]),
  );
  expect(offer.warnings).toEqual([]);
  expect(offer.art(undefined)).toMatchObject({
    sprites: {
      thief: { width: 16, height: 32, smooth: false, turns: false },
      "door.open": { smooth: true },
      guard: { smooth: false, turns: true },
      dog: { smooth: true },
      loot: { width: 8 },
    },
    icons: { peek: { width: 24, smooth: true }, coin: { width: 24 } },
    sounds: { taken: { url: expect.stringMatching(/^art\/[\w-]+\.wav$/) } },
    tiling: null,
  });
});

test.each([
  [{ "thief.png": png(4097, 1) }, "4097x1 pixels"],
  [{ "taken.wav": Buffer.concat([WAV, Buffer.alloc(4 << 20)]) }, "The file has over 4 MB."],
  [{ "thief.png": "<html>" }, "ends in .png, but is not one"],
  [{ "thief.svg": "<html/>" }, "ends in .svg, but is not one"],
  [{ "thief.png": png(), "thief.svg": svg() }, 'is the sprite of "thief" too'],
  [{ "thief.svg": svg("<g><script>alert(1)</script></g>") }, '"script", which can run script'],
  [{ "thief.svg": svg("", 'onload="alert(1)"') }, '"onload"'],
  [{ "thief.svg": svg('<a href="&#106;avascript:alert(1)"/>') }, '"href"'],
  [{ "thief.svg": svg("<foreignObject/>") }, '"foreignObject"'],
])("a faulty asset stops the start: %#", (files, message) => {
  expect(() => servedGameOf(gameWith(files))).toThrow(message);
});

test("an asset that the game names must be there, and one that nothing uses is not served", () => {
  expect(() => servedGameOf(gameWith({ "thief.png": png() }, [{ needsAssets: ["thief", "taken"] }]))).toThrow(
    /^[^\n]*needs an asset for "taken"[^\n]*$/,
  );
  const { warnings, files } = servedGameOf(gameWith({ "theif.png": png(9, 9), "thief.psd": "8BPS" }));
  expect(warnings).toEqual([
    expect.stringMatching(/theif\.png: Nothing uses.*"thief"/),
    expect.stringContaining('A ".psd" file cannot be used'),
  ]);
  expect([...files.values()].map(({ width }) => width)).toEqual([64]);
});

test("a sprite may be a tile of a tileset too, and a slip in its state is noticed", () => {
  const tilesets = [TILESET, { firstgid: 9, tiles: [{ id: 0, type: "thief", image: "thief.png" }] }];
  const offer = servedGameOf(
    gameWith({ "room.tmj": { ...LEVEL, tilesets }, "thief.png": png(9, 9), "door.opne.png": png(8, 8) }),
  );
  expect(offer.art("room").sprites.thief.width).toBe(9);
  expect(offer.warnings).toEqual([expect.stringContaining('A door is never "opne". Did you mean "open"?')]);
});

test("nothing outside the folder is taken, by a tileset's path", () => {
  const outer = folderOf({
    "private.png": png(),
    "game/room.tmj": { ...LEVEL, tilesets: [{ ...TILESET, image: "../private.png" }] },
  });
  const { warnings, files, art } = servedGameOf(gameIn(join(outer, "game")));
  expect([warnings, files.size, art("room").tiling]).toEqual([
    [expect.stringContaining("is outside the folders")],
    0,
    null,
  ]);
});

test("tiles are cut from their sheet, and lie as Tiled lays them", () => {
  const gids = { a: 1, b: 0x8000_0002, c: 0xa000_0003, d: 0x4000_0004 };
  const tilesets = [{ ...TILESET, tileheight: 32, margin: 1, spacing: 2, tileoffset: { x: 3, y: 0 } }];
  const layers = [layer("Ground", ["abcd a"], gids, { opacity: 0.5, offsety: 2 })];
  const { tiling } = imported(map([], { tilesets, layers }, ["abcd a"]), {
    files: { "set.png": png(36, 68) },
  });
  expect(tiling).toMatchObject({
    scaleX: 1 / 16,
    sheets: [{ width: 36, smooth: false }],
    layers: [{ opacity: 0.5, cells: [1, 2, 3, 4, 0, 1] }],
    tiles: [
      { x: 1, y: 1, width: 16, height: 32, mirrored: false, degrees: 0, dx: 3, dy: -6 },
      { x: 19, y: 1, mirrored: true, degrees: 0 },
      { x: 1, y: 35, mirrored: false, degrees: 90, dx: 11, dy: 2 },
      { x: 19, y: 35, mirrored: true, degrees: 180 },
    ],
  });
});

test("a map is drawn in the stock look if it is isometric, or if an image is missing", () => {
  const isometric = imported({ ...LEVEL, orientation: "isometric" });
  expect(isometric).toMatchObject({ tiling: undefined, codes: ["warning not-drawn"] });
  const missing = imported({ ...LEVEL, tilesets: [{ ...TILESET, image: "gone.png" }] });
  expect(missing).toMatchObject({ tiling: undefined, codes: ["warning missing-image"] });
});

test("objects, painted entities and hidden layers leave no trace in a level's art", () => {
  const tilesets = [
    { ...TILESET, tiles: [{ id: 3, type: "guard" }] },
    { ...TILESET, firstgid: 5, image: "secret.png" },
  ];
  const secrets = [
    layer("Guards", ROOM.with(2, "#..G#.#"), { G: 4 }),
    { type: "group", visible: false, layers: [layer("Traps", ROOM, { ".": 5 })] },
    objects([{ type: "dog", gid: 6, x: 32, y: 32, width: 16, height: 16 }]),
  ];
  const [plain, secretive] = [[], secrets].map((more) =>
    servedGameOf(
      gameWith({
        "room.tmj": { ...LEVEL, tilesets, layers: [...LEVEL.layers, ...more] },
        "secret.png": png(64, 16, 9),
      }),
    ),
  );
  expect(secretive.levels.get("room").placements).toHaveLength(3);
  expect([secretive.art("room"), secretive.files]).toEqual([plain.art("room"), plain.files]);
  expect(plain.art("room").tiling.layers).toHaveLength(2);
});

test("a server hands out audited art, in which no script can run, and no other file", async () => {
  const { url } = await running([gameWith({ "thief.svg": svg("<circle r='9'/>"), "unused.png": png(3, 3) })]);
  const get = (path: string, headers = {}) => fetch(`${url}/${path}`, { headers });
  const answer = await get(artPath("heist", "room"));
  const { sprites, tiling } = await answer.json();
  expect(answer.headers.get("content-encoding")).toBe("gzip");
  expect(
    (
      await get(artPath("heist", "room"), {
        "if-none-match": answer.headers.get("etag"),
        "cache-control": "max-age=0",
      })
    ).status,
  ).toBe(304);
  expect(await (await get(artPath("heist", "gone"))).json()).toMatchObject({ sprites, tiling: null });

  expect(Buffer.from(await (await get(tiling.sheets[0].url)).arrayBuffer())).toEqual(png());
  expect(Object.fromEntries((await get(sprites.thief.url)).headers)).toMatchObject({
    "content-type": "image/svg+xml",
    "x-content-type-options": "nosniff",
    "content-security-policy": expect.stringMatching(/^default-src 'none';.* sandbox$/),
  });
  for (const path of [
    artPath("other"),
    "art/room.tmj",
    "art/unused.png",
    "art/thief.svg",
    "art/..%2Froom.tmj",
  ]) {
    expect([path, (await get(path)).status]).toEqual([path, 404]);
  }
});

test("a sound that is named after nothing known is worth a warning, until the game asks for it", () => {
  const files = { "takne.wav": WAV, "win.wav": WAV, "purr.wav": WAV };
  expect(servedGameOf(gameWith(files, [{ needsAssets: ["purr"] }])).warnings).toEqual([
    expect.stringContaining('No stock sound or notice is called "takne". Did you mean "taken"?'),
  ]);
});

test("every notice of the engine and the kit can have a sound without a warning", () => {
  const code = ["engine", "kit"]
    .flatMap((part) => filesIn(`src/server/${part}`))
    .map((file) => readFileSync(file, "utf8"));
  const types = [
    ...code.join("").matchAll(/(?:(?:announce|noise)\(\{[^}]*?type: |#(?:notify|stop)\()"(\w+)"/g),
  ].map(([, type]) => type);
  expect([types.includes("taken"), types.filter((type) => !STOCK_SOUNDS.includes(type))]).toEqual([true, []]);
});

test("a strip of frames under a plain name is noticed", () => {
  expect(servedGameOf(gameWith({ "loot.png": png(96, 16), "thief_walk.png": png(8, 8) })).warnings).toEqual([
    expect.stringContaining(
      'It looks like a strip of 6 frames, and is drawn as one picture. If it is one, name it "loot.stand6"',
    ),
    expect.stringContaining('"thief.walk4.png"'),
  ]);
});
