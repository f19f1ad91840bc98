import { connect } from "takeback/client";
import { expect, onTestFinished, test } from "vitest";
import { starting } from "../support/starting.ts";
import { PHONE } from "./browser.ts";
import { PATIENTLY, serveWith, withBrowser } from "./fixtures.ts";
import type { Visitor } from "./visitor.ts";

const visit = withBrowser();
const DUEL = ["--game", "test/system/duel.ts"];

const names = ({ page }: Visitor) =>
  page.getByRole("list", { name: "Players" }).locator("bdi").allInnerTexts();
const terms = ({ page }: Visitor) =>
  page.getByRole("list", { name: "Terms" }).getByRole("listitem").allInnerTexts();

/** A player without a browser, at the invite in a link. */
async function guestOf(link: string, name: string) {
  const { origin, hash } = new URL(link);
  const server = connect(origin);
  const player = await server.join(hash.replace("#join=", ""), { name });
  onTestFinished(() => player.close());
  return { server, player };
}

/** Chromium itself reports every request that is refused. */
function expectRefusedRequests({ faults }: Visitor) {
  expect(new Set(faults.splice(0).map((fault) => fault.split(":")[0]))).toEqual(
    new Set(["Failed to load resource"]),
  );
}

test("a kick is asked for twice, and falls on the player whom the question names; a mute outlasts a reload", async () => {
  const ada = await visit(await serveWith());
  await ada.choose("Heist");
  await ada.page.getByRole("combobox", { name: "Players" }).selectOption("4");
  const link = await ada.host("Ada");
  const [bo, cy, di] = [await guestOf(link, "Bo"), await guestOf(link, "Cy"), await guestOf(link, "Di")];
  for (const { player } of [bo, di, cy]) await player.say("Hello");
  await ada.press("Mute Di");
  await ada.button("Kick Cy").dblclick();
  await ada.page.getByRole("dialog", { name: "Kick Cy?" }).waitFor();
  await bo.server.leave(bo.player);
  await expect.poll(() => names(ada), PATIENTLY).toEqual(["Ada", "Cy", "Di"]);
  await ada.press("Yes, kick");
  await expect.poll(() => names(ada), PATIENTLY).toEqual(["Ada", "Di"]);

  await ada.page.reload();
  await ada.button("Unmute Di").waitFor();
  expect(await ada.page.locator(".chat .speaker").allInnerTexts()).toEqual(["Bo", "Cy"]);
  await ada.press("Start without them");
  await ada.press("Match menu");
  await ada.press("Kick Di");
  await ada.page.keyboard.press("Escape");
  await ada.button("Yes, kick").waitFor({ state: "detached" });
  await ada.press("Unmute Di");
  expect(di.player.status).toBe("connected");
});

test("an invite offers one's own seat first, and giving up a second leaves the way to the first", async () => {
  const ada = await visit(await serveWith(), PHONE);
  await ada.choose("Heist");
  const link = await ada.host("Ada");
  const tab = await ada.page.context().newPage();
  await tab.goto(link);
  await tab.getByRole("heading", { name: "You have a seat" }).waitFor();
  expect(await tab.locator(".card button:visible").allInnerTexts()).toEqual(["Return to your seat"]);
  await tab.getByText("Somebody else plays").tap();
  await tab.getByLabel("Your name").fill("Bo");
  await tab.getByLabel("Your name").press("Enter");
  await tab.getByRole("button", { name: "Give up my seat" }).tap();
  await tab.getByRole("list", { name: "My matches" }).getByRole("button", { name: "Not started" }).tap();
  await tab.getByText("you · host").waitFor();
});

test("a seat that cannot be given up, as the match has just started, is played on", async () => {
  const url = await serveWith(...DUEL);
  const host = await connect(url).create({ game: "duel", name: "Ada" });
  onTestFinished(() => host.close());
  const bo = await visit(`${url}/#join=${host.invite}`);
  await bo.join("Bo");
  await bo.page.route("**/api/leave", (route) => host.start().then(() => route.continue()));
  await bo.press("Give up my seat");
  await bo.page.getByText("Waiting for Ada").waitFor();
  expectRefusedRequests(bo);
});

