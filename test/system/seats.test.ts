import { expect, test } from "vitest";
import { serveWith, withBrowser } from "./fixtures.ts";

const visit = withBrowser();

test("a name with markup stays text", async () => {
  const name = "<img src=x><i>Bo</i>";
  const ada = await visit(await serveWith());
  const bo = await visit(await ada.host("Ada"));
  await bo.join(name);
  const players = ada.page.getByRole("list", { name: "Players" });
  await players.getByText(name).waitFor();

  await ada.press("Start");
  await Promise.all([ada.untilTurn(1), bo.untilTurn(1)]);
  await bo.press("Wait");
  await ada.plan.getByText(name).waitFor();
  await players.getByText(name).waitFor();
  expect(await ada.page.locator("img").count()).toBe(0);
});

test("a timed match shows the time left", async () => {
  const ada = await visit(await serveWith());
  await ada.page.getByLabel("Time per turn").selectOption("3 minutes");
  await ada.host("Ada");
  await ada.press("Start without them");
  expect(await ada.page.getByRole("timer").innerText()).toMatch(/^[23]:\d\d$/);
});

test("a second tab is offered the seat, and the first is told when it is taken", async () => {
  const ada = await visit(await serveWith());
  await ada.playSolo();
  const tab = await ada.page.context().newPage();
  await tab.goto(ada.page.url());
  await tab.getByRole("button", { name: "Return to your seat" }).click();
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
