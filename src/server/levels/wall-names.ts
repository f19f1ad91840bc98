/** The words by which people mark walls in Tiled. docs/tiled.md lists them. */
import type { Properties } from "../engine/definition/import-rule.ts";
import { keyOf } from "./problems/spelling.ts";
import { truthOf } from "./properties.ts";

/** That something is a wall or is none, and what says so: `property "collides"`. */
export interface WallMark {
  readonly isWall: boolean;
  readonly by: string;
}

const BLOCKING = "(colli[sd]|wall|obstacle|block|impassable)";
const NOT = "\\b(no|non|not|un|without) ?";
const BLOCKS = new RegExp(`${BLOCKING}|^solids?( \\d+)?$|${NOT}(walkable|passable)`);
const DOES_NOT_BLOCK = new RegExp(
  [
    `${NOT}(${BLOCKING}|solid)`,
    `\\b(no|non|not) [a-z]+ ${BLOCKING}`,
    "non(block|colli)",
    `${BLOCKING}[a-z]* (no|none|off|false)$`,
  ].join("|"),
);

const WALL_WORD =
  /^(is|ge)?(colli(des?|ders?|dable|sions?)|solids?|walls?|block(ed|ing|er)|obstacles?|impassable)$/;
const FLOOR_WORD = /^(is)?(walkable|passable)$/;

/** A layer's name or class, as it was written. It may have other words too: "House walls", "plantsNonBlocking". */
export function markInPhrase(phrase: string, by: string): WallMark | undefined {
  const words = phrase
    .replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2")
    .toLowerCase()
    .match(/\p{L}+|\d+/gu)
    ?.join(" ");
  if (words === undefined) return undefined;
  if (DOES_NOT_BLOCK.test(words)) return { isWall: false, by };
  return BLOCKS.test(words) || BLOCKS.test(phrase.toLowerCase()) ? { isWall: true, by } : undefined;
}

/** The class or name of a tile or an object. It must be the word alone, as a "wall torch" is no wall. */
export function markInWord(word: string, what: "class" | "name"): WallMark | undefined {
  const bare = keyOf(word).replace(/(?<!\d)\d+$/, "");
  return WALL_WORD.test(bare) ? { isWall: true, by: `${what} "${bare}"` } : undefined;
}

/** Where properties disagree, it is a wall. */
export function markInProperties(properties: Properties): WallMark | undefined {
  const marks = Object.entries(properties).flatMap(([name, value]) => {
    const truth = isWallProperty(name) ? truthOf(value) : undefined;
    return truth === undefined
      ? []
      : [{ isWall: truth === WALL_WORD.test(keyOf(name)), by: `property "${name}"` }];
  });
  return marks.find(({ isWall }) => isWall) ?? marks[0];
}

export function isWallProperty(name: string): boolean {
  return WALL_WORD.test(keyOf(name)) || FLOOR_WORD.test(keyOf(name));
}
