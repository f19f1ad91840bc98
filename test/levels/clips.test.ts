import { pathToFileURL } from "node:url";
import { ascii, defineGame, defineKind, type ImportRule, sight, together } from "takeback";
import { door, move } from "takeback/kit";
import { describe, expect, test } from "vitest";
import first from "../../examples/first.ts";
import { servedGameOf } from "../../src/server/lobby/served-game.ts";
import { folderOf, png } from "./maps.ts";

const thief = defineKind("thief", { symbol: "@", player: true, senses: [sight({ range: 3 })] });
const vane = defineKind("vane", { fields: { east: false, hit2: false, acts: false } });

function served(files: object, importRules: ImportRule[] = []) {
  const offer = servedGameOf(
    defineGame({
      name: "sheets",
      turns: together(),
      kinds: [thief, door, vane],
      commands: { move },
      levels: { hall: ascii("####\n#@.#\n####") },
      assets: pathToFileURL(`${folderOf(files)}/`),
      importRules,
      outcome: () => undefined,
    }),
  );
  return { ...offer.art(undefined), warnings: offer.warnings };
}

/** Each clip as its name, its facing and the corners of its frames. */
const outline = (clips) =>
  clips.map(({ name, facing, frames }) => [name, facing, frames.map(({ x, y }) => `${x},${y}`).join(" ")]);

describe("names", () => {
  test("each word is a row, in the order written, and a sheet is no sprite", () => {
    const { clips, sprites, warnings } = served({ "Thief.Walk3.stand_1.hit2.png": png(48, 72) });
    expect(outline(clips.thief)).toEqual([
      ["walk", null, "0,0 16,0 32,0"],
      ["stand", null, "0,24"],
      ["hit", null, "0,48 16,48"],
    ]);
    expect([clips.thief[1].frames, sprites, warnings]).toEqual([
      [{ x: 0, y: 24, width: 16, height: 24 }],
      {},
      [],
    ]);
  });

  test("several files bring a subject's clips, with facings, for states and beside a plain sprite", () => {
    const { clips, sprites, warnings } = served({
      "thief.png": png(16, 16),
      "thief.walk2.east.png": png(32, 16),
      "thief.walk2.north-west.png": png(32, 16, 1),
      "door.open.turns.stand2.png": png(32, 16, 2),
    });
    expect(outline(clips.thief)).toEqual([
      ["walk", 0, "0,0 16,0"],
      ["walk", 225, "0,0 16,0"],
    ]);
    expect(clips["door.open"]).toMatchObject([{ name: "stand", turns: true }]);
    expect([Object.keys(sprites), warnings]).toEqual([["thief"], []]);
  });

  test("a kind's states win over the words for clips and facings, and those are no slips for states", () => {
    const { clips, sprites, warnings } = served({
      "vane.hit2.png": png(16, 16),
      "vane.east.stand2.png": png(32, 16),
      "vane.act2.png": png(32, 16),
    });
    expect([Object.keys(sprites), warnings]).toEqual([["vane.hit2"], []]);
    expect(outline(clips["vane.east"])).toEqual([["stand", null, "0,0 16,0"]]);
  });

  test("a folder's name makes no sheet, and a game without sheets sends no clips", () => {
    const art = served({ "act2/thief.png": png(16, 16) });
    expect([Object.keys(art.sprites), "clips" in art]).toEqual([["thief"], false]);
  });

  test("pixel art is told by the size of a frame", () => {
    const { clips } = served({
      "thief.walk8.png": png(256, 32),
      "thief.act2.png": png(256, 128),
      "thief.hit8.smooth.png": png(256, 32, 1),
    });
    expect(Object.fromEntries(clips.thief.map(({ name, smooth }) => [name, smooth]))).toEqual({
      walk: false,
      act: true,
      hit: true,
    });
  });

  test("clips meet needsAssets", () => {
    const needs = [{ needsAssets: ["thief", "door"] }];
    expect(() => served({ "thief.stand2.png": png() }, needs)).toThrow(/^[^\n]*an asset for "door"[^\n]*$/);
  });

  test("the first game's thief is animated", () => {
    const { clips } = servedGameOf(first).art("vault");
    expect(clips.thief.map(({ name }) => name)).toEqual(["stand", "walk", "act"]);
  });
});

