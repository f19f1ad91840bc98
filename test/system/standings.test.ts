import { connect, newKey } from "takeback/client";
import { expect, onTestFinished, test } from "vitest";
import { serve } from "../support/serve.ts";
import { seriousFindings } from "./accessibility.ts";
import { PHONE } from "./browser.ts";
import { withBrowser } from "./fixtures.ts";

const visit = withBrowser();

const ADMIN_TOKEN = "a-token-for-the-operator-alone";

test("on a phone, a win shows its rating, a name on the leaderboard is reported, and the history opens the match", async () => {
  const server = await serve(["--game", "src/server/games/skirmish/index.ts"], { ADMIN_TOKEN });
  onTestFinished(async () => void (await server.stop()));
  const { url } = server;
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
  await page.getByRole("row", { name: /^2 <b>Bo<\/b> 1 9\d\d Report/ }).waitFor();
  expect(await seriousFindings(page)).toEqual([]);
  const table = page.getByRole("table", { name: "Players by rating" });
  // There is only one, as her own row has none.
  await table.getByRole("button").tap();
  await page.getByLabel("Reason").fill("Shouting");
  expect(await seriousFindings(page)).toEqual([]);
  await ada.press("Send the report");
  await table.getByRole("button", { name: "Done" }).tap();

  await page.goto(url);
  await ada.press("Past matches");
  await page.getByRole("list", { name: "Past matches" }).getByText("against <b>Bo</b>").waitFor();
  expect(await seriousFindings(page)).toEqual([]);
  await ada.press(/^Open Skirmish/);
  await ada.button("Rank 1 of 2").waitFor();
  await ada.button("Watch the replay").waitFor();
  expect(await seriousFindings(page)).toEqual([]);

  await page.goto(`${url}/#admin`);
  await page.getByLabel("Admin token").fill(ADMIN_TOKEN);
  await ada.press("Open");
  const report = page.getByRole("listitem").filter({ hasText: /on a leaderboard of Skirmish.*Shouting/ });
  await report.waitFor();
  expect(await report.getByRole("link").allInnerTexts()).toEqual(["<b>Bo</b>", "Ada"]);
  await page.getByRole("link", { name: "Players" }).tap();
  await page.getByLabel("Whole name").fill("<B>bo</B>");
  await ada.press("Search");
  const found = page.getByRole("list", { name: "Players" }).getByRole("link");
  await found.waitFor();
  expect(await seriousFindings(page)).toEqual([]);
  await found.tap();
  await page.getByRole("heading", { name: "<b>Bo</b>" }).waitFor();
  // The page asks once without a token, and the browser logs the refusal.
  for (const fault of ada.faults.splice(0)) expect(fault).toMatch(/status of 401/);
});
