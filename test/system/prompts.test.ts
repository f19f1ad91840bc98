import { expect, test } from "vitest";
import { serveWith, withBrowser } from "./fixtures.ts";
import { Gamepad, Keys } from "./hands.ts";

const visit = withBrowser();

test("initiative, a list of things off the board, prompts and an effect, and then a phase in real time", async () => {
  const ada = await visit(await serveWith("--game", "test/system/shrine.ts"));
  const { page } = ada;
  const [keys, pad] = [new Keys(page), new Gamepad(page)];
  const question = page.getByRole("region", { name: "Question" });
  const untilOpen = (left: number) =>
    question
      .filter({ hasText: `<b>Omen</b> ${left}` })
      .locator("[data-default=true]:enabled")
      .waitFor();
  const selected = page.locator('.actor[aria-pressed="true"]');
  await ada.playSolo();
  await selected.getByText("Monk 2").waitFor();
  await ada.press(/Monk 1/);
  await ada.command("Pray");
  await page.getByText("It is another actor's turn.").waitFor();
  await ada.press(/Monk 2/);
  await ada.command("Pray");
  await ada.press("Relic 2");
  await ada.plan.getByText("Pray Relic 2").waitFor();

  // Enter ends the turn and stays down, while the question comes and takes the focus.
  await ada.button("End turn").focus();
  await page.keyboard.down("Enter");
  await untilOpen(3);
  await ada.button("Heed default").and(page.locator(":focus")).waitFor();
  await page.keyboard.down("Enter");
  await page.keyboard.up("Enter");
  await question
    .getByRole("timer")
    .getByText(/1:[23]\d/)
    .waitFor();

  await page.reload();
  await untilOpen(3);
  await ada.button("Ignore").click();
  await question.getByText("Omen</b> 2").waitFor();
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await untilOpen(2);
  await pad.perform("commands");
  await pad.perform("confirm");
  await untilOpen(1);
  await pad.press(ada.button("Ignore"));
  await selected.getByText("Monk 1").waitFor();
  expect((await page.getByRole("log", { name: "Log" }).innerText()).match(/Omen.*/g)).toEqual([
    "Omen 3: ignore.",
    "Omen 2: heed.",
    "Omen 1: ignore.",
  ]);

  await ada.hover(2, 0);
  await page.getByRole("tooltip").getByText("Blessed, through turn 4. Nothing can harm him.").waitFor();
  await page.getByRole("tooltip").getByText("Faith 3/7").waitFor();

  await keys.endTurn();
  await ada.button("Send off").waitFor();
  await keys.perform("command1");
  await page.getByRole("region", { name: "Move" }).waitFor();
  expect(await ada.button("Pray").count()).toBe(0);
});
