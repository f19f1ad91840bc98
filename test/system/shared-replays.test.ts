import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { FIXTURES } from "../release/fixtures.ts";
import { seriousFindings } from "./accessibility.ts";
import { PHONE } from "./browser.ts";
import { serveWith, withBrowser } from "./fixtures.ts";

const visit = withBrowser();

test("a finished match is watched by its link, and from its file on a server without the game", async () => {
  const [url, elsewhere] = await Promise.all([serveWith(), serveWith("--game", "test/system/duel.ts")]);
  const ada = await visit(url);
  await ada.choose("Heist");
  await ada.page.getByLabel("Your name").fill("<img src=x>");
  await ada.playSolo();
  for (const next of [2, 3]) {
    await ada.press("End turn");
    await ada.untilTurn(next);
  }
  await ada.press("Match menu");
  await ada.press("Resign");
  await ada.press("Yes, resign for good");
  await ada.press("Share");
  const link = await ada.page.getByLabel("Replay link").inputValue();
  const [download] = await Promise.all([ada.page.waitForEvent("download"), ada.press("Export")]);
  expect(await seriousFindings(ada.page)).toEqual([]);

  const bo = await visit(link, PHONE);
  await bo.page.getByRole("dialog").getByText("<img src=x>").waitFor();
  expect(await seriousFindings(bo.page)).toEqual([]);
  await bo.press("Close this");
  await bo.press("Earlier turn");
  await bo.page.getByText("Turn 1 of 2").waitFor();
  expect(await seriousFindings(bo.page)).toEqual([]);

  const cy = await visit(elsewhere);
  const [picker] = await Promise.all([cy.page.waitForEvent("filechooser"), cy.press("Open a replay file")]);
  await picker.setFiles(`${FIXTURES}/heist.replay`);
  await cy.page.getByRole("alert").getByText("no frames to watch").waitFor();
  expect(await seriousFindings(cy.page)).toEqual([]);

  const asked: string[] = [];
  cy.page.on("request", (request) => asked.push(new URL(request.url()).pathname));
  const dataTransfer = await cy.page.evaluateHandle(
    (text) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], "match.replay"));
      return transfer;
    },
    readFileSync(await download.path(), "utf8"),
  );
  await cy.page.dispatchEvent("main", "drop", { dataTransfer });
  await cy.page.getByRole("heading", { name: "Heist replay" }).waitFor();
  await cy.page.locator('.board[aria-busy="false"][style*="--scale"]').waitFor();
  await cy.page.getByRole("dialog").getByText("<img src=x>").waitFor();
  expect(asked.filter((path) => !path.startsWith("/assets/"))).toEqual([]);
});
