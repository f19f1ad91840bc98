/** Matches over days. In the first two tests, no two pages are ever open at once. */
import { connect, newKey } from "takeback/client";
import { expect, onTestFinished, test } from "vitest";
import { NAMES, startCluster } from "../support/cluster.ts";
import { freePort } from "../support/ports.ts";
import { scratchFolder } from "../support/scratch.ts";
import { serve } from "../support/serve.ts";
import { seriousFindings } from "./accessibility.ts";
import { PHONE } from "./browser.ts";
import { PATIENTLY, serveWith, withBrowser } from "./fixtures.ts";
import type { Visitor } from "./visitor.ts";

const BELFRY = ["--game", "test/system/belfry.ts"];
const visit = withBrowser();

const row = ({ page }: Visitor, text: string) =>
  page.getByRole("list", { name: "My matches" }).getByRole("button", { name: text });
const summary = ({ page }: Visitor) => page.getByRole("dialog", { name: "While you were away" });
const events = (visitor: Visitor) => summary(visitor).getByRole("listitem").allInnerTexts();
const expectAccessible = async ({ page }: Visitor) => expect(await seriousFindings(page)).toEqual([]);

/** Leaves as closing the tab would: the browser keeps what it has stored, and the tab nothing. */
async function leave({ page }: Visitor): Promise<void> {
  await page.evaluate(
    `for (const type of ["pagehide", "visibilitychange"]) addEventListener(type, () => sessionStorage.clear())`,
  );
  await page.goto("about:blank");
}

async function ring(visitor: Visitor, then: string): Promise<void> {
  await visitor.command("Ring");
  await visitor.untilPlanHas(1);
  await visitor.press("End turn");
  await visitor.page.getByText(then).first().waitFor();
}

/** Ada begins at her desk and ends on her phone, which is left on the result. */
async function playApart(url: string, restart: () => Promise<void>) {
  const desk = await visit(url);
  await desk.page.getByLabel("Time per turn").selectOption("1 day");
  await desk.page.getByLabel("Absent after").selectOption("2 missed turns");
  await desk.page.getByLabel("What follows").selectOption("They forfeit");
  const link = await desk.host("Ada");
  await leave(desk);

  const bo = await visit(link);
  await bo.join("Bo");
  await bo.page.getByText("Miss 2 turns in a row and you forfeit").waitFor();
  await leave(bo);

  await desk.page.goto(url);
  await row(desk, "Ready to start").click();
  await desk.press("Start");
  await ring(desk, "Waiting for Bo");
  await leave(desk);
  await restart();

  await bo.page.goto(url);
  expect(await row(bo, "Your move").textContent()).toMatch(/Belfry · Tower against Ada.*23 h 5\d min left/);
  expect(await bo.page.title()).toMatch(/^● Your move/);
  await expectAccessible(bo);
  await row(bo, "Your move").click();
  await summary(bo).waitFor();
  expect(await events(bo)).toEqual(["Turn 1 Peal 1 rings out."]);
  await expectAccessible(bo);
  await bo.press("Watch what happened");
  await bo.page.getByRole("heading", { name: "Replay" }).waitFor();
  await ring(bo, "Waiting for Ada");
  await bo.page.reload();
  await bo.page.getByText("Waiting for Ada").waitFor();
  expect(await summary(bo).count()).toBe(0);
  await leave(bo);

  await desk.page.goto(url);
  await desk.press("Your devices");
  await desk.press("Show a link code");
  const code = await desk.page.getByLabel("Link code", { exact: true }).inputValue();
  await leave(desk);
  const phone = await visit(url, PHONE);
  await phone.press("Your devices");
  await phone.page.getByLabel("Link code or recovery key").fill(code);
  await phone.press("Link");
  await row(phone, "Your move").waitFor();
  await phone.press("Close this");
  await phone.page.goto(link);
  await summary(phone).getByText("Peal 2").waitFor();
  expect((await events(phone)).join()).not.toContain("black");
  await phone.press("Skip to the board");
  await ring(phone, "Victory");
  await leave(phone);

  await bo.page.goto(url);
  await row(bo, "Defeat").click();
  await summary(bo).getByText("Peal 3").waitFor();
  await bo.press("Skip to the result");
  await bo.page.getByRole("heading", { name: "Defeat" }).waitFor();
  await leave(bo);
  return { desk, phone, bo, link };
}