describe("rules", () => {
  test("a rule describes any grid, in place of the name", () => {
    const clips = [
      { name: "walk", frames: [3, 5, 3], frameMs: 90, facing: -90 },
      { name: "stand", frames: [1] },
    ] as const;
    const art = served({ "thief.hit7.png": png(48, 32) }, [
      { asset: () => ({ grid: { columns: 3, rows: 2 }, clips }) },
    ]);
    expect(outline(art.clips.thief)).toEqual([
      ["walk", 270, "0,16 32,16 0,16"],
      ["stand", null, "16,0"],
    ]);
    expect(art.clips.thief.map(({ frameMs }) => frameMs)).toEqual([90, 250]);
  });

  test("a rule that only gives the subject keeps the name's clips, and one without clips makes a sprite", () => {
    const { clips, sprites } = served({ "hero.walk2.png": png(), "door.act2.png": png(8, 8) }, [
      { asset: ({ name }) => (name === "hero" ? { role: "sprite", subject: "thief" } : { clips: [] }) },
    ]);
    expect([Object.keys(clips), Object.keys(sprites)]).toEqual([["thief"], ["door"]]);
  });
});

describe("the audit", () => {
  test.each([
    [["thief.walk3.png"], "64x16 pixels, which does not divide into 3 by 1 frames"],
    [["thief.walk4.act1.hit1.png"], "does not divide into 4 by 3 frames"],
    [["thief.walk0.png"], 'gives the clip "walk" 0 frames'],
    [["thief.walk99999999999.png"], "A clip has from 1 to 256."],
    [["thief.walk4.walk2.png"], 'It has the clip "walk" twice.'],
    [["thief.walk4.east.png", "thief.east.walk2.png"], 'is the clip "walk" facing 0° of "thief" too'],
    [["thief.walk4.east.west.png"], 'two facings, "east" and "west"'],
    [["thief.stand2.wlak4.png"], 'There is no clip "wlak4". Did you mean "walk4"?'],
    [["thief.idle2.walk4.png"], 'Did you mean "stand2"?'],
  ])("%s stops the start", (names, message) => {
    expect(() => served(Object.fromEntries(names.map((name) => [name, png()])))).toThrow(message);
  });

  test.each([
    ["thief.wlak4.png", 'Did you mean "walk4"?'],
    ["thief.walk.png", "no clip without its number of frames"],
    ["thief.walk4.esat.png", 'Did you mean "east"?'],
    ["thief.walk4.die4.png", '"die4" is no clip, and counts as no row'],
    ["door.opne.stand2.png", 'Did you mean "open"?'],
  ])("%s is worth a warning", (name, message) => {
    expect(served({ [name]: png() }).warnings).toEqual([expect.stringContaining(message)]);
  });

  const grid = { columns: 4, rows: 1 };
  const withClip = (clip: object) => ({ grid, clips: [{ name: "walk", frames: [0], ...clip }] });
  test.each([
    [{ grid }, "needs both"],
    [{ clips: withClip({}).clips }, "needs both"],
    [{ ...withClip({}), grid: { columns: 0.5, rows: 1 } }, "0.5 columns and 1 rows"],
    [withClip({ name: "wlak" }), 'Did you mean "walk"?'],
    [withClip({ frames: [] }), "has 0 frames"],
    [withClip({ frames: Array(257).fill(0) }), "has 257 frames"],
    [withClip({ frames: [0, 4] }), "has the frame 4. The sheet's frames count from 0 to 3"],
    [withClip({ frames: [-1] }), "has the frame -1"],
    [withClip({ frameMs: 0.1 }), "has a frameMs of 0.1"],
    [withClip({ frameMs: Number.NaN }), "has a frameMs of NaN"],
    [withClip({ facing: "east" }), "has the facing east"],
  ])("a faulty rule stops the start: %#", (settings, message) => {
    expect(() => served({ "thief.png": png() }, [{ asset: () => settings }])).toThrow(message);
  });
});
