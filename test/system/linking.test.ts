import { expect, test } from "vitest";
import { seriousFindings } from "./accessibility.ts";
import { PHONE } from "./browser.ts";
import { PATIENTLY, serveWith, withBrowser } from "./fixtures.ts";
import type { Visitor } from "./visitor.ts";

const visit = withBrowser();

const focus = ({ page }: Visitor) => page.evaluate(`window.dispatchEvent(new Event("focus"))`);
const speed = ({ page }: Visitor, name: string) => page.getByRole("radio", { name });

async function enter(visitor: Visitor, code: string): Promise<void> {
  await visitor.page.getByLabel("Link code or recovery key").fill(code);
  await visitor.press("Link");
}

test("a phone links by a code, gets the record and settings, is removed, and comes back by the recovery key", async () => {
  const url = await serveWith("--game", "test/system/hoard.ts");
  const [desk, phone] = [await visit(url), await visit(url, PHONE)];
  const won = phone.page.getByRole("img", { name: "(won)" });
  await desk.page.getByLabel("Your name").fill("Ada");
  await desk.playSolo();
  await desk.command("Loot");
  await desk.press("3");
  await desk.press("End turn");
  await desk.button("Rematch").waitFor();
  await desk.page.goto(url);

  await desk.press("Your devices");
  await desk.press("Show a link code");
  const code = await desk.page.getByLabel("Link code", { exact: true }).inputValue();
  await desk.press("Make a recovery key");
  const recoveryKey = await desk.page.getByLabel("Your recovery key").inputValue();
  expect(await seriousFindings(desk.page)).toEqual([]);
  await phone.press("Your devices");
  await enter(phone, code.toLowerCase());
  for (const { page } of [phone, desk]) await page.getByText("Linked. Your record").waitFor();
  expect(await seriousFindings(phone.page)).toEqual([]);
  await phone.press("Close this");
  await won.waitFor();
  expect(await phone.page.getByLabel("Your name").inputValue()).toBe("Ada");

  await desk.press("Change key");
  await desk.press("Yes, change it");
  await desk.page.getByText("This device has a new key.").waitFor();
  await phone.press("Settings");
  await speed(phone, "4×").check();
  await phone.press("Close this");
  await desk.press("Close this");
  await desk.press("Settings");
  await expect.poll(() => focus(desk).then(() => speed(desk, "4×").isChecked()), PATIENTLY).toBe(true);
  await desk.press("Close this");

  await desk.press("Your devices");
  await desk.press(/^Remove Chrome on /);
  await desk.press("Yes, remove it");
  await desk.page.getByText("The device was removed.").waitFor();
  await focus(phone);
  await phone.page.getByText("You now play as a new guest").waitFor();
  await won.waitFor({ state: "detached" });
  expect(await seriousFindings(phone.page)).toEqual([]);
  // The browser logs each refusal.
  for (const fault of phone.faults.splice(0)) expect(fault).toContain("403");

  await phone.press("Your devices");
  await enter(phone, recoveryKey.replaceAll("-", " "));
  await won.waitFor();
});
