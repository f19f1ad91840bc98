// Has a thief blunder into a guard in Heist's gallery, and saves a picture of the inspector as the guard gives chase.

import { type CommandData, connect, type Player } from "takeback/client";
import { serve } from "../test/support/serve.ts";
import { launchChromium } from "../test/system/browser.ts";
import { Visitor } from "../test/system/visitor.ts";

const PICTURE = "docs/images/inspector.png";
const DEVICE = {
  viewport: { width: 1440, height: 810 },
  deviceScaleFactor: 1.25,
  reducedMotion: "reduce",
} as const;
const TURNS = 6;
/** A few ticks into the third turn. */
const CHASE_MOMENT = 51;

async function blunder(ada: Player): Promise<void> {
  const [actor = ""] = ada.view.actors;
  const width = "width" in ada.terrain ? ada.terrain.width : 0;
  const nodeAt = (x: number, y: number): number => y * width + x;
  const door = ada.view.entities.find(({ at }) => at === nodeAt(6, 3))?.id ?? "";
  await ada.setSpeed(4);
  const plan: CommandData[] = [
    { type: "open", actor, door },
    { type: "move", actor, to: nodeAt(8, 5) },
  ];
  for (let turn = 1; turn <= TURNS && !ada.view.outcome; turn++) {
    const command = plan.shift();
    const reply = command && (await ada.queue(command));
    if (reply?.ok === false) throw new Error(reply.message);
    await ada.endTurn();
    await ada.until((view) => view.outcome !== null || (view.turn > turn && view.phase === "plan"));
  }
}

const server = await serve(["--dev"]);
const browser = await launchChromium();
try {
  const ada = await connect(server.url).create({
    game: "heist",
    level: "gallery",
    name: "Ada",
    players: 1,
    startsWhenFull: true,
  });
  await blunder(ada);
  await ada.close();

  const author = await Visitor.arrive(browser, `${server.url}/#inspect=${ada.invite}`, DEVICE);
  const { page } = author;
  await page.locator('.inspector[aria-busy="false"]').waitFor();
  await page.getByRole("slider", { name: "Tick" }).fill(`${CHASE_MOMENT}`);
  await page.getByText("chase running").waitFor();
  await author.press("Zoom in");
  await author.press("Follow the selected actor");
  await page.mouse.move(0, 0);
  await page.locator('.inspector[aria-busy="false"]').waitFor();
  await page.screenshot({ path: PICTURE });
  console.log(`Saved ${PICTURE}`);
} finally {
  await browser.close();
  await server.stop();
}
