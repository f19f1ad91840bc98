/** The example games of other genres, each played to its end with another device. */
import type { Locator } from "playwright-core";
import { expect, test } from "vitest";
import { PHONE } from "./browser.ts";
import { PATIENTLY, withBrowser } from "./fixtures.ts";
import { audit, scriptedOpponent, serveGenre } from "./genres.ts";
import { Gamepad, Keys } from "./hands.ts";
import type { Visitor } from "./visitor.ts";

const visit = withBrowser();
const TOUCH = { ...PHONE, deviceScaleFactor: 1 };

const resultOf = ({ page }: Visitor): Locator => page.getByRole("dialog", { name: /Victory|Defeat/ });
const cardsOf = ({ page }: Visitor, label: string): Locator =>
  page.getByRole("region", { name: label }).getByRole("button");
const counter = ({ page }: Visitor, text: string): Promise<void> =>
  page.locator(".counter", { hasText: text }).waitFor({ state: "attached" });

test("fleet, by keys: ships are placed from cards, input by input, and a seat with no piece fires", async () => {
  const ada = await visit(await serveGenre("fleet"));
  const keys = new Keys(ada.page);
  const ships = Object.entries({ galleon: 4, frigate: 3, corvette: 3, cutter: 2 });
  await scriptedOpponent(await ada.host("Ada"), async (bo) => {
    const actor = bo.view.offBoard?.find(({ seat }) => seat === bo.seat)?.id;
    for (const [row, [ship]] of bo.view.gamePhase === "deploy" ? ships.entries() : [])
      await bo.queue({ type: "place", actor, ship, bow: 15 * row + 8, heading: "east" });
  });
  await ada.press("Start");
  await ada.untilTurn(1);
  await ada.page.getByText("Deploy: Place your ships").waitFor();

  // The first number is the bar's one command, and the cards follow.
  await keys.perform("command2");
  await keys.pick(0, 0);
  await ada.button("South").waitFor();
  await audit(ada, "a choice");
  await keys.perform("undo");
  await ada.page.getByText("Pick a place on the board.").waitFor();
  await keys.pick(1, 0);
  await keys.press(ada.button("South"));
  await ada.plan.getByText("Place galleon south").waitFor();
  // On the bottom row a ship can only lie east, so that is not asked.
  await keys.perform("command2");
  await keys.pick(2, 6);
  await ada.plan.getByText("Place frigate east").waitFor();
  expect(await cardsOf(ada, "In dock").count()).toBe(2);
  await keys.endTurn();

  const hulls = ships.flatMap(([, length], y) => Array.from({ length }, (_, x) => [8 + x, y]));
  for (let turn = 2; hulls.length > 0; turn++) {
    await ada.untilTurn(turn);
    await ada.page.getByRole("status").getByText("Battle").waitFor();
    for (const [shot, [x, y]] of hulls.splice(0, 3).entries()) {
      await keys.pick(x, y);
      await ada.page
        .locator(".crew")
        .getByText(`${2 - shot} AP`)
        .waitFor();
    }
    await keys.endTurn();
  }
  await resultOf(ada).getByText("The west rules the strait.").waitFor();
});

test("front, by touch: a ware says why it is too dear, and its price leaves the purse and returns on undo", async () => {
  const ada = await visit(await serveGenre("front"), TOUCH);
  await ada.page.getByLabel("Allow spectators").check();
  await scriptedOpponent(await ada.host("Ada"), async (bo) => {
    if (bo.view.turn === 1) await bo.queue({ type: "move", actor: bo.view.actors[0], to: 6 * 13 + 12 });
  });
  const spectator = await visit(await ada.page.getByLabel("Link for spectators").inputValue());
  await ada.press("Start");
  await counter(spectator, "Towns (Red) 1");
  await spectator.page.close();
  await ada.untilTurn(1);
  await ada.page.locator('[data-usable="false"][aria-description*="That takes 9 funds."]').tap();
  await ada.page.getByRole("region", { name: "Tank" }).getByText("That takes 9 funds.").waitFor();
  await audit(ada, "a phone, with wares");
  await ada.press("Cancel");

  await ada.queueAt(3, 3);
  await ada.press("Rifles 4");
  await ada.queueAt(0, 4);
  await counter(ada, "Funds 2");
  await ada.press("Undo");
  await counter(ada, "Funds 6");
  await ada.press("Redo");
  await counter(ada, "Funds 2");
  await ada.press("Help");
  expect(await ada.page.getByRole("list", { name: "Legend" }).innerText()).toMatch(/Forest\s+Hills/);
  await audit(ada, "help, with a legend");
  await ada.press("Close this");

  const march = [
    [6, 2],
    [9, 3],
    [12, 4],
  ];
  for (const [index, [x, y]] of march.entries()) {
    await ada.press("End turn");
    await ada.untilTurn(index + 2);
    await ada.queueAt(x, y);
    await ada.untilPlanHas(1);
  }
  await ada.press("End turn");
  await ada.untilTurn(5);
  await ada.command("Capture");
  await ada.press("End turn");
  await resultOf(ada).getByText("Both bases are blue.").waitFor();

  await ada.press("Watch the replay");
  await ada.page.getByRole("group", { name: "Seen by" }).getByRole("radio", { name: "Blue" }).tap();
  await counter(ada, "Funds");
  expect(await ada.page.getByRole("list", { name: "Recruit" }).getByRole("listitem").count()).toBe(3);
  await audit(ada, "a replay, with widgets");
});

