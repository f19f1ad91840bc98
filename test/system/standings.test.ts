import { connect, newKey } from "takeback/client";
import { expect, onTestFinished, test } from "vitest";
import { seriousFindings } from "./accessibility.ts";
import { PHONE } from "./browser.ts";
import { serveWith, withBrowser } from "./fixtures.ts";

const visit = withBrowser();

test("on a phone, a win shows its rating, the leaderboard has both players, and the history opens the match", async () => {
  const url = await serveWith("--game", "src/server/games/skirmish/index.ts");
  const ada = await visit(url, PHONE);
  const { page } = ada;
  await ada.press("Leaderboard");
  await page.getByText("Nobody is on this board yet.").waitFor();
  await ada.press("Close this");

  const invite = new URLSearchParams(new URL(await ada.host("Ada")).hash.slice(1)).get("join") ?? "";
  const bo = await connect(url).join(invite, { name: "<b>Bo</b>", profile: newKey() });
  onTestFinished(() => bo.close());
  await ada.press(/^Start/);
  await bo.until(({ phase }) => phase !== "lobby");
  await bo.resign();
  await page
    .getByRole("list", { name: "Standings" })
    .getByText(/Rating 1,1\d\d \+1\d\d/)
    .waitFor();
  await ada.press("Rank 1 of 2");
  await page.getByRole("row", { name: /^2 <b>Bo<\/b> 1 9\d\d$/ }).waitFor();
  expect(await seriousFindings(page)).toEqual([]);

  await page.goto(url);
  await ada.press("Past matches");
  await page.getByRole("list", { name: "Past matches" }).getByText("against <b>Bo</b>").waitFor();
  expect(await seriousFindings(page)).toEqual([]);
  await ada.press(/^Open Skirmish/);
  await ada.button("Rank 1 of 2").waitFor();
  await ada.button("Watch the replay").waitFor();
  expect(await seriousFindings(page)).toEqual([]);
});
