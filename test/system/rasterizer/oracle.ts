/** Holds the ground that the board paints against the picture that Tiled's `tmxrasterizer` makes of the same map. */
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import type { Browser } from "playwright-core";
import { PNG } from "pngjs";
import { build } from "vite";
import { afterAll, beforeAll } from "vitest";
import heist from "../../../src/server/games/heist/index.ts";
import { Importer } from "../../../src/server/levels/importer.ts";
import { Budget } from "../../../src/server/levels/problems/limits.ts";
import { Problems } from "../../../src/server/levels/problems/problems.ts";
import { loadMap } from "../../../src/server/levels/tiled/file/tiled-map.ts";
import { projectionOf } from "../../../src/server/levels/tiled/geometry/projection.ts";
import { scratchFolder } from "../../support/scratch.ts";
import { findProgram, launchChromium } from "../browser.ts";

/** Of 255, for rounding in opacities and tints. */
const TOLERANCE = 6;
const CHUNK_CELLS = 16;

/**
 * Keeps a browser for the file's tests. The result tells what share of a map's pixels differ.
 * `twin` is given to Tiled in the map's place. `alter` changes our art first, to show that a fault is caught.
 */
export function withOracle() {
  let browser: Browser;
  let script: string;
  beforeAll(async () => {
    [browser, script] = await Promise.all([launchChromium(), bundled()]);
  });
  afterAll(() => browser?.close());

  return async (file: string, { timeMs = 0, twin = file, alter = (tiling) => tiling } = {}) => {
    const importer = new Importer(heist, []);
    const { parsed, tiling, problems } = importer.level("map", { file: pathToFileURL(file) });
    if (!tiling) throw new Error(`${file} has no art: ${JSON.stringify(problems)}`);
    const theirs = rasterized(twin, timeMs);
    const page = await browser.newPage();
    await page.route("**/*", (route) => {
      const media = importer.artStore.files.get(new URL(route.request().url()).pathname.slice(1));
      return route.fulfill({ contentType: media?.type ?? "text/html", body: media?.bytes ?? "" });
    });
    await page.goto("http://localhost/");
    await page.addScriptTag({ content: script });
    const painted = await page.evaluate((job) => globalThis.oracle.paint(job), {
      // The rasterizer draws no background, and the marks on hidden walls are ours alone.
      tiling: alter({ ...tiling, background: undefined, hatched: [] }),
      data: parsed.level.terrain,
      width: theirs.width,
      height: theirs.height,
      centre: centreInPicture(file, parsed.cells.cellOf(0)),
      timeMs,
    });
    await page.close();
    const ours = PNG.sync.read(Buffer.from(painted, "base64"));
    keep(file, { ours, theirs });
    return shareThatDiffers(ours, theirs, isResampled(tiling) ? 1 : 0);
  };
}

async function bundled() {
  const entry = fileURLToPath(new URL("page.ts", import.meta.url));
  const lib = { entry, name: "oracle", formats: ["iife"] };
  const [{ output }] = await build({ configFile: false, logLevel: "error", build: { write: false, lib } });
  return output[0].code;
}

/** Has Tiled save a map as TMX, with its templates filled in. */
export function savedAsTmx(file: string, copy = `${file}.tmx`) {
  run("tiled", ["--detach-templates", "--export-map", "tmx", file, copy]);
  return copy;
}

function run(program: string, flags: string[]) {
  const folder = scratchFolder();
  const env = { ...process.env, QT_QPA_PLATFORM: "offscreen", XDG_RUNTIME_DIR: folder, HOME: folder };
  execFileSync(findProgram(program), flags, { env });
}

function rasterized(file: string, timeMs: number) {
  const folder = scratchFolder();
  const picture = join(folder, "map.png");
  // The rasterizer reads no templates.
  const copy = savedAsTmx(file, join(folder, "map.tmx"));
  // It also draws the editor's outlines of shapes, which no game shows.
  const shapes = /<object (?![^>]*\bgid=)[^>]*?(\/>|>.*?<\/object>)/gs;
  writeFileSync(copy, readFileSync(copy, "utf8").replace(shapes, ""));
  run("tmxrasterizer", ["--no-smoothing", "--advance-animations", `${timeMs}`, copy, picture]);
  return PNG.sync.read(readFileSync(picture));
}

/** The rasterizer's picture begins at an infinite map's first chunk, less what layers' offsets push over the edge. */
function centreInPicture(file: string, cell) {
  const context = { rules: [], budget: new Budget(), problems: new Problems() };
  const map = loadMap(readFileSync(file, "utf8"), file, context);
  const { centreOf, pitch } = projectionOf(map);
  const [x, y] = ["x", "y"].map((axis) => {
    const chunks = map.layers.flatMap((layer) => layer.chunks.map((chunk) => chunk[axis]));
    const first = map.infinite ? Math.floor(Math.min(...chunks) / CHUNK_CELLS) * CHUNK_CELLS : 0;
    const margin = Math.max(0, ...map.layers.map(({ offset }) => Math.ceil(-offset[axis])));
    return centreOf(cell)[axis] - first * pitch[axis] + margin;
  });
  return { x, y };
}

/** Whether any picture is scaled, turned at an angle or between pixels. Two programs may then sample a pixel apart. */
function isResampled({ tiles, layers }) {
  const pictures = [...tiles, ...layers.flatMap(({ scenery = [] }) => scenery)];
  return pictures.some(
    ({ size, degrees, dx, dy }) => size || degrees % 90 !== 0 || (2 * dx) % 1 || (2 * dy) % 1,
  );
}

/** Of the pixels that either has painted. One of ours may be like any of theirs within `slack` pixels, or between them. */
function shareThatDiffers(ours, theirs, slack: number) {
  const { width, height } = theirs;
  const level = ({ data }, x, y, channel) => {
    const at = (Math.min(height - 1, Math.max(0, y)) * width + Math.min(width - 1, Math.max(0, x))) * 4;
    return channel === 3 ? data[at + 3] : (data[at + channel] * data[at + 3]) / 255;
  };
  const differs = (x, y, channel) => {
    const own = level(ours, x, y, channel);
    if (Math.abs(own - level(theirs, x, y, channel)) <= TOLERANCE) return false;
    const shifts = Array.from({ length: 2 * slack + 1 }, (_, index) => index - slack);
    const around = shifts.flatMap((dx) => shifts.map((dy) => level(theirs, x + dx, y + dy, channel)));
    return own < Math.min(...around) - TOLERANCE || own > Math.max(...around) + TOLERANCE;
  };
  let [painted, different] = [0, 0];
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      if (level(ours, x, y, 3) + level(theirs, x, y, 3) === 0) continue;
      painted++;
      if (differs(x, y, 0) || differs(x, y, 1) || differs(x, y, 2) || differs(x, y, 3)) different++;
    }
  }
  return different / painted;
}

/** With `KEEP_PICTURES` set to a folder, both pictures of each map are saved there. */
function keep(file: string, pictures: object) {
  const folder = process.env.KEEP_PICTURES;
  if (!folder) return;
  mkdirSync(folder, { recursive: true });
  for (const [whose, picture] of Object.entries(pictures))
    writeFileSync(
      join(folder, `${basename(dirname(file))}-${basename(file)}-${whose}.png`),
      PNG.sync.write(picture),
    );
}
