import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { PNG } from "pngjs";
import { expect, test } from "vitest";
import { folderOf, map } from "../levels/maps.ts";
import { copyOf, patterned } from "./rasterizer/copies.ts";
import { generatedMap } from "./rasterizer/generated.ts";
import { savedAsTmx, withOracle } from "./rasterizer/oracle.ts";

/** Where Debian's package `tiled` puts them. */
const EXAMPLES = process.env.TILED_EXAMPLES ?? "/usr/share/doc/tiled/examples";
/** Where pictures are scaled or turned, two programs round their edges differently. */
const RESAMPLED = 0.005;

const differenceOf = withOracle();

const examples = readdirSync(EXAMPLES, { recursive: true })
  .filter((name) => /\.(tmx|json)(\.gz)?$/.test(name))
  .filter((name) => {
    const bytes = readFileSync(join(EXAMPLES, name));
    return /orientation\W+(orthogonal|hexagonal)/.test(name.endsWith(".gz") ? gunzipSync(bytes) : bytes);
  })
  .map((name) => name.replace(/\.gz$/, ""));

test("Tiled's examples are there", () => expect(examples.length).toBeGreaterThan(10));

test.each(examples)("Tiled's example %s looks as it does in Tiled", async (name) => {
  expect(await differenceOf(join(copyOf(EXAMPLES), name))).toBeLessThan(RESAMPLED);
});

test.each([0, 1, 2, 3, 4, 5, 6, 7])(
  "generated map %i looks as it does in Tiled, as time passes",
  async (seed) => {
    // Never just where two frames meet, which Tiled counts to the earlier.
    const timeMs = 13 + seed * 110;
    const saved = (file: string) => (seed < 4 ? file : savedAsTmx(file));
    expect(await differenceOf(saved(generatedMap(seed, true)), { timeMs })).toBe(0);
    expect(await differenceOf(saved(generatedMap(seed, false)), { timeMs })).toBeLessThan(RESAMPLED);
  },
);

// The rasterizer draws a repeated picture once, so it is given the copies in one picture.
test.each([
  [{ repeatx: true }, 4, 1],
  [{ repeaty: true }, 1, 3],
  [{ repeatx: true, repeaty: true }, 4, 3],
])("an image layer with %j is drawn as its copies are", async (repeats, columns, rows) => {
  const one = PNG.sync.read(patterned(30, 22));
  const copies = new PNG({ width: 30 * columns, height: 22 * rows });
  for (let copy = 0; copy < columns * rows; copy++)
    PNG.bitblt(one, copies, 0, 0, 30, 22, 30 * (copy % columns), 22 * Math.floor(copy / columns));
  const withImage = (layer) =>
    map([], { tilesets: [], layers: [{ type: "imagelayer", visible: true, opacity: 1, ...layer }] });
  const folder = folderOf({
    "repeats.json": withImage({ image: "one.png", ...repeats }),
    "copies.json": withImage({ image: "copies.png" }),
    "one.png": PNG.sync.write(one),
    "copies.png": PNG.sync.write(copies),
  });
  expect(await differenceOf(join(folder, "repeats.json"), { twin: join(folder, "copies.json") })).toBe(0);
});

const eachLayer = (change) => (tiling) => ({
  ...tiling,
  layers: tiling.layers.map((layer) => ({ ...layer, ...change })),
});

test.each([
  ["tints", eachLayer({ tint: undefined })],
  ["scenery", eachLayer({ scenery: [] })],
  ["animations", (tiling) => ({ ...tiling, animations: [] })],
  [
    "transparent colours",
    (tiling) => ({ ...tiling, sheets: tiling.sheets.map(({ transparent: _, ...sheet }) => sheet) }),
  ],
  ["the order of drawing", (tiling) => ({ ...tiling, fromBottom: !tiling.fromBottom })],
])("the oracle notices if the board gets %s wrong", async (_, alter) => {
  expect(await differenceOf(generatedMap(2, false), { alter, timeMs: 233 })).toBeGreaterThan(RESAMPLED);
});
