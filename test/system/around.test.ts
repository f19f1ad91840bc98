import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { PHONE } from "./browser.ts";
import { serveWith, withBrowser } from "./fixtures.ts";

const visit = withBrowser();
const DUEL = ["--game", "test/system/duel.ts"];
const MARKUP = "<img src=x onerror=alert(1)>";

test("two meet by the open list, talk, ping and replay; one resigns, and they export and play again", async () => {
  const url = await serveWith(...DUEL);
  const ada = await visit(url);
  await ada.page.getByLabel("List it in public").check();
  await ada.page.getByLabel("Allow spectators").check();
  await ada.host("Ada");
  const bo = await visit(url, PHONE);
  await bo.page.getByRole("link", { name: "Join" }).tap();
  await bo.join("Bo");
  await bo.page.getByLabel("Message").fill(MARKUP);
  await bo.page.getByLabel("Message").press("Enter");
  await ada.page.getByRole("log", { name: "Chat" }).getByText(MARKUP).waitFor();
  await ada.press("Start");
  await ada.untilTurn(1);

  await ada.press("To side");
  await ada.press("Ping a place");
  await ada.pick(4, 1);
  await bo.page.locator(".ping").waitFor({ state: "attached" });
  await ada.pick(3, 1);
  await ada.untilPlanHas(1);
  await ada.press("End turn");
  await bo.untilTurn(1);
  await bo.press("Match menu");
  await bo.press("Mute Ada");
  await bo.page.locator(".ping").waitFor({ state: "detached" });
  await bo.press("See the last turn again");
  await bo.button("Play").waitFor();
  expect(await bo.page.getByLabel("Tick").inputValue()).not.toBe("0");
  await bo.press("Back to the match");
  await bo.press("Match menu");
  await bo.press("Resign");
  await bo.press("Yes, resign for good");

  await ada.page.getByRole("heading", { name: "Victory" }).waitFor();
  const [download] = await Promise.all([ada.page.waitForEvent("download"), ada.press("Export")]);
  const replay = spawnSync(process.execPath, ["bin/takeback.js", "replay", await download.path(), ...DUEL]);
  expect(String(replay.stdout)).toContain("Every tick is the same");
  await ada.press("Watch the replay");
  await ada.tick("Seen by", "Black");
  await ada.press("Back to the match");
  await ada.press("Rematch");
  await bo.press("Accept the rematch");
  await ada.untilTurn(1);
});

test("a match against a bot is watched by a link, found again at home, and moved by a code", async () => {
  const url = await serveWith(...DUEL);
  const ada = await visit(url);
  await ada.page.getByLabel("Allow spectators").check();
  await ada.host("Ada");
  const other = await visit(await ada.page.getByLabel("Link for spectators").inputValue());
  await ada.press("Add a bot");
  await ada.press("Start");
  await ada.press("End turn");
  await other.page.getByRole("status").filter({ hasText: "Turn 2 Waiting for Ada" }).waitFor();
  expect(await other.button("End turn").count()).toBe(0);

  await ada.page.goto(url);
  await ada.page.getByRole("list", { name: "My matches" }).getByRole("button", { name: "Your move" }).click();
  await ada.press("Match menu");
  await ada.press("Move to another device");
  const code = await ada.page.getByLabel("Code for the other device").inputValue();
  await other.page.goto(url);
  await other.page.getByText("Continue from another device").click();
  await other.page.getByLabel("Code").fill(code);
  await other.press("Take my seat");
  await other.untilTurn(2);
  await ada.page.getByRole("heading", { name: "Your seat is open elsewhere" }).waitFor();
});
