import { expect, test } from "vitest";
import { PATIENTLY, serveWith, withBrowser } from "./fixtures.ts";

const visit = withBrowser();

test("a name and a line of chat with markup stay text", async () => {
  const name = "<img src=x><i>Bo</i>";
  const ada = await visit(await serveWith());
  await ada.choose("Heist");
  const bo = await visit(await ada.host("Ada"));
  await bo.join(name);
  const players = ada.page.getByRole("list", { name: "Players" });
  await players.getByText(name).waitFor();

  await ada.press("Start");
  await Promise.all([ada.untilTurn(1), bo.untilTurn(1)]);
  await bo.command("Wait");
  await ada.plan.getByText(name).waitFor();
  await players.getByText(name).waitFor();
  await bo.page.getByLabel("Message").fill("<i>Go</i> &amp; <img src=x>");
  await bo.page.getByLabel("Message").press("Enter");
  await ada.page.getByRole("log", { name: "Chat" }).getByText("<i>Go</i> &amp; <img src=x>").waitFor();
  expect(await ada.page.locator("img[src=x], bdi > *").count()).toBe(0);
});

test("a tab's title and icon show when its player is awaited", async () => {
  const ada = await visit(await serveWith("--game", "test/system/duel.ts"));
  const bo = await visit(await ada.host("Ada"));
  await bo.join("Bo");
  await ada.press("Start");
  const icon = bo.page.locator("link[rel=icon]");
  await expect.poll(() => bo.page.title(), PATIENTLY).toBe("Waiting for Ada · Duel");
  expect(await icon.getAttribute("href")).not.toContain("awaited");
  // As in a background tab, no frame is drawn.
  await bo.page.evaluate("window.requestAnimationFrame = () => 0, null");
  await ada.press("End turn");
  await expect.poll(() => bo.page.title(), PATIENTLY).toBe("● Your move · Duel");
  expect(await icon.getAttribute("href")).toContain("awaited");
});

test("a guest gives up a seat in the lobby", async () => {
  const ada = await visit(await serveWith());
  await ada.choose("Heist");
  const bo = await visit(await ada.host("Ada"));
  await bo.join("Bo");
  await ada.button("Start").waitFor();
  await bo.press("Give up my seat");
  await bo.button("Play solo").waitFor();
  await ada.page.getByText("Waiting for a player").waitFor();
});

test("a second tab takes the seat of a match in play, and the first is told", async () => {
  const ada = await visit(await serveWith());
  await ada.choose("Heist");
  await ada.playSolo();
  const tab = await ada.page.context().newPage();
  await tab.goto(ada.page.url());
  await tab.getByText("Your move").waitFor();

  await ada.page.getByRole("dialog", { name: "Your seat is open elsewhere" }).waitFor();
  await ada.press("Play here instead");
  await ada.untilTurn(1);
});

test("an invite to no match says so", async () => {
  const bo = await visit(`${await serveWith()}/#join=nothing`);
  await bo.press("Join the match");
  expect(await bo.page.getByRole("alert").innerText()).toMatch(/invite/i);
  // Chromium itself reports every request that is refused.
  expect(bo.faults.splice(0)).toEqual([expect.stringContaining("Failed to load resource")]);
});
