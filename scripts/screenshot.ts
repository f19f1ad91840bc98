// Plays the opening of a heist in the built client, and saves the README's picture.

import { serve } from "../test/support/serve.ts";
import { DESKTOP, launchChromium } from "../test/system/browser.ts";
import { Visitor } from "../test/system/visitor.ts";

const PICTURE = "docs/images/heist.png";
const DEVICE = { ...DESKTOP, deviceScaleFactor: 1.5, reducedMotion: "reduce" } as const;

const browser = await launchChromium();
const server = await serve();
try {
  const ada = await Visitor.arrive(browser, server.url, DEVICE);
  const bo = await Visitor.arrive(browser, await ada.host("Ada"), DEVICE);
  await bo.join("Bo");
  await ada.press("Start");
  await Promise.all([ada.untilTurn(1), bo.untilTurn(1)]);

  async function playTurn(turn: number): Promise<void> {
    await Promise.all([ada.press("End turn"), bo.press("End turn")]);
    await Promise.all([ada.untilTurn(turn + 1), bo.untilTurn(turn + 1)]);
  }

  await ada.order("Open", 6, 3);
  await bo.untilPlanHas(1);
  await bo.order("Open", 3, 6);
  await playTurn(1);

  await playTurn(2);
  await ada.pick(8, 5);
  await bo.untilPlanHas(1);
  await playTurn(3);

  // The news of the guard would cover him, and a reload leaves it to the log.
  await ada.page.reload();
  await ada.untilTurn(4);
  await ada.pick(7, 5);
  await bo.untilPlanHas(1);
  await bo.pick(5, 9);
  await bo.press("End turn");
  await ada.page.getByText("ready").waitFor();
  await ada.hover(9, 6);
  await ada.page.getByRole("tooltip", { name: "Move" }).waitFor();
  await ada.page.screenshot({ path: PICTURE });
  console.log(`Saved ${PICTURE}`);
} finally {
  await browser.close();
  await server.stop();
}
