import { expect, test } from "vitest";
import { GATE } from "../fixtures/format-1/game.ts";
import { serveWith, withBrowser } from "./fixtures.ts";

const visit = withBrowser();

test("the home screen shows what this browser's guest has won, and another browser's shows nothing", async () => {
  const url = await serveWith("--game", "test/fixtures/format-1/game.ts");
  const ada = await visit(url);
  await ada.playSolo();
  await ada.press("Dig");
  await ada.pick(3, 0);
  await ada.untilPlanHas(2);
  await ada.press("End turn");
  await ada.untilTurn(2);
  await ada.pick(GATE, 0);
  await ada.untilPlanHas(1);
  await ada.press("End turn");
  await ada.page.getByRole("dialog").waitFor();

  await ada.page.goto(url);
  await ada.press("Your record");
  await ada.page.getByText("Achievements: 1 of 1").waitFor();
  await ada.page.getByText("Pit won ×1").waitFor();
  expect(await ada.page.locator("[data-earned=true] strong").allInnerTexts()).toEqual(["First spade"]);
  expect(await ada.page.locator("dd").allInnerTexts()).toEqual(["1", "1", `${GATE}`]);

  const bo = await visit(url);
  await bo.page.goto("about:blank");
  const answered = bo.page.waitForResponse(/profile/);
  await bo.page.goto(url);
  expect(await (await answered).json()).toEqual({ games: {} });
  await bo.press("Your record");
  await bo.page.getByText("not yet won").waitFor();
  expect(await bo.page.locator("dd").allInnerTexts()).toEqual(["0", "0"]);
});
