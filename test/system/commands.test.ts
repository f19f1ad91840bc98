import { expect, test } from "vitest";
import { DESKTOP, PHONE } from "./browser.ts";
import { serveLevel, withBrowser } from "./fixtures.ts";

const visit = withBrowser();

const YARD = `
########
#@o....#
#@.....#
#...*.E#
########`;

test.each([
  ["a desktop", DESKTOP],
  ["a phone", PHONE],
])(
  "on %s, Heist's first turn shows a handful of buttons in one row, and commands of several inputs can be given",
  async (_, device) => {
    const ada = await visit(await serveLevel("yard.txt", YARD), device);
    await ada.playSolo();
    expect(await ada.button("Take").count()).toBe(0);
    await ada.press(/^Thief 2/);
    await ada.button("Take").waitFor();
    const buttons = await ada.page.getByRole("region", { name: "Commands" }).getByRole("button").all();
    expect(await Promise.all(buttons.map((button) => button.textContent()))).toEqual(
      ["Move", "Stance", "Gadgets", "More", "Take"].map((label) => expect.stringContaining(label)),
    );
    const tops = await Promise.all(buttons.map(async (button) => (await button.boundingBox())?.y));
    expect(new Set(tops).size).toBe(1);
    for (const button of buttons) {
      const { x = -1, y = -1, width = 0, height = 0 } = (await button.boundingBox()) ?? {};
      expect(x).toBeGreaterThanOrEqual(0);
      expect(x + width).toBeLessThanOrEqual(device.viewport?.width ?? 0);
      expect(y + height).toBeLessThanOrEqual(device.viewport?.height ?? 0);
    }

    await ada.press(/^Thief 1/);
    await ada.command("Leap");
    await ada.pick(2, 1);
    await ada.page.getByRole("alert").getByText("is in the way").waitFor();
    await ada.pick(3, 1);
    await ada.press("south");
    await ada.plan.getByText("Leap south").waitFor({ state: "attached" });
    await ada.press("Stance");
    await ada.press("Crouch");
    await ada.untilPlanHas(2);

    await ada.press(/^Thief 2/);
    const throws = [
      ["Throw", 4, 2],
      ["Blink", 2, 2],
    ] as const;
    for (const [index, [command, x, y]] of throws.entries()) {
      await ada.command(command);
      await ada.queueAt(x, y);
      await ada.untilPlanHas(3 + index);
    }
    await ada.command("Throw");
    await ada.page.getByRole("region", { name: "Throw" }).getByText("Thief 2 has no coin.").waitFor();
    await ada.press("End turn");
    await ada.untilTurn(2);
    await ada.button(/Thief 1.*crouching/).waitFor();
  },
);
