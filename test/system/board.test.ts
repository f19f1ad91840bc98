import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { rooms } from "../support/rooms.ts";
import { colourAt, countCalls } from "./canvas.ts";
import { PATIENTLY, serveLevel, serveWith, withBrowser } from "./fixtures.ts";
import type { Visitor } from "./visitor.ts";

const HALL = `
############
#..........#
#.@.o......#
#........*E#
############`;

const visit = withBrowser(["--disable-3d-apis"]);

async function playInHall(reducedMotion: "reduce" | "no-preference" = "reduce"): Promise<Visitor> {
  const ada = await visit(await serveLevel("hall.txt", HALL), { reducedMotion });
  await ada.playSolo();
  return ada;
}

async function thirtyFrames({ page }: Visitor): Promise<void> {
  await page.evaluate(
    "(async () => { for (let n = 0; n < 30; n++) await new Promise(requestAnimationFrame); })()",
  );
}

test("a level of 512 by 512 with terrain only is played, panned and zoomed", async () => {
  const ada = await visit(await serveLevel("rooms.map", rooms(512)));
  await ada.playSolo();
  await ada.page.getByText("Take the loot").waitFor();
  await ada.command("Wait");
  await ada.untilPlanHas(1);
  await ada.press("End turn");
  await ada.untilTurn(2);

  const scale = async (): Promise<number> => (await ada.projection()).scale;
  const close = await ada.projection();
  await ada.press("Show the whole level");
  await expect.poll(scale, PATIENTLY).toBeLessThan(720 / 512);
  await ada.hover(256, 256);
  await ada.page.mouse.wheel(0, -2000);
  await expect.poll(scale, PATIENTLY).toBeGreaterThan(20);

  const before = await ada.projection();
  await ada.page.mouse.move(500, 300);
  await ada.page.mouse.down();
  await ada.page.mouse.move(200, 300, { steps: 3 });
  await ada.page.mouse.up();
  await expect.poll(async () => (await ada.projection()).x, PATIENTLY).toBeCloseTo(before.x - 300);
  await ada.press("Show the whole level");
  await expect.poll(scale, PATIENTLY).toBeLessThan(2);
  await ada.press("Follow the selected actor");
  await expect.poll(scale, PATIENTLY).toBe(close.scale);

  // The loot is a long walk away, so a sign at the edge leads to it, and gives way to it.
  const sign = ada.page.locator(".beacon", { hasText: "Loot" });
  await ada.press("Zoom in");
  await ada.press("Zoom in");
  await sign.waitFor();
  await sign.getByRole("button").press("Enter");
  await sign.waitFor({ state: "hidden" });
});

test("an idle board draws nothing, also after a turn has played out", async () => {
  const ada = await playInHall("no-preference");
  const pictures = await countCalls(ada, "CanvasRenderingContext2D", "drawImage");
  await ada.pick(3, 1);
  await ada.untilPlanHas(1);
  await ada.press("End turn");
  await ada.untilTurn(2);
  expect(await pictures()).toBeGreaterThan(0);
  await expect.poll(() => thirtyFrames(ada).then(pictures), PATIENTLY).toBe(0);
});

test("without WebGL, a plan is drawn and played out", async () => {
  const ada = await playInHall();
  expect(await ada.page.evaluate('document.createElement("canvas").getContext("webgl")')).toBeNull();
  const [start, goal] = [await colourAt(ada, 2, 1.7), await colourAt(ada, 3, 0.7)];
  await ada.pick(3, 1);
  await ada.untilPlanHas(1);
  await expect.poll(() => colourAt(ada, 3, 0.7), PATIENTLY).not.toBe(goal);
  await ada.press("End turn");
  await ada.untilTurn(2);
  await expect.poll(() => colourAt(ada, 2, 1.7), PATIENTLY).not.toBe(start);
});

test.each([
  ["no-preference", true],
  ["reduce", false],
] as const)("with the motion setting %s, a dash darkens the view's corner: %s", async (setting, darkens) => {
  const ada = await playInHall(setting);
  await ada.command("Dash");
  await ada.pick(2, 1);
  await ada.untilPlanHas(1);
  // The corner is outside the level, so nothing else is ever drawn there.
  await ada.page.evaluate(`{
    const pen = document.querySelector(".board > canvas").getContext("2d");
    const fillRect = pen.fillRect;
    window.darkest = 0;
    pen.fillRect = (...box) => {
      fillRect.apply(pen, box);
      darkest = Math.max(darkest, pen.getImageData(0, 0, 1, 1).data[3]);
    };
  }`);
  await ada.press("End turn");
  await ada.untilTurn(2);
  await thirtyFrames(ada);
  expect(await ada.page.evaluate("darkest > 0")).toBe(darkens);
});

test("queueing a command makes a sound, unless the game is muted", async () => {
  const ada = await playInHall();
  const notes = await countCalls(ada, "AudioScheduledSourceNode", "start");
  await ada.pick(3, 1);
  await ada.untilPlanHas(1);
  await expect.poll(notes, PATIENTLY).toBeGreaterThan(0);
  await ada.press("Mute");
  await notes();
  await ada.pick(4, 1);
  await ada.untilPlanHas(2);
  await thirtyFrames(ada);
  expect(await notes()).toBe(0);
});

test("the first board takes at most 350 KB of gzipped script, under a policy that allows no other", async () => {
  const url = await serveWith();
  const ada = await visit(url);
  await ada.choose("Heist");
  await ada.playSolo();
  const loaded: string[] = await ada.page.evaluate(
    'performance.getEntriesByType("resource").map(({ name }) => name)',
  );
  const scripts = loaded.filter((address) => address.endsWith(".js"));
  const sizes = await Promise.all(
    scripts.map(async (each) => gzipSync(await (await fetch(each)).text()).length),
  );
  expect(scripts.join()).toContain("/board-");
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThanOrEqual(350_000);
  const policy = (await fetch(url)).headers.get("content-security-policy") ?? "";
  expect(policy.split(";")).toContain("script-src 'self'");
});
