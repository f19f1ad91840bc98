import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { folderOf } from "../levels/maps.ts";
import { serve } from "../support/serve.ts";
import { PATIENTLY, serveWith, withBrowser } from "./fixtures.ts";
import type { Visitor } from "./visitor.ts";

const visit = withBrowser();

/** The share of a cell's pixels on the screen that are close to a colour. */
async function shareOf(ada: Visitor, x: number, y: number, colour: number[]): Promise<number> {
  const [middle, { scale }] = [await ada.pixelOf(x, y), await ada.projection()];
  const clip = { x: middle.x - scale / 2, y: middle.y - scale / 2, width: scale, height: scale };
  const bytes = [...(await ada.page.screenshot({ clip }))];
  return ada.page.evaluate(
    async ([png, wanted]) => {
      const picture = await createImageBitmap(new Blob([Uint8Array.from(png)]));
      const pen = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
      pen.drawImage(picture, 0, 0);
      const { data } = pen.getImageData(0, 0, picture.width, picture.height);
      const pixels = Array.from({ length: data.length / 4 }, (_, index) => index * 4);
      const isClose = (at) => wanted.every((part, channel) => Math.abs(data[at + channel] - part) < 12);
      return pixels.filter(isClose).length / pixels.length;
    },
    [bytes, colour],
  );
}

test("the first game shows its own tiles and its own sprite", async () => {
  const ada = await visit(await serveWith("--game", "examples/first.ts"));
  await ada.playSolo();
  const [brick, shirt] = [
    [0x56, 0x60, 0x7a],
    [0x2f, 0xd6, 0xc3],
  ];
  await expect.poll(() => shareOf(ada, 3, 2, brick), PATIENTLY).toBeGreaterThan(0.4);
  await expect.poll(() => shareOf(ada, 1, 3, shirt), PATIENTLY).toBeGreaterThan(0.05);
  expect([await shareOf(ada, 2, 2, brick), await shareOf(ada, 2, 2, shirt)]).toEqual([0, 0]);
});

/** Each turn's orders, as [thief, command, x, y]. They keep out of the guard's sight, so no die is rolled. */
const GETAWAY = [
  [
    [1, "Move", 5, 3],
    [1, "Peek", 6, 3],
    [2, "Move", 4, 3],
  ],
  [],
  [
    [1, "Open", 6, 3],
    [1, "Move", 9, 2],
    [2, "Move", 7, 3],
    [2, "Close", 6, 3],
    [2, "Move", 8, 2],
  ],
  [
    [1, "Move", 13, 3],
    [1, "Open", 14, 3],
    [2, "Move", 12, 2],
    [2, "Move", 12, 4],
  ],
  [
    [1, "Take", 16, 2],
    [1, "Close", 14, 3],
    [2, "Open", 10, 6],
    [2, "Move", 10, 7],
  ],
  [
    [2, "Close", 10, 6],
    [2, "Move", 10, 8],
  ],
  [],
  [[1, "Peek", 14, 3]],
  [
    [1, "Open", 14, 3],
    [1, "Move", 12, 5],
  ],
  [
    [1, "Open", 10, 6],
    [1, "Move", 10, 7],
  ],
];

test("Heist's first level is won", async () => {
  const ada = await visit(await serveWith());
  await ada.choose("Heist");
  await ada.playSolo();
  for (const [turn, orders] of GETAWAY.entries()) {
    await ada.untilTurn(turn + 1);
    for (const [queued, [thief, command, x, y]] of orders.entries()) {
      await ada.page
        .getByRole("button", { name: `Thief ${thief}` })
        .first()
        .click();
      await (command === "Move" ? ada.pick(x, y) : ada.order(command, x, y));
      await ada.untilPlanHas(queued + 1);
    }
    await ada.press("End turn");
  }
  await ada.page.getByRole("dialog", { name: "Victory" }).getByText("A clean getaway.").waitFor();
});

/** A restart starts a whole server. */
const RESTART = { timeout: 90_000 };

test("under --dev, a saved level is reloaded, and a broken one is reported until it is mended", async () => {
  const own = (name: string) => readFileSync(join("src/server/games/heist/levels", name), "utf8");
  const good = own("1-cloakroom.tmx");
  const folder = folderOf({ "museum.tmx": good, "plan.tsj": own("plan.tsj") });
  const server = await serve(["--dev", "--level", folder]);
  onTestFinished(server.stop);

  writeFileSync(join(folder, "museum.tmx"), good.replace('value="round"', 'value="ruond"'));
  await expect
    .poll(server.output, RESTART)
    .toMatch(/guard \(id \d+\), cell 12,4: There is no route "ruond".*starts again/s);
  folderOf({ "annex.tmx": good, "museum.tmx": good }, folder);
  const levels = async () => (await (await fetch(`${server.url}/api/games`)).json()).games[0].levels;
  await expect.poll(levels, RESTART).toEqual(expect.arrayContaining(["annex", "museum"]));
});
