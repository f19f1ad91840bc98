import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import type { Game } from "../engine/game.ts";
import type { Level, LevelSource } from "../engine/level.ts";
import { type Drawing, readAscii } from "./ascii.ts";
import { LevelError } from "./level-error.ts";
import { isMovingAi, readMovingAi } from "./moving-ai.ts";
import { decode, linesOf } from "./text.ts";

type Reader = Pick<Game, "kinds" | "directions">;

const FILE_FAULTS: Readonly<Record<string, string>> = {
  ENOENT: "There is no such file.",
  EISDIR: "This is a folder, not a file.",
  EACCES: "The file may not be read.",
};

export function readLevel(name: string, source: LevelSource, game: Reader): Level {
  const read = (text: string): Level => levelOf(name, drawingOf(text, game), game);
  if ("data" in source) return { name, ...source.data };
  if ("file" in source) return readFile(fileURLToPath(source.file), read);
  return blaming(`The level "${name}"`, () => read(source.text));
}

export function levelOf(
  name: string,
  { grid, placements, routes, zones = {} }: Drawing,
  { directions }: Reader,
): Level {
  const hexes = { shape: "hex", orientation: "pointy", stagger: "odd" } as const;
  const terrain =
    directions === 6 ? { ...hexes, ...grid } : { shape: "square" as const, directions, ...grid };
  return { name, terrain, placements, routes, zones };
}

/** Hands a file's text to a reader. Any fault names the file. */
export function readFile<T>(path: string, read: (text: string) => T): T {
  return blaming(path, () => read(decode(bytesOf(path))));
}

function drawingOf(text: string, { kinds }: Reader): Drawing {
  const first = linesOf(text).find((line) => line.text !== "")?.text ?? "";
  if (isMovingAi(first)) return { grid: readMovingAi(text), placements: [], routes: {}, spots: new Map() };
  if (/^\s*(<\?xml|<map\b|\{\s*($|"))/.test(first)) {
    throw new LevelError(
      "unknown-format",
      "This is XML or JSON. A level is an ASCII drawing or a Moving AI map.",
    );
  }
  return readAscii(text, kinds);
}

function bytesOf(path: string): Uint8Array {
  try {
    return readFileSync(path);
  } catch (error) {
    const code = error instanceof Error && "code" in error ? String(error.code) : "";
    throw new LevelError("unreadable", FILE_FAULTS[code] ?? `The file cannot be read (${code}).`);
  }
}

function blaming<T>(culprit: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw error instanceof LevelError ? new LevelError(error.code, `${culprit}: ${error.message}`) : error;
  }
}
