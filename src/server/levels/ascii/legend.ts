/** The legend of an ASCII level: `A = guard route=hall`, `route hall = 1 2(wait=3)` and `zone vault = 3 4`. */
import type { Properties } from "../../engine/definition/import-rule.ts";
import type { Placement, Waypoint } from "../../engine/definition/level.ts";
import type { Line } from "../io/text.ts";
import { LevelError, quoted } from "../problems/level-error.ts";
import type { Problems } from "../problems/problems.ts";
import { keyOf, matchName, unknownName } from "../problems/spelling.ts";
import { STOP, settingsOf, traitsOf } from "../properties.ts";
import type { ReadOptions } from "../read-options.ts";
import { type FloorSettings, floorSettingsOf } from "../surfaces.ts";

/** A terrain's own symbols, which need no legend. */
export const CELLS = { wall: "#", floor: ".", void: " " } as const;

/** What a symbol stands for, if no entity. Floor may cost more to enter, lie higher, or have a surface. */
export interface GroundSymbol extends FloorSettings {
  readonly cell: string;
}

type Template = Omit<Placement, "at">;

/** A route or a zone, by the symbols that mark it out on the map. */
export interface Outline {
  readonly name: string;
  readonly spots: readonly (Omit<Waypoint, "at"> & { readonly symbol: string })[];
  readonly backAndForth: boolean;
  readonly line: number;
}

export interface Legend {
  readonly grounds: Map<string, GroundSymbol>;
  /** A symbol whose line is faulty is here too, but stands for nothing. */
  readonly entities: Map<string, Template | undefined>;
  /** The surface under an entity's symbol, where its line names one. */
  readonly beneath: Map<string, string>;
  readonly routes: Outline[];
  readonly zones: Outline[];
}

const BACK_AND_FORTH = keyOf("back-and-forth");
const SPACE = "space";
const FORMS = 'Write "X = wall", "X = KIND ...", "route NAME = 1 2 ..." or "zone NAME = 1 2".';

/** Without kinds, any word is taken for one. */
export function readLegend(lines: readonly Line[], options: ReadOptions, problems: Problems): Legend {
  const { kinds, surfaces } = options;
  const grounds = new Map<string, GroundSymbol>(Object.values(CELLS).map((cell) => [cell, { cell }]));
  const legend: Legend = { grounds, entities: new Map(), beneath: new Map(), routes: [], zones: [] };
  for (const { symbol, name } of kinds?.values() ?? []) {
    if (symbol !== undefined) legend.entities.set(symbol, { kind: name });
  }
  for (const [surface, { symbol }] of surfaces ?? []) {
    if (symbol !== undefined) grounds.set(symbol, { cell: CELLS.floor, surface });
  }
  const defined = new Set<string>();
  for (const { text, number: line } of lines) {
    const here = problems.at({ line });
    const { subject, words } = definitionOn(text);
    const [, sort = "", name = ""] = /^(route|zone) (.+)/i.exec(subject) ?? [];
    const key = sort ? keyOf(subject) : subject;
    const symbol = keyOf(subject) === SPACE ? " " : subject;
    const ground = groundSymbolOf(words, options, here);
    if (defined.has(key)) {
      here.error("duplicate-name", `${quoted(subject)} is defined twice.`, "Rename or remove one of them.");
    } else if (sort) {
      const outline = here.attempt(() => outlineOf(name, words, line, here));
      if (outline) legend[keyOf(sort) === "route" ? "routes" : "zones"].push(outline);
    } else if (ground && /^.$/u.test(symbol)) {
      grounds.set(symbol, ground);
    } else if (!/^[^#.]$/u.test(subject)) {
      here.error("bad-legend", `${quoted(subject)} cannot be defined.`, FORMS);
    } else {
      const { surface, rest } = splitSurface(words, options, here);
      grounds.delete(subject);
      if (surface !== undefined) legend.beneath.set(subject, surface);
      legend.entities.set(
        subject,
        here.attempt(() => templateOf(rest, options, here)),
      );
    }
    defined.add(key);
  }
  return legend;
}

/** A game may have a kind called "wall" or "void", or as one of its surfaces is, and then that is meant. */
function groundSymbolOf(
  [word = "", ...settings]: readonly string[],
  options: ReadOptions,
  problems: Problems,
): GroundSymbol | undefined {
  const name = matchName(word, ["wall", "floor", "void"] as const);
  const surface = matchName(word, options.surfaces?.keys() ?? []);
  if ((name ?? surface) === undefined) return undefined;
  if (name !== "floor" && matchName(word, options.kinds?.keys() ?? [])) return undefined;
  const floor = floorSettingsOf({ own: propertiesIn(settings) }, options, problems);
  return { cell: CELLS[name ?? "floor"], surface, ...floor };
}

/** Takes `surface=NAME` out of an entity's line, unless its kind has a field of that name. */
function splitSurface(
  words: readonly string[],
  options: ReadOptions,
  problems: Problems,
): { surface?: string | undefined; rest: readonly string[] } {
  const { kinds, surfaces } = options;
  const kind = kinds?.get(matchName(words[0] ?? "", kinds.keys()) ?? "");
  if (!surfaces?.size || matchName("surface", kind?.fields.keys() ?? [])) return { rest: words };
  const isSurface = (word: string): boolean => /^surface=/i.test(word);
  const { surface } = floorSettingsOf({ own: propertiesIn(words.filter(isSurface)) }, options, problems);
  return { surface, rest: words.filter((word) => !isSurface(word)) };
}

function definitionOn(text: string): { subject: string; words: string[] } {
  // The first may be the symbol that is defined.
  const split = text.indexOf("=", text.trimStart().startsWith("= = ") ? text.indexOf("=") + 1 : 0);
  const spaced = (part: string): string => part.trim().replace(/\s+/g, " ");
  const right = spaced(text.slice(split + 1))
    .replace(/ ?([=,(]) ?/g, "$1")
    .replaceAll(" )", ")");
  return { subject: spaced(text.slice(0, split)), words: right.split(" ") };
}

/** A bare name means true. */
function propertiesIn(words: readonly string[]): Properties {
  return Object.fromEntries(
    words.map((word) => {
      const [name = "", value = "true"] = word.split("=");
      return [name, value];
    }),
  );
}

function outlineOf(name: string, words: readonly string[], line: number, problems: Problems): Outline {
  const marks = words.filter((word) => word !== "" && keyOf(word) !== BACK_AND_FORTH);
  if (marks.length === 0) throw new LevelError("bad-legend", `${quoted(name)} has no spots.`, FORMS);
  const spots = marks.map((word) => {
    const [, symbol, settings] = /^(.)(?:\((.*)\))?$/u.exec(word) ?? [];
    if (symbol === undefined) {
      throw new LevelError(
        "bad-legend",
        `${quoted(word)} is not a spot.`,
        "Write one such as 1 or 1(wait=3).",
      );
    }
    return {
      symbol,
      ...settingsOf(STOP, { own: propertiesIn(settings ? settings.split(",") : []) }, problems),
    };
  });
  return { name, spots, backAndForth: marks.length < words.length, line };
}

function templateOf(
  [word = "", ...settings]: readonly string[],
  { kinds, surfaces }: ReadOptions,
  problems: Problems,
): Template {
  const name = kinds ? matchName(word, kinds.keys()) : word;
  if (name === undefined)
    throw unknownName("kind", word, [
      ...(kinds?.keys() ?? []),
      ...(surfaces?.keys() ?? []),
      ...Object.keys(CELLS),
    ]);
  return { kind: name, ...traitsOf(kinds?.get(name), { own: propertiesIn(settings) }, problems) };
}
