/** The words by which people mark walls in Tiled. docs/tiled.md lists them. */
import type { Properties } from "../engine/definition/import-rule.ts";
import { keyOf, unnumbered } from "./problems/spelling.ts";
import { truthOf } from "./properties.ts";

/** That something is a wall or is none, and what says so: `property "collides"`. */
export interface WallMark {
  readonly isWall: boolean;
  readonly by: string;
}

const BLOCKING = "(colli[sd]|wall|obstacle|block|impassable)";
const NOT = "\\b(no|non|not|un|without) ?";

/** The first of these that a layer's words match decides. Undefined leaves it to the layer's tiles. */
const PHRASES: readonly (readonly [RegExp, boolean | undefined])[] = [
  [new RegExp(`${NOT}((an?|player) )?(${BLOCKING}|solid)`), false],
  [/non(block|colli)|nocolli/, false],
  [new RegExp(`${BLOCKING}[a-z]* (no|none|off|false)$`), false],
  [/^walls? ?shadows?$|\bfloors? and walls?\b|\bwalls? and floors?\b|swallow/, undefined],
  [new RegExp(`${BLOCKING}|^solids?( \\d+)?$|${NOT}(walkable|passable)`), true],
];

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
  const [, isWall] = PHRASES.find(([pattern]) => pattern.test(words ?? "")) ?? [];
  return isWall === undefined ? undefined : { isWall, by };
}

/** A group called "Walls" also holds their shadows and decoration, so only "no collision" and "Collisions" count. */
export function markInGroups(groups: readonly string[]): WallMark | undefined {
  const marks = groups.map((group) => {
    const mark = markInPhrase(group, `group "${group}"`);
    return mark?.isWall === false || /^colli[a-z]+$/.test(group) ? mark : undefined;
  });
  return marks.findLast(Boolean);
}

/** The class or name of a tile or an object. It must be the word alone, as a "wall torch" is no wall. */
export function markInWord(word: string, what: "class" | "name"): WallMark | undefined {
  const bare = unnumbered(keyOf(word));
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