test("hunt, by gamepad: the bots' strength is picked at home, and each ride takes a ticket", async () => {
  const ada = await visit(await serveGenre("hunt"));
  const pad = new Gamepad(ada.page);
  await pad.press(ada.page.getByText("Bots: Normal"));
  await pad.press(ada.page.getByRole("radio", { name: "Easy" }));
  await audit(ada, "home, with choices");
  await pad.press(ada.button("Play solo"));
  await ada.untilTurn(1);
  const tickets = async (): Promise<number> =>
    (await ada.page.locator(".counter b").allTextContents()).reduce((sum, each) => sum + Number(each), 0);

  await pad.perform("commands");
  await pad.press(ada.button("Ride"));
  await pad.perform("nextTarget");
  await ada.page
    .getByRole("tooltip")
    .filter({ hasText: /Cab|Tram|Ferry/ })
    .waitFor();
  await pad.perform("confirm");
  // Where two lines lead to that stop, it asks which.
  const line = ada.page.locator(".answers button:focus");
  await line.or(ada.plan).waitFor();
  if (await line.isVisible()) await pad.perform("confirm");
  await expect.poll(tickets, PATIENTLY).toBe(14);

  for (let turn = 2; !(await resultOf(ada).isVisible()); turn++) {
    await pad.endTurn();
    await resultOf(ada)
      .or(ada.page.getByRole("status").filter({ hasText: `Turn ${turn} Your move` }))
      .waitFor();
  }
  await resultOf(ada)
    .getByText(/The runner (is caught|has slipped away)/)
    .waitFor();
  await resultOf(ada).getByText("Bots: Easy").waitFor();
});

test("crypt, by mouse and touch: classes are picked, hands stay private, and blows are answered", async () => {
  const ada = await visit(await serveGenre("crypt"));
  const bo = await visit(await ada.host("Ada"), TOUCH);
  await bo.join("Bo");
  await ada.tick("Class", "Ranger");
  await ada.page.locator("summary", { hasText: "Peril: Dusk" }).click();
  await ada.tick("Peril", "Midnight");
  await bo.tick("Class", "Mystic");
  await ada.page
    .getByRole("listitem")
    .filter({ hasText: /Bo.*Class: Mystic/ })
    .waitFor();
  await bo.page.getByRole("list", { name: "Terms" }).getByText("Peril: Midnight").waitFor();
  expect(await bo.page.getByRole("group", { name: "Peril" }).count()).toBe(0);
  await audit(ada, "a lobby, with choices");
  await ada.press("Start");

  await ada.untilTurn(1);
  await bo.page.getByRole("status").getByText("Waiting for Ada").waitFor();
  await bo.page.locator('.order [aria-current="true"]').getByText("Ranger").waitFor();
  // Ada has drawn, and Bo has not.
  expect([await cardsOf(ada, "Your hand").count(), await bo.page.locator(".playing-card").count()]).toEqual([
    4, 0,
  ]);
  await audit(ada, "a hand, and the order of initiative");
  await ada.queueAt(5, 2);
  await ada.press("End turn");
  await bo.untilTurn(1);
  expect(await ada.page.locator(".playing-card").count()).toBe(4);
  await bo.queueAt(4, 2);

  let answers = 0;
  async function standGround(hero: Visitor, friend: Visitor): Promise<void> {
    const endure = hero.button(/^Endure/).and(hero.page.locator(":enabled"));
    const endTurn = hero.page.locator(".end.primary:enabled");
    while (true) {
      await resultOf(hero).or(endure).or(endTurn).waitFor({ timeout: 60_000 });
      if (await resultOf(hero).isVisible()) return;
      if (await endure.isVisible()) {
        if (answers++ === 0) {
          await friend.page
            .getByRole("status")
            .getByText(/(Ada|Bo) is choosing/)
            .waitFor();
          expect(await friend.page.getByText("about to land").count()).toBe(0);
          await audit(hero, "a question");
        }
        await endure.click();
      } else if (await endTurn.isVisible()) await endTurn.click();
    }
  }
  await Promise.all([standGround(ada, bo), standGround(bo, ada)]);
  expect(answers).toBeGreaterThan(0);
  await resultOf(bo)
    .getByText(/The party has fallen|The last torch/)
    .waitFor();

  await bo.page.getByText("Next match").tap();
  await bo.tick("Class", "Knight");
  await audit(bo, "a result, with choices");
  await ada.press("Rematch");
  await bo.press("Accept the rematch");
  await bo.page.getByRole("region", { name: "Your actors" }).getByText("Knight").waitFor();
  await ada.page.getByRole("region", { name: "Your actors" }).getByText("Ranger").waitFor();
});
