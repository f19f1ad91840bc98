// Plays each bundled game up to a telling moment, shows that in the built client, and saves its picture. Name games to take only theirs.

import { serve } from "../test/support/serve.ts";
import { DESKTOP, launchChromium } from "../test/system/browser.ts";
import { Visitor } from "../test/system/visitor.ts";
import { atSpreeMoment } from "./spree-moment.ts";

const DEVICE = {
  viewport: { width: 1440, height: 900 },
  deviceScaleFactor: 1.25,
  reducedMotion: "reduce",
} as const;

/** Brings a match for two to the moment that Ada's screen is pictured. */
type Opening = (ada: Visitor, bo: Visitor) => Promise<void>;

async function heist(ada: Visitor, bo: Visitor): Promise<void> {
  await ada.order("Peek", 6, 3);
  await bo.untilPlanHas(1);
  await bo.order("Open", 3, 6);
  await Promise.all([ada.press("End turn"), bo.press("End turn")]);
  await bo.untilTurn(2);

  // The news of the guard would cover him, and a reload leaves it to the log.
  await ada.page.reload();
  await ada.untilTurn(2);
  await ada.order("Open", 6, 3);
  await bo.untilPlanHas(1);
  await bo.pick(5, 9);
  await bo.press("End turn");
  await ada.page.getByText("ready").waitFor();
  await ada.hover(0, 3);
  await ada.page.mouse.wheel(0, -300);
  await settled(ada);
  await ada.command("Leap");
  await ada.pick(8, 3);
  await ada.press("south");
  await ada.untilPlanHas(3);
  await ada.hover(8, 6);
  await ada.page.getByRole("tooltip", { name: "Move" }).waitFor();
}

async function skirmish(ada: Visitor, bo: Visitor): Promise<void> {
  const ROW = Math.sqrt(3) / 2;
  const select = (name: string): Promise<void> => ada.press(new RegExp(`^Blue ${name}.*AP`));
  await ada.pick(3.5, 5 * ROW);
  await ada.untilPlanHas(1);
  await select("marksman");
  await ada.pick(3, 8 * ROW);
  await ada.untilPlanHas(2);
  await ada.press("End turn");
  await bo.untilTurn(1);
  await bo.pick(11, 8 * ROW);
  await bo.untilPlanHas(1);
  await bo.press("End turn");
  await ada.untilTurn(2);
  await select("scout");
  await ada.pick(7, 4 * ROW);
  await ada.untilPlanHas(1);
  await ada.press("Commit");
  await ada.page.getByRole("log").getByText("halts").waitFor();
  await ada.page.reload();
  await ada.untilTurn(2);
  await select("marksman");
  await ada.pick(5, 8 * ROW);
  await ada.untilPlanHas(1);
  await ada.order("Fire", 11, 8 * ROW);
  await ada.untilPlanHas(2);
  await select("trooper");
  await ada.hover(3, 4 * ROW);
  await ada.page.getByRole("tooltip", { name: "Move" }).waitFor();
}

async function teahouse(ada: Visitor, bo: Visitor): Promise<void> {
  await bo.order("Brew", 10, 1.2);
  await bo.press("Send off");
  await ada.order("Brew", 7.5, 1.2);
  await ada.press("Send off");
  await ada.page.getByText("Guest 2").first().waitFor();
  await ada.order("Lay", 2.8, 4.9);
  await ada.untilPlanHas(1);
}

const OPENINGS: Readonly<Record<string, Opening>> = { heist, skirmish, teahouse };
const named = process.argv.slice(2);

const isWanted = (game: string): boolean => named.length === 0 || named.includes(game);

if (isWanted("spree")) await atSpreeMoment(pictureSpree);
for (const [game, opening] of Object.entries(OPENINGS)) {
  if (!isWanted(game)) continue;
  const server = await serve();
  await picture(server.url, game, opening).finally(server.stop);
}

async function pictureSpree(url: string, code: string): Promise<void> {
  const browser = await launchChromium();
  try {
    const ada = await Visitor.arrive(browser, url, DEVICE);
    await ada.page.getByText("Continue from another device").click();
    await ada.page.getByLabel("Code", { exact: true }).fill(code);
    await ada.press("Take my seat");
    await ada.page.locator('.board[aria-busy="false"]').waitFor();
    const skip = ada.button("Skip the tutorial");
    if (await skip.isVisible()) await skip.click();
    await ada.press("Show the whole level");
    await ada.page.mouse.move(0, 0);
    await settled(ada);
    await save(ada, "spree");
  } finally {
    await browser.close();
  }
}

async function save({ page }: Visitor, game: string): Promise<void> {
  await page.screenshot({ path: `docs/images/${game}.png` });
  console.log(`Saved docs/images/${game}.png`);
}

async function picture(url: string, game: string, opening: Opening): Promise<void> {
  const browser = await launchChromium();
  try {
    const ada = await Visitor.arrive(browser, url, DEVICE);
    await ada.choose(game, { heist: "gallery", teahouse: "afternoon" }[game]);
    // Nobody sees this screen, and a live game does not wait for it to be drawn.
    const bo = await Visitor.arrive(browser, await ada.host("Ada"), {
      ...DESKTOP,
      deviceScaleFactor: 0.5,
      reducedMotion: "reduce",
    });
    await bo.join("Bo");
    await ada.press("Start");
    await Promise.all([ada.untilTurn(1), bo.page.locator('.board[aria-busy="false"]').waitFor()]);
    for (const skip of [ada, bo].map((each) => each.button("Skip the tutorial")))
      if (await skip.isVisible()) await skip.click();
    await opening(ada, bo);
    await save(ada, game);
  } finally {
    await browser.close();
  }
}

/** After a zoom, the ground is painted over several frames. */
async function settled({ page }: Visitor): Promise<void> {
  await page.evaluate(
    "(async () => { for (let n = 0; n < 30; n++) await new Promise(requestAnimationFrame); })()",
  );
}
