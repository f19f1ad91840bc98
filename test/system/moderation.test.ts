import { readFile } from "node:fs/promises";
import { expect, onTestFinished, test } from "vitest";
import { serve } from "../support/serve.ts";
import { seriousFindings } from "./accessibility.ts";
import { PHONE } from "./browser.ts";
import { withBrowser } from "./fixtures.ts";
import type { Visitor } from "./visitor.ts";

const visit = withBrowser();

const ADMIN_TOKEN = "a-token-for-the-operator-alone";
const NAME = "<i>Bob</i>";
const LINE = "<img src=x> you fool";

const sees = ({ page }: Visitor, text: string | RegExp) => page.getByText(text).first().waitFor();
const link = ({ page }: Visitor, name: string) => page.getByRole("link", { name, exact: true });

async function expectAccessible({ page }: Visitor): Promise<void> {
  expect(await seriousFindings(page)).toEqual([]);
}

async function enter({ page }: Visitor, label: string, text: string): Promise<void> {
  await page.getByLabel(label).fill(text);
  await page.keyboard.press("Enter");
}

test("a line is reported, the operator mutes, bans and erases its speaker, and a player erases herself", async () => {
  const server = await serve([], { ADMIN_TOKEN });
  onTestFinished(async () => void (await server.stop()));
  const ada = await visit(server.url);
  const bob = await visit(await ada.host("Ada"));
  await bob.join(NAME);
  await enter(bob, "Message", LINE);
  await ada.press("Report a line");
  await ada.page.getByLabel("Reason").fill("<b>Rude</b>");
  await expectAccessible(ada);
  await ada.button("Send the report").dblclick();
  await sees(ada, "Thank you.");
  await ada.press("Done");
  expect([await bob.button("Report a line").count(), await bob.button(/^Report /).count()]).toEqual([0, 1]);
  const loaded = await ada.page.evaluate('performance.getEntriesByType("resource").map(({ name }) => name)');
  expect(`${loaded}`).not.toContain("/admin-");

  const operator = await visit(`${server.url}/#admin`, PHONE);
  await enter(operator, "Admin token", "a-guess");
  await sees(operator, "not this server's admin token");
  await enter(operator, "Admin token", ADMIN_TOKEN);
  for (const text of [LINE, "<b>Rude</b>"]) await sees(operator, text);
  await expectAccessible(operator);
  await operator.press("Mute…");
  await operator.page.getByLabel("Reason").fill("Calm down");
  await expectAccessible(operator);
  await operator.press("Yes, mute");
  await sees(operator, `${NAME} is muted.`);
  await enter(bob, "Message", "But why");
  await sees(bob, "Calm down");
  expect(await bob.page.getByLabel("Message").inputValue()).toBe("But why");

  await link(operator, "Matches").tap();
  await enter(operator, "Player's whole name", "ada");
  await operator.button("End…").waitFor();
  await expectAccessible(operator);
  await operator.page.getByRole("listitem").getByRole("link").tap();
  await sees(operator, LINE);
  await expectAccessible(operator);
  await link(operator, NAME).first().tap();
  await operator.button("Lift the mute").waitFor();
  await expectAccessible(operator);
  await link(operator, "Sanctions").tap();
  await link(operator, NAME).waitFor();
  await expectAccessible(operator);
  await operator.press("Lift the mute");
  await sees(operator, "There are none.");
  await operator.page.goBack();
  await operator.press("Ban…");
  await operator.page.getByLabel("Reason").fill("Enough");
  await operator.press("Yes, ban");
  await sees(bob, "You were removed from this match");
  await link(bob, "New game").click();
  await bob.press("Play solo");
  await sees(bob, "Enough");
  await operator.press("Erase…");
  await operator.press("Yes, erase");
  await sees(ada, "(erased)");

  await ada.page.goto(server.url);
  await ada.press("Your data");
  const [file] = await Promise.all([ada.page.waitForEvent("download"), ada.press("Download my data")]);
  expect(await readFile(await file.path(), "utf8")).toContain('"Ada"');
  await expectAccessible(ada);
  const key = await ada.page.evaluate<string>('localStorage.getItem("takeback.profile")');
  await ada.press("Erase my data");
  await ada.press("Yes, erase for good");
  await ada.press("Done");
  const stored = await ada.page.evaluate("JSON.stringify([localStorage, sessionStorage])");
  expect(stored).not.toMatch(new RegExp(`${key}|"Ada|ticket`));
  expect(await ada.page.getByLabel("Your name").inputValue()).toBe("");
  expect(await ada.page.getByRole("alert").count()).toBe(0);
  // The browser logs each refusal.
  for (const { faults } of [ada, bob, operator])
    for (const fault of faults.splice(0)) expect(fault).toMatch(/status of 40[134]/);
});
