import { join } from "node:path";
import { PNG } from "pngjs";
import { expect, test } from "vitest";
import { folderOf } from "../levels/maps.ts";
import { colourAt, setHidden, watchDrawing } from "./canvas.ts";
import { PATIENTLY, serveWith, withBrowser } from "./fixtures.ts";
import type { Visitor } from "./visitor.ts";

const visit = withBrowser();

/** The sheet's frames are flat colours, which nothing else on the board has. */
const ROWS = {
  stand: ["#fe0101", "#fe0181"],
  walk: ["#01fe01", "#01fe81"],
  act: ["#0101fe", "#8101fe"],
  hit: ["#fefe01", "#fe8101"],
};
const SHEET = "cat.stand2.walk2.act2.hit2";
const FRAME_PIXELS = 4;

const GAME = `
import { ascii, defineCommand, defineGame, defineKind, field, sight, together } from "takeback";
import { move } from "takeback/kit";
const cat = defineKind("cat", {
  symbol: "@",
  player: true,
  points: 4,
  senses: [sight({ range: 20 })],
  fields: { lives: field.public(9) },
  look: { meter: { field: "lives", max: 9 } },
});
export default defineGame({
  name: "yard",
  turns: together(),
  assets: new URL("assets/", import.meta.url),
  kinds: [cat],
  commands: {
    move,
    purr: defineCommand({ label: "Purr", cost: 1, execute() {} }),
    trip: defineCommand({ label: "Trip", by: cat, cost: 1, execute: ({ actor }) => void actor.lives-- }),
  },
  levels: { yard: ascii("#######\\n#.....#\\n#..@..#\\n#.....#\\n#######") },
  outcome: () => undefined,
});`;

function bitmapOf(rows: string[][], side = FRAME_PIXELS): Buffer {
  const picture = new PNG({ width: rows[0].length * side, height: rows.length * side });
  for (let pixel = 0; pixel < picture.width * picture.height; pixel++) {
    const colour = rows[Math.floor(pixel / picture.width / side)][Math.floor((pixel % picture.width) / side)];
    picture.data.write(`${colour.slice(1)}ff`, pixel * 4, "hex");
  }
  return PNG.sync.write(picture);
}

function vectorOf(rows: string[][]): string {
  const squares = rows.flatMap((row, y) =>
    row.map((colour, x) => `<rect x="${x * 8}" y="${y * 8}" width="8" height="8" fill="${colour}"/>`),
  );
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 32">${squares.join("")}</svg>`;
}

async function visitYard(
  reducedMotion: "reduce" | "no-preference",
  assets: object = { [`${SHEET}.png`]: bitmapOf(Object.values(ROWS)) },
): Promise<Visitor> {
  const folder = folderOf({ "game.ts": GAME });
  folderOf(assets, join(folder, "assets"));
  return visit(await serveWith("--game", join(folder, "game.ts")), { reducedMotion });
}

/** Looks along the cat's row in each of the browser's frames. The result tells the clips seen since it was last asked. */
async function watchClips({ page }: Visitor): Promise<() => Promise<string[]>> {
  await page.evaluate(`{
    const rows = Object.entries(${JSON.stringify(ROWS)});
    window.clipsSeen = [];
    const look = () => {
      requestAnimationFrame(look);
      const canvas = [...document.querySelectorAll(".board > canvas")].at(-1);
      const read = (name) => parseFloat(canvas?.parentElement.style.getPropertyValue(name));
      if (!read("--scale")) return;
      const y = (read("--origin-y") + 2 * read("--scale")) * canvas.width / canvas.clientWidth;
      const { data } = canvas.getContext("2d").getImageData(0, y, canvas.width, 1);
      const line = new Uint32Array(data.buffer);
      const pixelOf = (colour) => parseInt("ff" + colour.match(/\\w\\w/g).reverse().join(""), 16);
      const [clip] = rows.find(([, colours]) => colours.some((colour) => line.includes(pixelOf(colour)))) ?? [];
      if (clip && clip !== clipsSeen.at(-1)) clipsSeen.push(clip);
    };
    look();
  }`);
  return () => page.evaluate("clipsSeen");
}

