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
  await ada.page.getByText("First spade").waitFor();
  expect(await ada.page.locator("dd").allInnerTexts()).toEqual(["pit", "First spade", "1", `${GATE}`]);
  const bo = await visit(url);
  await bo.button("Play solo").waitFor();
  expect(await bo.page.locator("dd").count()).toBe(0);
});
