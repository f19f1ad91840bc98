/** A game with tiles, a sprite, an icon and a sound of its own. */
import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { colourAt } from "./canvas.ts";
import type { Visitor } from "./visitor.ts";

export const [RED, GREEN, BLUE, WHITE] = ["#ff0000", "#00ff00", "#0000ff", "#ffffff"];

/** A PNG of 2 by 2 pixels: red and green, over blue and white. */
const QUARTERS = Buffer.from(
  "iVBORw0KGgoAAAANSUhEUgAAAAIAAAACCAIAAAD91JpzAAAAEklEQVR4nGP4z8DAAMIM/4EAAB/uBfsL2WiLAAAAAElFTkSuQmCC",
  "base64",
);

/** Tiled's flags for a flip across, down and in the diagonal, with the quarters that each leaves in reading order. */
export const FLIPS = [
  [0b000, [RED, GREEN, BLUE, WHITE]],
  [0b100, [GREEN, RED, WHITE, BLUE]],
  [0b010, [BLUE, WHITE, RED, GREEN]],
  [0b001, [RED, BLUE, GREEN, WHITE]],
  [0b101, [BLUE, RED, WHITE, GREEN]],
  [0b111, [WHITE, GREEN, BLUE, RED]],
] as const;

const row = FLIPS.map(([flags]) => flags * 2 ** 29 + 1).join();
const MAP = `<map orientation="orthogonal" width="6" height="4" tilewidth="2" tileheight="2">
  <tileset firstgid="1" name="floor" tilewidth="2" tileheight="2" tilecount="1" columns="1">
    <image source="floor.png" width="2" height="2"/>
  </tileset>
  <layer name="Floor" width="6" height="4"><data encoding="csv">${[row, row, row, row]}</data></layer>
  <objectgroup name="Things"><object id="1" type="cat" x="3" y="7"><point/></object></objectgroup>
</map>`;

const gameOf = (ground: string): string => `
import { defineCommand, defineGame, defineKind, hearing, sight, target, together } from "takeback";
export default defineGame({
  name: "yard",
  ground: "${ground}",
  turns: together(),
  assets: new URL("assets/", import.meta.url),
  kinds: [defineKind("cat", { player: true, points: 3, senses: [sight({ range: 20 }), hearing()] })],
  commands: {
    purr: defineCommand({
      label: "Purr",
      cost: 1,
      execute: ({ world, actor }) => world.noise({ at: actor.at, range: 3, type: "purr" }),
    }),
    ...("${ground}" === "changing" && {
      build: defineCommand({
        label: "Build",
        cost: 1,
        input: { at: target.node() },
        execute: ({ world }, { at }) => world.setGround(at, { ground: "wall" }),
      }),
    }),
  },
  levels: { yard: { file: new URL("yard.tmx", import.meta.url) } },
  outcome: () => undefined,
});`;

/** A WAV of a quarter of a second of silence. */
function silence(): Buffer {
  const header = Buffer.from("RIFF....WAVEfmt ....................data....", "latin1");
  const words = { 4: 2036, 16: 16, 20: 0x10001, 24: 8000, 28: 8000, 32: 0x80001, 40: 2000 };
  for (const [offset, word] of Object.entries(words)) header.writeUInt32LE(word, Number(offset));
  return Buffer.concat([header, Buffer.alloc(2000, 128)]);
}

/** Writes the game for the length of the test, and returns its path. */
export async function artYard(ground: "fixed" | "changing" = "fixed"): Promise<string> {
  const folder = await mkdtemp(join(tmpdir(), "takeback-"));
  onTestFinished(() => rm(folder, { recursive: true }));
  await mkdir(join(folder, "assets"));
  const files = {
    "game.ts": gameOf(ground),
    "yard.tmx": MAP,
    "floor.png": QUARTERS,
    "assets/cat.png": QUARTERS,
    "assets/purr.png": QUARTERS,
    "assets/purr.wav": silence(),
  };
  for (const [name, content] of Object.entries(files)) await writeFile(join(folder, name), content);
  return join(folder, "game.ts");
}

/** Close to the cell's middle, where a smoothed picture would be a blend of all four. */
export function quartersOf(ada: Visitor, x: number, y: number): Promise<string[]> {
  const out = 0.08;
  return Promise.all(
    [-out, out].flatMap((down) => [-out, out].map((across) => colourAt(ada, x + across, y + down))),
  );
}
