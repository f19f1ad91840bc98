import { expect, test } from "vitest";
import { colourAt } from "./canvas.ts";
import { PATIENTLY, serveLevel, withBrowser } from "./fixtures.ts";
import type { Visitor } from "./visitor.ts";

const visit = withBrowser();

const LENGTH = 70_000;
const END = ["##########", "@...#..$.E", "....#.....", "..........", "##########"];
/** Every stock floor has more green than this in full light, and less in fog. */
const LIT_FLOOR = 95;

async function greenAt(ada: Visitor, x: number, y: number): Promise<number> {
  return Number.parseInt((await colourAt(ada, x, y)).slice(3, 5), 16);
}

test("the far end of a level longer than any canvas has fog and a sketch, and can be played", async () => {
  const rows = END.map((row) => row.padStart(LENGTH, "#"));
  const ada = await visit(await serveLevel("long.txt", `${rows.join("\n")}\n$ = loot\nE = exit`));
  await ada.playSolo();
  const left = LENGTH - 10;
  await ada.pick(left + 1, 2);
  await ada.untilPlanHas(1);
  await ada.press("End turn");
  await ada.untilTurn(2);

  await expect.poll(() => greenAt(ada, left + 3, 1), PATIENTLY).toBeGreaterThan(LIT_FLOOR);
  await expect.poll(() => greenAt(ada, left + 6, 1), PATIENTLY).toBeLessThan(LIT_FLOOR);
  while ((await ada.projection()).scale > 8) await ada.press("Zoom out");
  await expect.poll(() => colourAt(ada, left - 20, 2), PATIENTLY).not.toBe("#000000");
});
