import { describe, expect, test } from "vitest";
import { PATIENTLY, serveLevel, serveWith, withBrowser } from "./fixtures.ts";

/** A Moving AI map of rooms eight cells wide, with a gap in each wall. */
function rooms(size: number): string {
  const isWall = (x: number, y: number): boolean =>
    (x % 8 === 0 && y % 8 !== 4) || (y % 8 === 0 && x % 8 !== 4);
  const cells = Array.from({ length: size }, (_, index) => index);
  const rows = cells.map((y) => cells.map((x) => (isWall(x, y) ? "@" : ".")).join(""));
  return ["type octile", `height ${size}`, `width ${size}`, "map", ...rows, ""].join("\n");
}

/** Counts what the page asks to draw while the browser shows thirty frames. */
const FRAMES_REQUESTED = `(async () => {
  const request = window.requestAnimationFrame;
  let count = 0;
  window.requestAnimationFrame = (callback) => (count++, request(callback));
  for (let frame = 0; frame < 30; frame++) await new Promise((resolve) => request(resolve));
  window.requestAnimationFrame = request;
  return count;
})()`;

describe("with WebGL", () => {
  const visit = withBrowser();

  test("a level of 512 by 512 with terrain only is played, panned and zoomed", async () => {
    const ada = await visit(await serveLevel("rooms.map", rooms(512)));
    await ada.playSolo();
    await ada.page.getByText("Take the loot").waitFor();
    await ada.press("Wait");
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
    const ada = await visit(await serveWith(), { reducedMotion: "no-preference" });
    await ada.playSolo();
    await ada.pick(3, 1);
    await ada.untilPlanHas(1);
    await ada.press("End turn");
    await ada.untilTurn(2);
    await expect.poll(() => ada.page.evaluate(FRAMES_REQUESTED), PATIENTLY).toBe(0);
  });
});

describe("without WebGL", () => {
  const visit = withBrowser(["--disable-3d-apis"]);

  test("the board is still drawn", async () => {
    const ada = await visit(await serveWith());
    await ada.playSolo();
    const { x, y } = await ada.pixelOf(3, 1);
    const floor = (): Promise<Buffer> =>
      ada.page.screenshot({ clip: { x: x - 8, y: y - 8, width: 16, height: 16 } });
    const empty = await floor();
    await ada.pick(3, 1);
    await ada.untilPlanHas(1);
    await ada.page.mouse.move(0, 0);
    await expect.poll(async () => empty.equals(await floor()), PATIENTLY).toBe(false);
  });
});
