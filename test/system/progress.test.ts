import { expect, test } from "vitest";
import { HARD_IS_LOCKED, WIZARD_IS_LOCKED } from "../support/hoard.ts";
import { seriousFindings } from "./accessibility.ts";
import { serveWith, withBrowser } from "./fixtures.ts";

const visit = withBrowser();

test("a locked value says why, a win unlocks it, and the record shows the game's progress", async () => {
  const ada = await visit(await serveWith("--game", "test/system/hoard.ts"));
  const { page } = ada;
  const radio = (name: string) => page.getByRole("radio", { name });
  const unfold = () => page.locator(".folded-picks summary").click();
  await unfold();
  await page.getByText(`Hard is locked. ${HARD_IS_LOCKED}`).waitFor();
  expect(await radio("Hard").isDisabled()).toBe(true);
  expect(await seriousFindings(page)).toEqual([]);

  await ada.playSolo();
  await ada.command("Loot");
  await ada.press("3");
  await ada.press("End turn");
  await unfold();
  await radio("Hard").check();
  expect(await ada.button(/Next level/).count()).toBe(0);
  await ada.press("Rematch");
  await ada.button("End turn").waitFor();

  await page.goto(new URL(page.url()).origin);
  await ada.press("Your record");
  await page.getByRole("region", { name: "Summary" }).getByText("Gold 3").waitFor();
  expect(await seriousFindings(page)).toEqual([]);
  await page.keyboard.press("Escape");
  expect(await radio("Cave").isChecked()).toBe(true);
  await ada.host("Ada");
  await page.getByText(`Wizard is locked. ${WIZARD_IS_LOCKED}`).waitFor();
  await unfold();
  await radio("Hard").click();
  await page.getByRole("list", { name: "Terms" }).getByText("Difficulty: Hard").waitFor();
});
