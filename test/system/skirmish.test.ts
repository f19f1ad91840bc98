import { expect, test } from "vitest";
import { serveWith, withBrowser } from "./fixtures.ts";

const visit = withBrowser();

const FILES = ["--game", "src/server/games/skirmish/index.ts", "--level", "test/system/lane.txt"];

test("two sides play a skirmish on hexes to its end, with a commit and a shot on the way", async () => {
  const ada = await visit(await serveWith(...FILES));
  const bo = await visit(await ada.host("Ada"));
  await bo.join("Bo");
  await ada.press("Start");
  await ada.untilTurn(1);
  await ada.pick(3, 0);
  await ada.untilPlanHas(1);
  await ada.press("Commit");
  await ada.untilPlanHas(0);

  for (let turn = 1; turn <= 4; turn++) {
    await ada.untilTurn(turn);
    if (turn === 2) {
      await ada.order("Fire", 6, 0);
      await ada.plan.getByText("80%").waitFor();
    }
    await ada.press("End turn");
    await bo.untilTurn(turn);
    // Nobody waits for a side whose turn it is not.
    expect(await bo.page.getByRole("list", { name: "Players" }).innerText()).not.toContain("ready");
    await bo.press("End turn");
  }
  await ada.page.getByRole("dialog", { name: "Victory" }).getByText("Blue has held the beacon.").waitFor();
  await bo.page.getByRole("dialog", { name: "Defeat" }).waitFor();
});
