/** The legend of an ASCII level: `A = guard route=hall`, `route hall = 1 2(wait=3)` and `zone vault = 3 4`. */
import type { Json } from "../../../shared/protocol/json.ts";
import { normalFacing } from "../../../shared/space/index.ts";
import type { Game } from "../engine/game.ts";
import type { Kind } from "../engine/kind.ts";
import type { Placement, Waypoint } from "../engine/level.ts";
import { LevelError } from "./level-error.ts";
import type { Line } from "./text.ts";

type Template = Omit<Placement, "at">;

/** A route or a zone, by the symbols that mark it out on the map. */
export interface Outline {
  readonly name: string;
  readonly spots: readonly (Omit<Waypoint, "at"> & { readonly symbol: string })[];
  readonly backAndForth: boolean;
  readonly line: number;
}

/** Floor that costs more to enter, or lies higher. */
interface Floor {
  readonly cost: number;
  readonly height: number;
}

interface Legend {
  readonly floors: ReadonlyMap<string, Floor>;
  readonly entities: ReadonlyMap<string, Template>;
  readonly routes: readonly Outline[];
  readonly zones: readonly Outline[];
}

const COMPASS = ["east", "southeast", "south", "southwest", "west", "northwest", "north", "northeast"];
const BACK_AND_FORTH = "back-and-forth";

export function readLegend(lines: readonly Line[], kinds: Game["kinds"]): Legend {
  const definitions = lines.map(({ text, number }) => {
    const split = text.indexOf("=");
    const right = text
      .slice(split + 1)
      .replace(/\s*([=,(])\s*/g, "$1")
      .replace(/\s+\)/g, ")");
    return {
      subject: text.slice(0, split).trim().split(/\s+/).join(" "),
      words: right.trim().split(/\s+/),
      line: number,
    };
  });
  const subjects = new Set<string>();
  for (const { subject, line } of definitions) {
    if (subjects.has(subject))
      throw new LevelError("bad-legend", `${JSON.stringify(subject)} is defined twice.`, line);
    subjects.add(subject);
  }
  const outlines = (prefix: string): Outline[] =>
    definitions
      .filter(({ subject }) => subject.startsWith(prefix))
      .map(({ subject, words, line }) => outlineOf(subject.slice(prefix.length), words, line));
  const [routes, zones] = [outlines("route "), outlines("zone ")];

  const floors = new Map<string, Floor>();
  const entities = new Map<string, Template>();
  for (const { symbol, name } of kinds.values()) {
    if (symbol !== undefined) entities.set(symbol, { kind: name });
  }
  for (const { subject, words, line } of definitions) {
    if (/^(route|zone) /.test(subject)) continue;
    if (!/^[^#.]$/u.test(subject)) {
      throw new LevelError(
        "bad-legend",
        'Expected "X = KIND ...", "route NAME = 1 2 ..." or "zone NAME = 1 2".',
        line,
      );
    }
    if (words[0] === "floor") floors.set(subject, floorOf(words.slice(1), line));
    else entities.set(subject, templateOf(words, kinds, routes, line));
  }
  return { floors, entities, routes, zones };
}

function floorOf(settings: readonly string[], line: number): Floor {
  const pairs = settings.map((setting) => {
    const [, key, value] = /^(cost|height)=(\d{1,6}(?:\.\d+)?)$/.exec(setting) ?? [];
    if (key === undefined) throw unknown("setting", setting, ["cost=NUMBER", "height=NUMBER"], line);
    return [key, Number(value)];
  });
  return { cost: 1, height: 0, ...Object.fromEntries(pairs) };
}

function outlineOf(name: string, words: readonly string[], line: number): Outline {
  const spots = words.filter((word) => word !== BACK_AND_FORTH).map((word) => spotOf(word, line));
  if (spots.length === 0) throw new LevelError("bad-legend", `${JSON.stringify(name)} has no spots.`, line);
  return { name, spots, backAndForth: words.includes(BACK_AND_FORTH), line };
}

function spotOf(word: string, line: number): Outline["spots"][number] {
  const [, symbol, settings] = /^(.)(?:\((.*)\))?$/u.exec(word) ?? [];
  if (symbol === undefined) {
    throw new LevelError(
      "bad-legend",
      `Expected a spot such as 1 or 1(wait=3), not ${JSON.stringify(word)}.`,
      line,
    );
  }
  const pairs = (settings ? settings.split(",") : []).map((setting) => {
    const [key = "", value = ""] = setting.split("=");
    if (key === "facing") return [key, facingOf(value, line)];
    if (key === "wait" && /^\d{1,6}$/.test(value)) return [key, Number(value)];
    if (setting === "meet") return [key, true];
    throw unknown("setting", setting, ["wait=STEPS", "facing=WAY", "meet"], line);
  });
  return { symbol, ...Object.fromEntries(pairs) };
}

function templateOf(
  words: readonly string[],
  kinds: Game["kinds"],
  routes: readonly Outline[],
  line: number,
): Template {
  const [name = "", ...settings] = words;
  const kind = kinds.get(name);
  if (!kind) throw unknown("kind", name, kinds.keys(), line);
  let template: Template = { kind: name };
  for (const setting of settings) {
    const [key = "", value = "true"] = setting.split("=");
    if (key === "route" && !routes.some((route) => route.name === value)) {
      throw unknown(
        "route",
        value,
        routes.map((route) => route.name),
        line,
      );
    }
    if (key === "route" || key === "side") template = { ...template, [key]: value };
    else if (key === "facing") template = { ...template, facing: facingOf(value, line) };
    else
      template = { ...template, fields: { ...template.fields, [key]: fieldValue(kind, key, value, line) } };
  }
  return template;
}

function facingOf(word: string, line: number): number {
  if (/^-?\d{1,3}$/.test(word)) return normalFacing(Number(word));
  const index = COMPASS.indexOf(word.toLowerCase());
  if (index < 0) throw unknown("facing", word, [...COMPASS, "or degrees"], line);
  return index * 45;
}

/** A field's first value tells its type. */
function fieldValue({ fields }: Kind, key: string, word: string, line: number): Json {
  const initial = fields.get(key)?.initial;
  if (initial === undefined || fields.get(key)?.refers)
    throw unknown("setting", key, ["route", "facing", "side", ...fields.keys()], line);
  if (typeof initial === "boolean" && (word === "true" || word === "false")) return word === "true";
  if (typeof initial === "number" && word !== "" && Number.isFinite(Number(word))) return Number(word);
  if (typeof initial === "string" || initial === null) return word;
  throw new LevelError("bad-value", `${key} takes a ${typeof initial}, not ${JSON.stringify(word)}.`, line);
}

function unknown(what: string, word: string, known: Iterable<string>, line: number): LevelError {
  const message = `There is no ${what} ${JSON.stringify(word)}. Known: ${[...known].join(", ") || "none"}.`;
  return new LevelError(`unknown-${what}`, message, line);
}
