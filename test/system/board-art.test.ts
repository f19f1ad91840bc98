import { join } from "node:path";
import { expect, test } from "vitest";
import { folderOf, layer, map, objects, point, sheet, TILESET } from "../levels/maps.ts";
import { artYard, BLUE, FLIPS, GREEN, quartersOf, RED, WHITE } from "./art-yard.ts";
import { colourAt, countCalls, setHidden, watchDrawing } from "./canvas.ts";
import { PATIENTLY, serveWith, withBrowser } from "./fixtures.ts";

const visit = withBrowser();
const serveYard = async (...flags: string[]) => serveWith("--game", await artYard(), ...flags);
const OFTEN = { ...PATIENTLY, interval: 20 };

test("a game's tiles are flipped as in Tiled, its pixel art is not smoothed, and its sound is played", async () => {
  const ada = await visit(await serveYard());
  await ada.playSolo();
  for (const [x, [, quarters]] of FLIPS.entries()) {
    await expect.poll(() => quartersOf(ada, x, 0), PATIENTLY).toEqual(quarters);
  }

  // The cat's sprite is the same picture, unflipped, on a tile that is flipped.
  expect(await quartersOf(ada, 1, 3)).toEqual([RED, GREEN, BLUE, WHITE]);

  const decoded = await countCalls(ada, "BaseAudioContext", "decodeAudioData");
  await ada.press("Purr");
  await ada.untilPlanHas(1);
  await ada.press("End turn");
  await expect.poll(decoded, PATIENTLY).toBe(1);
});

test("where pictures do not arrive, the board is drawn in the stock look", async () => {
  const ada = await visit(await serveYard());
  await ada.page.route("**/art/*.png", (route) =>
    route.fulfill({ contentType: "image/png", body: "cut off" }),
  );
  await ada.playSolo();
  const [floor = ""] = await quartersOf(ada, 3, 0);
  expect([RED, GREEN, BLUE, WHITE, "#000000"]).not.toContain(floor);
});

const POND = ["......", "......", "......", "......"];
const [SAND, WATER, FOAM, STONE] = ["#e0d090", "#2040e0", "#a0e0ff", "#606060"];

/** Sand, with water that foams, a stone that is a tile object, and a wall that is only a shape. */
function servePond() {
  const colours = [SAND, WATER, FOAM, STONE].map((colour) => [...Buffer.from(`${colour.slice(1)}ff`, "hex")]);
  const animation = [1, 2].map((tileid) => ({ tileid, duration: 300 }));
  const walls = [
    { gid: 4, x: 48, y: 16, width: 16, height: 16 },
    { x: 80, y: 0, width: 16, height: 16 },
  ];
  const layers = [
    layer("Ground", POND.with(0, "~....."), { ".": 1, "~": 2 }),
    objects(walls, { name: "Walls" }),
    objects([point("cat", 3, 3)]),
  ];
  const level = map([], { tilesets: [{ ...TILESET, tiles: [{ id: 1, animation }] }], layers }, POND);
  return serveYard(
    "--level",
    join(folderOf({ "pond.tmj": level, "set.png": sheet(...colours) }), "pond.tmj"),
  );
}

test("no wall is invisible, and with reduced motion animated tiles stand still", async () => {
  const ada = await visit(await servePond());
  await ada.playSolo();
  await expect.poll(() => colourAt(ada, 3, 0.3), PATIENTLY).toBe(STONE);
  expect(await colourAt(ada, 4, 1)).toBe(SAND);
  expect([SAND, "#000000"]).not.toContain(await colourAt(ada, 4.9, 0.3));
  await expect.poll(await watchDrawing(ada), PATIENTLY).toBe(0);
  expect(await colourAt(ada, 0, 0)).toBe(WATER);
});

test("tiles are animated until the tab is hidden or motion is reduced", async () => {
  const ada = await visit(await servePond(), { reducedMotion: "no-preference" });
  await ada.playSolo();
  const drawn = await watchDrawing(ada);
  const reduce = (isOn: boolean) =>
    ada.page.emulateMedia({ reducedMotion: isOn ? "reduce" : "no-preference" });
  for (const stop of [(isOn: boolean) => setHidden(ada, isOn), reduce]) {
    for (const colour of [FOAM, WATER, FOAM])
      await expect.poll(() => colourAt(ada, 0, 0), OFTEN).toBe(colour);
    await stop(true);
    await expect.poll(drawn, PATIENTLY).toBe(0);
    expect(await colourAt(ada, 0, 0)).toBe(WATER);
    await stop(false);
  }
});
