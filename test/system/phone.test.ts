import { expect, test } from "vitest";
import { PHONE } from "./browser.ts";
import { PATIENTLY, serveLevel, serveWith, withBrowser } from "./fixtures.ts";
import { YARD } from "./yard.ts";

/** Browsers trust a loopback address as they do HTTPS. Under this name it is as plain as a local network's. */
const PLAIN_HOST = "takeback.test";

const visit = withBrowser([`--host-resolver-rules=MAP ${PLAIN_HOST} 127.0.0.1`, "--no-proxy-server"]);

test("a match is won by touch on a phone, over plain HTTP", async () => {
  const ada = await visit((await serveLevel("yard.txt", YARD)).replace("127.0.0.1", PLAIN_HOST), PHONE);
  expect(await ada.page.evaluate("isSecureContext")).toBe(false);
  await ada.playSolo();
  await ada.queueAt(2, 2);
  await ada.untilPlanHas(1);
  await ada.press("Undo");
  await ada.untilPlanHas(0);
  await ada.command("Leap");
  await ada.pick(3, 1);
  await ada.press("east");
  await ada.press(/^Thief 2/);
  await ada.queueAt(3, 2);
  await ada.untilPlanHas(2);

  await ada.press("Objectives, plan and log");
  await ada.press("Strike out Move");
  await ada.untilPlanHas(1);
  await ada.press("Objectives, plan and log");
  await ada.order("Take", 5, 2);
  await ada.press("End turn");
  await ada.untilTurn(2);
  expect(await ada.page.evaluate("document.documentElement.scrollWidth")).toBe(PHONE.viewport?.width);

  await ada.queueAt(6, 2);
  await ada.press(/^Thief 1/);
  await ada.queueAt(6, 1);
  await ada.untilPlanHas(2);
  await ada.press("End turn");
  await ada.page.getByRole("dialog", { name: "Victory" }).waitFor();
  await ada.press(/^Next level/);
  await ada.untilTurn(1);
});

test("a finger is told the cost before anything is queued, and a second tap on the place queues it", async () => {
  const ada = await visit(await serveLevel("yard.txt", YARD), PHONE);
  await ada.playSolo();
  // The tutorial speaks of a door and a guard, which a level from outside need not have.
  expect(await ada.page.getByRole("region", { name: "Tutorial" }).count()).toBe(0);
  const offer = (name: string) => ada.page.getByRole("menuitem", { name, exact: true }).waitFor();
  await ada.pick(3, 2);
  await offer("Move 3 AP");
  await ada.pick(2, 2);
  await offer("Move 2 AP");
  expect(await ada.plan.count()).toBe(0);
  await ada.pick(2, 2);
  await ada.untilPlanHas(1);

  await ada.command("Leap");
  await ada.pick(3, 1);
  await ada.page.getByRole("region", { name: "Leap" }).getByText("2 AP").waitFor();
  await ada.pick(6, 1);
  await ada.plan.getByText("Leap east").waitFor({ state: "attached" });
});

test("on a small phone, a menu stays whole, and nothing lies over it", async () => {
  const ada = await visit(await serveWith(), { ...PHONE, viewport: { width: 360, height: 640 } });
  await ada.choose("Heist");
  await ada.playSolo();
  await ada.press(/^Thief 2/);
  const places = [
    [6, 3],
    [4, 4],
  ] as const;
  for (const [x, y] of places) {
    await ada.pick(x, y);
    await ada.page.getByRole("menu").waitFor();
    const hidden =
      await ada.page.evaluate(`[...document.querySelectorAll("[role=menuitem]")].filter((item) => {
      const { left, right, top } = item.getBoundingClientRect();
      return [left + 12, right - 12].some((x) => !item.contains(document.elementFromPoint(x, top + 4)));
    }).length`);
    expect(hidden).toBe(0);
    await ada.press(/^Thief 2/);
    await ada.page.getByRole("menu").waitFor({ state: "detached" });
  }
  await ada.page.getByRole("region", { name: "Tutorial" }).waitFor();
});

test("one finger pans, two zoom, and neither queues a command", async () => {
  const ada = await visit(await serveLevel("yard.txt", YARD), PHONE);
  await ada.playSolo();
  const screen = await ada.page.context().newCDPSession(ada.page);

  async function swipe(from: readonly number[], to: readonly number[]): Promise<void> {
    const fingers = (xs: readonly number[]) => xs.map((x, id) => ({ id, x, y: 300 }));
    await screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: fingers(from) });
    await screen.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: fingers(to) });
    await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  }

  const before = await ada.projection();
  await swipe([300], [200]);
  await expect.poll(async () => (await ada.projection()).x, PATIENTLY).toBeCloseTo(before.x - 100);
  await swipe([150, 250], [100, 300]);
  await expect.poll(async () => (await ada.projection()).scale, PATIENTLY).toBeCloseTo(before.scale * 2);
  expect(await ada.plan.count()).toBe(0);
});
