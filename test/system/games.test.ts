import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { serveWith, withBrowser } from "./fixtures.ts";

const DUEL = fileURLToPath(new URL("./duel.ts", import.meta.url));

const visit = withBrowser();

test("the example game plays in the same client, with its own commands and help", async () => {
  const ada = await visit(await serveWith("--game", "examples/first.ts"));
  await ada.playSolo();
  const commands = ada.page.getByRole("region", { name: "Commands" }).getByRole("button");
  expect(await commands.allTextContents()).toEqual(["1Move", "2Steal"]);
  await ada.press("Help");
  await ada.page.getByRole("dialog").getByText("Prise the gem loose.").waitFor();
  await ada.page.keyboard.press("Escape");

  await ada.pick(4, 1);
  await ada.untilPlanHas(1);
  await ada.press("End turn");
  await ada.untilTurn(2);
  await ada.hover(4, 1);
  await ada.page.getByRole("tooltip", { name: "Thief 1" }).waitFor();
});

test("where sides alternate, a seat commits and plans on while the other waits", async () => {
  const ada = await visit(await serveWith("--game", DUEL));
  const bo = await visit(await ada.host("Ada"));
  await bo.join("Bo");
  await ada.press("Start");
  await ada.untilTurn(1);
  await bo.page.getByText("Waiting for Ada").waitFor();
  expect(await bo.button("End turn").isDisabled()).toBe(true);

  await ada.pick(2, 1);
  await ada.untilPlanHas(1);
  await ada.press("Commit");
  await ada.untilPlanHas(0);
  await ada.untilTurn(1);
  await ada.button(/Knight.*3 AP/).waitFor();
  await ada.press("End turn");
  await bo.page.getByText("Your move").waitFor();
});
