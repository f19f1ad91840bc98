import { expect, test } from "vitest";
import { DESKTOP, PHONE } from "./browser.ts";
import { levelFile, serveWith, withBrowser } from "./fixtures.ts";

const visit = withBrowser();

const GAME = "src/server/games/spree/index.ts";

const YARD = `
######
#*@.@#
#..E.#
######`;

test("two specialists have buttons of their own, and the run goes on through the fence", async () => {
  const ada = await visit(
    await serveWith("--game", GAME, "--level", await levelFile("yard.txt", YARD)),
    DESKTOP,
  );
  const bo = await visit(await ada.host("Ada"), PHONE);
  await bo.join("Bo");
  await bo.tick("Specialist", "Grifter");
  await ada.page.getByText("Specialist: Grifter").waitFor();
  await ada.press("Start");
  await Promise.all([ada.untilTurn(1), bo.untilTurn(1)]);
  await Promise.all([ada.button("Drill").waitFor(), bo.button("Disguise").waitFor()]);
  expect([await ada.button("Disguise").count(), await bo.button("Drill").count()]).toEqual([0, 0]);

  await ada.order("Take", 1, 1);
  await ada.command("Leave");
  await ada.untilPlanHas(2);
  await Promise.all([ada.press("End turn"), bo.press("End turn")]);
  await Promise.all([ada.untilTurn(2), bo.untilTurn(2)]);

  const panel = ada.page.getByRole("complementary");
  expect(await panel.evaluate(({ scrollHeight, clientHeight }) => scrollHeight - clientHeight)).toBe(0);
  const log = ada.page.getByRole("log", { name: "Log" });
  await expect
    .poll(() => log.evaluate((box) => box.scrollHeight - box.clientHeight - box.scrollTop))
    .toBeLessThan(1);

  const cash = ada.page.getByRole("listitem").filter({ hasText: /^\s*Cash/ });
  const before = await cash.innerText();
  await ada.press(/^Smoke/);
  await ada.page.getByText("Gear: Smoke").waitFor();
  expect(await cash.innerText()).not.toBe(before);
  await ada.press("Undo");
  await ada.page.getByText("Gear: Smoke").waitFor({ state: "detached" });
  expect(await cash.innerText()).toBe(before);

  for (const each of [ada, bo])
    await each.page.getByRole("region", { name: "Perk" }).getByRole("button").first().click();
  await ada.untilPlanHas(2);
  await Promise.all([ada.press("End turn"), bo.press("End turn")]);
  await ada.page.getByRole("log").getByText("Job 2 of 5").waitFor();
});
