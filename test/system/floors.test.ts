import { expect, test } from "vitest";
import { UNKNOWN } from "../../src/client/board/ground/unknown.ts";
import { seriousFindings } from "./accessibility.ts";
import { artYard, quartersOf } from "./art-yard.ts";
import { colourAt, countCalls } from "./canvas.ts";
import { PATIENTLY, serveWith, withBrowser } from "./fixtures.ts";

const visit = withBrowser();
/** The y of the third row of hexes. */
const HEX_ROW = Math.sqrt(3);

test("a player explores, digs, undoes, takes the stairs, reads the summary and steps through both floors", async () => {
  const ada = await visit(await serveWith("--game", "test/system/cellars.ts"));
  const { page } = ada;
  const colour = (x: number, y: number) => expect.poll(() => colourAt(ada, x, y), PATIENTLY);
  const tooltip = () => expect.poll(() => page.getByRole("tooltip").textContent(), PATIENTLY);
  await ada.playSolo();
  const canvas = await page.locator(".board > canvas").elementHandle();
  await colour(11, 3).toBe(UNKNOWN);
  await ada.hover(7, 1);
  await tooltip().toMatch(/Move.*Unexplored/);
  await ada.pick(7, 1);
  await ada.untilPlanHas(1);
  await ada.press("End turn");
  await ada.untilTurn(2);
  await colour(6.25, 1.25).toMatch(/^#[5-9]/);
  expect(await canvas?.isVisible()).toBe(true);

  await ada.hover(9, 1);
  await tooltip().toMatch(/Dig.*Weak wall/);
  const wall = await colourAt(ada, 9.2, 0.8);
  await ada.order("Dig", 9, 1);
  await ada.untilPlanHas(1);
  await ada.hover(9, 1);
  await tooltip().toContain("Planned: floor");
  await colour(9.2, 0.8).not.toBe(wall);
  await page.keyboard.press("z");
  await ada.untilPlanHas(0);
  await colour(9.2, 0.8).toBe(wall);

  // By the keyboard, whose cursor is still on the wall.
  for (const key of ["2", "Enter", "ArrowRight", "Enter"]) await page.keyboard.press(key);
  await ada.untilPlanHas(2);
  await ada.press("End turn");
  await ada.untilTurn(3);
  await colour(7, HEX_ROW + 0.25).not.toBe("#000000");
  await ada.pick(4, HEX_ROW);
  await ada.untilPlanHas(1);
  await ada.press("End turn");

  const summary = page.getByRole("region", { name: "Summary" });
  await summary.getByRole("img", { name: "Plan of Lower cellar" }).waitFor();
  for (const text of ["<u>Well dug</u>", "<i>Digger</i>", "1 <b>A rat</b>", "Two steps"])
    expect(await summary.textContent()).toContain(text);
  expect(await seriousFindings(page)).toEqual([]);

  // Only the upper floor reaches as far east as x = 11.
  await ada.press("Watch the replay");
  await ada.press("Pause");
  await page.getByRole("slider", { name: "Turn" }).fill("2");
  await page.getByText("Turn 3 of 3").waitFor();
  await colour(11, 2).toBe("#000000");
  await page.locator(".surface").focus();
  await page.keyboard.press("ArrowLeft");
  await page.getByText("Turn 2 of 3").waitFor();
  await page.keyboard.press("ArrowLeft");
  await colour(11, 2).not.toBe("#000000");
  await page.keyboard.press("ArrowRight");
  await colour(11, 2).toBe("#000000");
});

test("over a level's own art a changed cell gets the stock look, and no chunk is made anew", async () => {
  const ada = await visit(await serveWith("--game", await artYard("changing")));
  await ada.playSolo();
  const isTile = async (x: number): Promise<boolean> => {
    const quarters = await quartersOf(ada, x, 0);
    // The reach lies over a tile, and tints it a little.
    return quarters.some((colour) => Number.parseInt(colour.slice(1, 3), 16) > 200);
  };
  await expect.poll(() => isTile(0), PATIENTLY).toBe(true);
  await ada.pick(0, 0);
  await ada.untilPlanHas(1);
  const newCanvases = await countCalls(ada, "HTMLCanvasElement", "getContext");
  await ada.press("End turn");
  await ada.untilTurn(2);
  expect(await newCanvases()).toBe(0);
  await expect.poll(() => Promise.all([isTile(0), isTile(1)]), PATIENTLY).toEqual([false, true]);
});