test("Back from a rematch leads to the same seat again, and one that is full leads to a new one", async () => {
  const ada = await visit(await serveWith(...DUEL));
  const link = await ada.host("Ada");
  const bo = await guestOf(link, "Bo");
  await ada.press("Start");
  await ada.untilTurn(1);
  await bo.player.resign();
  await ada.press("Rematch");
  const rematch = await ada.page.getByLabel("Invite link").inputValue();
  await ada.page.goBack();
  await ada.press("Return to the rematch");
  expect(await ada.page.getByLabel("Invite link").inputValue()).toBe(rematch);
  expect(await names(ada)).toEqual(["Ada"]);

  await ada.press("Start without them");
  await ada.untilTurn(1);
  const late = await bo.server.rematch(bo.player);
  onTestFinished(() => late.close());
  await late.start();
  await ada.page.goBack();
  await ada.press("Accept the rematch");
  await ada.page.getByRole("alert").filter({ hasText: "this is a new one" }).waitFor();
  expect(await names(ada)).toEqual(["Ada"]);
  expectRefusedRequests(ada);
});

test("a quick match is on the chosen level and turns, which the lobby and the open list show", async () => {
  const url = await serveWith();
  const { levels, policies } = (await connect(url).catalogue()).games.find(({ name }) => name === "skirmish");
  const ada = await visit(url);
  await ada.choose("Skirmish", levels[1]);
  await ada.tick("Turns", policies[1]);
  await ada.press("Quick match");
  await ada.page.getByLabel("Invite link").waitFor();
  expect((await terms(ada)).map((term) => term.toLowerCase())).toEqual([
    levels[1].replaceAll("-", " "),
    `turns: ${policies[1]}`,
    "1 minute a turn",
    "a bot stands in after 1 minute",
    "public",
    "bots: standard",
  ]);
  const bo = await visit(url);
  await bo.page.getByRole("list", { name: "Open matches" }).getByText("1 minute a turn").waitFor();
});

test("a replay shows whose move it is now, and the time left", async () => {
  const ada = await visit(await serveWith(...DUEL), PHONE);
  await ada.page.getByLabel("Time per turn").selectOption("1 day");
  const bo = await guestOf(await ada.host("Ada"), "Bo");
  expect(await terms(ada)).toContain("1 day a turn");
  await ada.press("Start");
  await ada.press("End turn");
  await ada.page.getByText("Waiting for Bo").waitFor();
  await ada.press("Match menu");
  await ada.press("See the last turn again");
  await ada.button("Back to the match").waitFor();
  await bo.player.endTurn();
  await ada.page.getByRole("status").filter({ hasText: "Turn 2 Your move" }).waitFor();
  expect(await ada.page.getByRole("timer").innerText()).toMatch(/^(1 d|23 h 5\d min)$/);
});

test("a record that cannot be loaded says so, and Enter in the name field starts a match", async () => {
  const ada = await visit(await serveWith());
  await ada.choose("Heist");
  await ada.page.route("**/api/profile", (route) => route.abort());
  await ada.press("Your record");
  const record = ada.page.getByRole("dialog", { name: "Your record" });
  await record.getByRole("alert").filter({ hasText: "could not be loaded" }).waitFor();
  expect(await record.innerText()).not.toMatch(/wins/i);
  await ada.page.unroute("**/api/profile");
  await ada.press("Try again");
  await record.getByText("are added when it ends").waitFor();
  await ada.press("Close this");
  expectRefusedRequests(ada);

  await ada.page.getByLabel("Your name").press("Enter");
  await ada.untilTurn(1);
});

test("the second half of a double click finds nothing to press in the lobby that the first has opened", async () => {
  const ada = await visit(await serveWith());
  await ada.choose("Heist");
  await ada.page.evaluate(() => {
    const observer = new MutationObserver(() => {
      const buttons = [...document.querySelectorAll("button")];
      const start = buttons.find(({ textContent }) => textContent === "Start without them");
      if (!start) return;
      observer.disconnect();
      start.click();
    });
    observer.observe(document.body, { childList: true, subtree: true });
  });
  await guestOf(await ada.host("Ada"), "Bo");
  await ada.button("Start").waitFor();
});

test("a line of chat that is refused stays in its field", async () => {
  const ada = await visit(await serveWith());
  await ada.choose("Heist");
  await ada.host("Ada");
  const field = ada.page.getByLabel("Message");
  await field.fill("Go \u202e left");
  await field.press("Enter");
  await ada.page.getByRole("alert").waitFor();
  expect(await field.inputValue()).toBe("Go \u202e left");
});

test("an invite that is opened while the server starts loads by itself", async () => {
  const { url, finish } = await starting();
  const bo = await visit(`${url}/#join=some-invite`);
  await bo.page.getByText("The server is starting").waitFor();
  await finish();
  await bo.button("Join the match").waitFor();
  expectRefusedRequests(bo);
});
