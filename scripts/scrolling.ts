// Drags the built client's board across a level of 512 by 512, and prints what a frame costs without a graphics card.

import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { CDPSession } from "playwright-core";
import { rooms } from "../test/support/rooms.ts";
import { serve } from "../test/support/serve.ts";
import { DESKTOP, launchChromium } from "../test/system/browser.ts";
import { Visitor } from "../test/system/visitor.ts";

const FRAMES = 240;
/** At 60 frames a second, this crosses the board in one. */
const PIXELS_PER_FRAME = 16;

/** One move of a held pointer on each frame, towards the level's middle. Gives the times between frames. */
const drag = (east: number, south: number): string => `(async () => {
  const surface = document.querySelector(".board .surface");
  const gaps = [];
  let last = await new Promise(requestAnimationFrame);
  for (let frame = 1; frame <= ${FRAMES}; frame++) {
    const [clientX, clientY] = [400 - frame * ${east}, 300 - frame * ${south}];
    const pointer = { clientX, clientY, pointerId: 1, pointerType: "mouse", buttons: 1, bubbles: true };
    surface.dispatchEvent(new PointerEvent("pointermove", pointer));
    const now = await new Promise(requestAnimationFrame);
    gaps.push(now - last);
    last = now;
  }
  return gaps.sort((a, b) => a - b);
})()`;

const folder = mkdtempSync(join(tmpdir(), "takeback-"));
writeFileSync(join(folder, "rooms.map"), rooms(512));
const server = await serve(["--level", join(folder, "rooms.map")]);
const browser = await launchChromium();
try {
  const ada = await Visitor.arrive(browser, server.url, { ...DESKTOP, reducedMotion: "reduce" });
  await ada.playSolo();
  const session = await ada.page.context().newCDPSession(ada.page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  await measure(ada, session);
  for (let step = 0; step < 4; step++) await ada.press("Zoom out");
  await measure(ada, session);
} finally {
  await browser.close();
  await server.stop();
  rmSync(folder, { recursive: true });
}

async function measure(ada: Visitor, session: CDPSession): Promise<void> {
  await ada.page.mouse.move(400, 300);
  await ada.page.mouse.down();
  const start = await ada.projection();
  const inwards = (origin: number): number => Math.sign(256 + origin / start.scale) || 1;
  const before = await busyMs(session);
  const gaps: number[] = await ada.page.evaluate(
    drag(inwards(start.x) * PIXELS_PER_FRAME, (inwards(start.y) * PIXELS_PER_FRAME) / 2),
  );
  const workMs = ((await busyMs(session)) - before) / FRAMES;
  const cells = Math.abs((await ada.projection()).x - start.x) / start.scale;
  await ada.page.mouse.up();
  const gap = (share: number): string => (gaps[Math.floor(share * FRAMES)] ?? Number.NaN).toFixed(1);
  console.log(
    `${start.scale.toFixed(0)} pixels to the cell, over ${cells.toFixed(0)} cells: ${workMs.toFixed(1)} ms of work a frame;`,
    `${gap(0.5)} ms between frames at the median, and ${gap(0.95)} ms at the 95th percentile`,
  );
}

/** The processor time of the page's main thread, which does not count waiting for a busy machine. */
async function busyMs(session: CDPSession): Promise<number> {
  const { metrics } = await session.send("Performance.getMetrics");
  return 1000 * (metrics.find(({ name }) => name === "TaskDuration")?.value ?? Number.NaN);
}
