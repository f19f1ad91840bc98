/** Ways to look at what a visitor's board draws and sounds. */
import type { Visitor } from "./visitor.ts";

/** The colour of the canvas at a point of the terrain, as `#rrggbb`. */
export function colourAt({ page }: Visitor, x: number, y: number): Promise<string> {
  return page.evaluate(`(() => {
    const canvas = document.querySelector(".board > canvas");
    const read = (name) => parseFloat(canvas.parentElement.style.getPropertyValue(name));
    const pixel = (origin, units) => (read(origin) + units * read("--scale")) * canvas.width / canvas.clientWidth;
    const { data } = canvas.getContext("2d").getImageData(pixel("--origin-x", ${x}), pixel("--origin-y", ${y}), 1, 1);
    return "#" + [...data.slice(0, 3)].map((level) => level.toString(16).padStart(2, "0")).join("");
  })()`);
}

/** Starts to count the calls of a browser's method. The result tells how many there were since it was last asked. */
export async function countCalls(
  { page }: Visitor,
  type: string,
  method: string,
): Promise<() => Promise<number>> {
  const tally = `window["calls of ${type}.${method}"]`;
  await page.evaluate(`{
    const original = ${type}.prototype.${method};
    ${tally} = [];
    ${type}.prototype.${method} = function (...args) {
      ${tally}.push(1);
      return original.apply(this, args);
    };
  }`);
  return () => page.evaluate(`${tally}.splice(0).length`);
}

/** How many pictures the board draws in sixty of the browser's frames, which is time for several of a clip. */
export async function watchDrawing(ada: Visitor): Promise<() => Promise<number>> {
  const pictures = await countCalls(ada, "CanvasRenderingContext2D", "drawImage");
  return async () => {
    await pictures();
    await ada.page.evaluate(
      "(async () => { for (let n = 0; n < 60; n++) await new Promise(requestAnimationFrame); })()",
    );
    return pictures();
  };
}

/** Headless Chromium hides no tab. This one goes on getting frames, so it is the board that must stop. */
export async function setHidden({ page }: Visitor, hidden: boolean): Promise<void> {
  await page.evaluate(`{
    Object.defineProperty(document, "hidden", { value: ${hidden}, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  }`);
}
