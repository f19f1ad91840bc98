/** Today's page, in a browser that holds what the release's page kept there. */
import { copyFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { FIXTURES } from "../release/fixtures.ts";
import { scratchFolder } from "../support/scratch.ts";
import { serve } from "../support/serve.ts";
import { DESKTOP } from "./browser.ts";
import { PATIENTLY, withBrowser } from "./fixtures.ts";

const kept = JSON.parse(readFileSync(`${FIXTURES}/browser.json`, "utf8"));
const FOREVER = { KEEP_LOBBY_DAYS: "forever", KEEP_ABANDONED_DAYS: "forever", KEEP_FINISHED_DAYS: "forever" };
const visit = withBrowser();

async function returningVisitor() {
  const DATA_DIR = scratchFolder();
  copyFileSync(`${FIXTURES}/browser.db`, join(DATA_DIR, "takeback.db"));
  const { url, stop } = await serve([], { DATA_DIR, ...FOREVER });
  onTestFinished(async () => void (await stop()));
  const localStorage = Object.entries<string>(kept.localStorage).map(([name, value]) => ({ name, value }));
  const origins = [{ origin: new URL(url).origin, localStorage }];
  return visit(url, { ...DESKTOP, storageState: { cookies: [], origins } });
}

test("a browser's seats from the release are listed and open, and its tutorial stays skipped", async () => {
  const ada = await returningVisitor();
  const home = ada.page.url();
  const open = (title: string) =>
    ada.page
      .getByRole("list", { name: "My matches" })
      .getByRole("listitem")
      .filter({ hasText: title })
      .getByRole("button", { name: new RegExp(`^${title}`) })
      .click();

  await open("Heist");
  await ada.untilTurn(1);
  expect(await ada.plan.allTextContents()).toEqual([expect.stringContaining("Wait")]);
  expect(await ada.page.getByRole("region", { name: "Tutorial" }).count()).toBe(0);

  await ada.page.goto(home);
  await open("Skirmish");
  await ada.page.getByRole("list", { name: "Players" }).getByText("Ada").waitFor();
});

test("a tab that the release left in a match returns to its seat unasked", async () => {
  const ada = await returningVisitor();
  await ada.page.evaluate(({ sessionStorage: items, fragment }) => {
    Object.assign(sessionStorage, items);
    history.replaceState(null, "", fragment);
  }, kept);
  await ada.page.reload();
  await ada.untilTurn(1);
  expect(await ada.plan.count()).toBe(1);
});

test("a browser's name, profile and settings from the release are kept", async () => {
  const ada = await returningVisitor();
  const { page } = ada;
  expect(await page.getByLabel("Your name").inputValue()).toBe("Ada");

  await ada.choose("Teahouse");
  await ada.press("Your record");
  const { achievements } = kept.profile.games.teahouse;
  const record = page.getByRole("dialog", { name: "Your record" });
  await expect
    .poll(() => record.textContent(), PATIENTLY)
    .toContain(`Achievements: ${achievements.length} of`);
  expect(await record.getByRole("listitem").filter({ hasText: "Tasting" }).textContent()).toContain("won ×1");
  await page.keyboard.press("Escape");

  await ada.press("Settings");
  for (const name of ["4×", "Reduced"])
    expect(await page.getByRole("radio", { name }).isChecked()).toBe(true);
  expect(await page.getByRole("slider", { name: "Volume" }).inputValue()).toBe("0.3");
  expect(await page.getByRole("checkbox", { name: "Mute" }).isChecked()).toBe(true);
  await ada.button("End turn: G").waitFor();
  await ada.tick("Controls", "Gamepad");
  await ada.button("Undo: None").waitFor();
});
