import type { BrowserContextOptions } from "playwright-core";
import { expect, test } from "vitest";
import { PHONE } from "./browser.ts";
import { serveLevel, serveWith, withBrowser } from "./fixtures.ts";
import type { Visitor } from "./visitor.ts";
import { YARD } from "./yard.ts";

const visit = withBrowser();

const TOUCH: BrowserContextOptions = { ...PHONE, deviceScaleFactor: 1 };
const SCREENS = {
  upright: { width: 360, height: 640 },
  "on its side": { width: 667, height: 320 },
  "a small tablet": { width: 768, height: 1024 },
  "a large tablet": { width: 1180, height: 820 },
};

/** A checkbox or radio button is as large as its label. */
const SMALL_TARGETS = `[...document.querySelectorAll("button, a[href], input, select, textarea, summary")]
  .filter((control) => control.checkVisibility())
  .flatMap((control) => {
    const target = control.matches("[type=checkbox], [type=radio]") ? control.labels[0] : control;
    const { width, height } = target.getBoundingClientRect();
    const name = control.ariaLabel || target.textContent || control.outerHTML;
    return Math.min(width, height) < 43.99 ? [name + ": " + width.toFixed() + " by " + height.toFixed()] : [];
  })`;

/** Of the elements that a selector finds, those that are hidden, cut short, off the screen or under another. */
const notWhole = (selector: string): string => `[...document.querySelectorAll(${JSON.stringify(selector)})]
  .filter((each) => {
    const { left, top, right, bottom } = each.getBoundingClientRect();
    const corners = [[left + 5, top + 5], [right - 5, bottom - 5]];
    return each.scrollWidth > each.clientWidth + 1 || corners.some((at) => !each.contains(document.elementFromPoint(...at)));
  })
  .map((each) => each.dataset.text ?? each.ariaLabel ?? each.textContent)`;

/** The script lists what is wrong. */
async function onEveryScreen({ page }: Visitor, what: string, script: string): Promise<void> {
  for (const [name, size] of Object.entries(SCREENS)) {
    await page.setViewportSize(size);
    expect.soft(await page.evaluate(script), `${what}, ${name}`).toEqual([]);
  }
  await page.setViewportSize(SCREENS.upright);
  await page.evaluate(
    "new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)))",
  );
}

const measure = (visitor: Visitor, what: string): Promise<void> =>
  onEveryScreen(visitor, what, SMALL_TARGETS);

async function measureDialog(visitor: Visitor, button: string): Promise<void> {
  await visitor.press(button);
  await visitor.page.getByRole("dialog").waitFor();
  await measure(visitor, button);
  await visitor.press("Close this");
}

test("every touch target is 44 px each way, from the home page to the inspector, and a result's buttons show", async () => {
  const url = await serveLevel("yard.txt", YARD);
  const ada = await visit(url, TOUCH);
  await ada.page.getByLabel("Allow spectators").check();
  await ada.page.getByLabel("List it in public").check();
  await ada.page.getByText("Continue from another device").tap();
  await measure(ada, "home");
  await measureDialog(ada, "Settings");
  const invite = await ada.host("Ada");
  const bo = await visit(url, TOUCH);
  await bo.page.getByRole("link", { name: "Join" }).waitFor();
  await measure(bo, "open matches");
  await bo.page.goto(invite);
  await bo.button("Join the match").waitFor();
  await measure(bo, "invitation");
  await bo.join("Bo");
  await measure(ada, "lobby");
  await ada.press("Start");
  await Promise.all([ada.untilTurn(1), bo.untilTurn(1)]);

  await bo.pick(5, 2);
  await bo.page.getByRole("menu").waitFor();
  await measure(bo, "a menu of commands");
  await bo.page.getByRole("menuitem", { name: "Take" }).tap();
  await ada.command("Leap");
  await ada.pick(3, 1);
  await ada.button("south").waitFor();
  await measure(ada, "a question");
  await ada.press("south");
  await measureDialog(ada, "Help");
  await measureDialog(ada, "Match menu");
  await Promise.all([ada.press("End turn"), bo.press("End turn")]);
  await Promise.all([ada.untilTurn(2), bo.untilTurn(2)]);

  await ada.queueAt(6, 1);
  await bo.queueAt(6, 2);
  await bo.untilPlanHas(2);
  await bo.press("Objectives, plan and log");
  await bo.press("Ping a place");
  await bo.pick(4, 1);
  await bo.press("Objectives, plan and log");
  await bo.page.getByRole("log", { name: "Chat" }).getByRole("button").waitFor();
  await measure(bo, "the side panel");
  await Promise.all([ada.press("End turn"), bo.press("End turn")]);
  await ada.page.getByRole("dialog", { name: "Victory" }).waitFor();
  await measure(ada, "result");
  await onEveryScreen(ada, "the result's buttons", notWhole("dialog :is(button, a)"));
  await ada.press("Watch the replay");
  await ada.button("Play").waitFor();
  await measure(ada, "replay");
  await bo.page.getByRole("link", { name: "Inspect" }).tap();
  await bo.page.locator('.inspector[aria-busy="false"] .board[aria-busy="false"]').waitFor();
  await measure(bo, "inspector");
  await ada.page.goto(url);
  await ada.page.getByRole("radio", { name: "Yard (won)" }).waitFor();
  await measure(ada, "home, with a match played");
  await measureDialog(ada, "Your record");
});

test.each(["Heist", "Skirmish", "Teahouse"])(
  "%s shows its objective, its meters and the turn's buttons whole on every screen",
  async (game) => {
    const ada = await visit(await serveWith(), TOUCH);
    await ada.choose(game);
    await ada.playSolo();
    const goals = await ada.page.locator(".goals .meter").count();
    expect(await ada.page.locator(".glance > *").count()).toBe(goals + 1);
    const summary = notWhole(".glance > *, .turn span, .turn-buttons button");
    const panel = notWhole(".goals li, .turn-buttons button");
    await onEveryScreen(ada, game, `innerWidth < 860 ? ${summary} : ${panel}`);
    await measure(ada, game);
  },
);

test("a group of commands opens whole on every screen", async () => {
  const ada = await visit(await serveWith(), TOUCH);
  await ada.choose("Heist");
  await ada.playSolo();
  await ada.page.locator(".commands .group").first().tap();
  await ada.page.locator(".members").waitFor();
  await onEveryScreen(ada, "commands", notWhole(".commands button"));
  await measure(ada, "a group");
});

test("the inspector's touch targets are 44 px each way, with a brain to read and to tweak", async () => {
  const ada = await visit(await serveWith("--dev", "--level", "test/system/corridor.txt"), TOUCH);
  await ada.playSolo();
  await ada.press("End turn");
  await ada.untilTurn(2);
  await ada.page.getByRole("link", { name: "Inspect" }).waitFor();
  await measure(ada, "an author's tools");
  await ada.page.getByRole("link", { name: "Inspect" }).tap();
  await ada.page.getByRole("list", { name: "History" }).getByRole("button").first().waitFor();
  await ada.page.evaluate(`for (const fold of document.querySelectorAll("details")) fold.open = true`);
  await measure(ada, "a brain");
});