test("two players finish a match without meeting, across a restart, one of them changing device", async () => {
  const env = { DATA_DIR: scratchFolder(), PORT: `${await freePort()}` };
  let server = await serve(BELFRY, env);
  onTestFinished(async () => void (await server.stop()));
  await playApart(server.url, async () => {
    await server.kill();
    server = await serve(BELFRY, env);
  });
});

test("they do so on a cluster, where a rematch takes one seat of two devices, and is handed over", async () => {
  const cluster = await startCluster(BELFRY, (stop) => onTestFinished(async () => void (await stop())));
  await cluster.ready();
  const { desk, phone, bo, link } = await playApart(cluster.url, async () => {
    await Promise.all(NAMES.map((name) => cluster.node(name).stop()));
    await Promise.all(NAMES.map((name) => cluster.startNode(name)));
    await cluster.ready();
  });

  await phone.page.goto(link);
  await phone.press("Rematch");
  const rematch = await phone.page.getByLabel("Invite link").inputValue();
  await leave(phone);
  await desk.page.goto(link);
  await desk.press("Return to the rematch");
  await desk.page.getByText("Waiting for a player").waitFor();
  expect(await desk.page.getByLabel("Invite link").inputValue()).toBe(rematch);
  await leave(desk);

  await bo.page.goto(link);
  await bo.press("Accept the rematch");
  await bo.page.getByText("Waiting for Ada").waitFor();
  await bo.press("Match menu");
  await bo.page.getByText("Miss 2 turns in a row and you forfeit").waitFor();
  await bo.press("Move to another device");
  const code = await bo.page.getByLabel("Code for the other device").inputValue();
  await leave(bo);
  const borrowed = await visit(cluster.url);
  await borrowed.page.getByText("Continue from another device").click();
  await borrowed.page.getByLabel("Code").fill(code);
  await borrowed.press("Take my seat");
  await borrowed.page.getByText("Waiting for Ada").waitFor();
  await borrowed.page.goto(cluster.url);
  await row(borrowed, "Waiting for Ada").click();
  await borrowed.board.waitFor();
}, 240_000);

test("the list keeps up with the match, hides it and brings it back, and a browser holds two seats", async () => {
  const url = await serveWith(...BELFRY);
  const ada = await connect(url).create({ game: "belfry", name: "Ada", players: 2, profile: newKey() });
  onTestFinished(() => ada.close());
  const bo = await visit(`${url}/#join=${ada.invite}`, PHONE);
  await bo.join("Bo");
  await ada.start();
  await bo.page.goto(url);
  await bo.press("Hide Belfry against Ada");
  await bo.button("Undo").waitFor();
  expect(await row(bo, "Belfry").count()).toBe(0);
  await expectAccessible(bo);
  await bo.press("Undo");
  await row(bo, "Waiting for Ada").waitFor();
  await ada.endTurn();
  await expect.poll(() => bo.page.title(), PATIENTLY).toMatch(/^● Your move/);

  await bo.page.getByLabel("Time per turn").selectOption("1 week");
  expect(await bo.page.getByLabel("Absent after").inputValue()).toBe("3");
  const link = await bo.host("Bo");
  await leave(bo);
  await bo.page.goto(link);
  await bo.page.getByText("Somebody else plays").tap();
  await bo.page.getByLabel("Your name").fill("Cy");
  await bo.press("Take another seat");
  await bo.page.getByLabel("Invite link").waitFor();
  await leave(bo);
  await bo.page.goto(link);
  await bo.button("Return to the seat of Bo").waitFor();
  await bo.press("Return to the seat of Cy");
  await bo.page.getByText("black · you").waitFor();
});
