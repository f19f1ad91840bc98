/** The legend of an ASCII level: `A = guard route=hall facing=east` and `route hall = 1 2 3`. */
import type { Json } from "../../../shared/protocol/json.ts";
import { normalFacing } from "../../../shared/space/index.ts";
import type { Game } from "../engine/game.ts";
import type { Kind } from "../engine/kind.ts";
import type { Placement } from "../engine/level.ts";
import { LevelError } from "./level-error.ts";
import type { Line } from "./text.ts";

type Template = Omit<Placement, "at">;

interface Route {
  readonly name: string;
  readonly symbols: readonly string[];
  readonly line: number;
}

interface Legend {
  readonly entities: ReadonlyMap<string, Template>;
  readonly routes: readonly Route[];
}

const COMPASS = ["east", "southeast", "south", "southwest", "west", "northwest", "north", "northeast"];

export function readLegend(lines: readonly Line[], kinds: Game["kinds"]): Legend {
  const definitions = lines.map(({ text, number }) => {
    const [left = "", ...right] = text.split("=");
    const words = right
      .map((part) => part.trim())
      .join("=")
      .split(/\s+/);
    return { subject: left.trim().split(/\s+/).join(" "), words, line: number };
  });
  const routes: Route[] = [];
  for (const [index, { subject, words, line }] of definitions.entries()) {
    if (definitions.findIndex((other) => other.subject === subject) < index) {
      throw new LevelError("bad-legend", `${JSON.stringify(subject)} is defined twice.`, line);
    }
    if (subject.startsWith("route "))
      routes.push({ name: subject.slice("route ".length), symbols: words, line });
  }

  const entities = new Map<string, Template>();
  for (const { symbol, name } of kinds.values()) {
    if (symbol !== undefined) entities.set(symbol, { kind: name });
  }
  for (const { subject, words, line } of definitions) {
    if (subject.startsWith("route ")) continue;
    if (!/^[^#.]$/u.test(subject)) {
      throw new LevelError(
        "bad-legend",
        'Expected "X = KIND name=value ..." or "route NAME = 1 2 ...".',
        line,
      );
    }
    entities.set(subject, templateOf(words, kinds, routes, line));
  }
  return { entities, routes };
}

function templateOf(
  words: readonly string[],
  kinds: Game["kinds"],
  routes: readonly Route[],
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
  if (initial === undefined)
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