async function endTurn(ada: Visitor, next: number): Promise<void> {
  await ada.untilPlanHas(1);
  await ada.press("End turn");
  await ada.untilTurn(next);
}

test("a sprite stands, walks, acts and is hit, in a match and in its replay", async () => {
  const ada = await visitYard("no-preference");
  await ada.playSolo();
  const clips = await watchClips(ada);
  const played = ["stand"];
  const expectClip = async (clip: string): Promise<void> => {
    played.push(clip, "stand");
    await expect.poll(clips, PATIENTLY).toEqual(played);
  };

  await ada.pick(4, 2);
  await endTurn(ada, 2);
  await expectClip("walk");
  await ada.command("Trip");
  await endTurn(ada, 3);
  await expectClip("hit");
  await ada.command("Purr");
  await endTurn(ada, 4);
  await expectClip("act");
  await ada.press("Match menu");
  await ada.press("See the last turn again");
  await expectClip("act");
});

test.each([
  ["png", bitmapOf(Object.values(ROWS))],
  ["svg", vectorOf(Object.values(ROWS))],
])("a standing %s loops until its tab is hidden", async (ending, sheet) => {
  const ada = await visitYard("no-preference", { [`${SHEET}.${ending}`]: sheet });
  await ada.playSolo();
  const colours = (): Promise<string[]> => Promise.all([colourAt(ada, 2.7, 1.8), colourAt(ada, 3.3, 2.3)]);
  for (const colour of ROWS.stand) await expect.poll(colours, PATIENTLY).toEqual([colour, colour]);
  const drawn = await watchDrawing(ada);
  expect(await drawn()).toBeGreaterThan(0);

  await setHidden(ada, true);
  await expect.poll(drawn, PATIENTLY).toBe(0);
  expect(await colourAt(ada, 3, 2)).toBe(ROWS.stand[0]);
  await setHidden(ada, false);
  await expect.poll(() => colourAt(ada, 3, 2), PATIENTLY).toBe(ROWS.stand[1]);
});

test("with reduced motion, only the first standing frame shows and an idle board draws nothing", async () => {
  const ada = await visitYard("reduce");
  await ada.playSolo();
  const clips = await watchClips(ada);
  await ada.command("Purr");
  await endTurn(ada, 2);
  await expect.poll(await watchDrawing(ada), PATIENTLY).toBe(0);
  expect([await clips(), await colourAt(ada, 3, 2)]).toEqual([["stand"], ROWS.stand[0]]);
});

test("a sheet that faces east is mirrored for a piece that faces west", async () => {
  const [back, front] = ROWS.stand;
  const ada = await visitYard("reduce", { "cat.stand1.east.png": bitmapOf([ROWS.stand, ROWS.stand]) });
  await ada.playSolo();
  const sides = (x: number): Promise<string[]> =>
    Promise.all([x - 0.2, x + 0.2].map((at) => colourAt(ada, at, 2)));
  await expect.poll(() => sides(3), PATIENTLY).toEqual([back, front]);
  await ada.pick(2, 2);
  await endTurn(ada, 2);
  await expect.poll(() => sides(2), PATIENTLY).toEqual([front, back]);
});

test("where a sheet does not arrive, the plain sprite stands in", async () => {
  const [plain] = ROWS.hit;
  const sheet = bitmapOf([ROWS.stand]);
  const ada = await visitYard("reduce", { "cat.png": bitmapOf([[plain]]), "cat.stand2.png": sheet });
  await ada.page.route("**/art/*.png", async (route) => {
    const body = await (await route.fetch()).body();
    await route.fulfill({ contentType: "image/png", body: body.equals(sheet) ? "cut off" : body });
  });
  await ada.playSolo();
  await expect.poll(() => colourAt(ada, 3, 2), PATIENTLY).toBe(plain);
});
