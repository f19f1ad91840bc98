/** What the properties of a placement or a waypoint mean, be they typed in Tiled or words in a legend. */
import type { Json } from "../../../shared/json.ts";
import { normalFacing } from "../../../shared/space/index.ts";
import type { Properties } from "../engine/definition/import-rule.ts";
import type { Kind } from "../engine/definition/kind.ts";
import type { Placement, Waypoint } from "../engine/definition/level.ts";
import { LevelError, quoted } from "./problems/level-error.ts";
import type { Problems } from "./problems/problems.ts";
import { keyOf, matchName, nearest, unknownName } from "./problems/spelling.ts";

/** For each property that a thing may have, the function that parses its value or throws. */
type Readers<T> = { readonly [Name in keyof T]-?: (value: Json, name: string) => T[Name] };

export const COMPASS = ["east", "southeast", "south", "southwest", "west", "northwest", "north", "northeast"];
const BOOLEAN_WORDS = new Map([
  ...["true", "yes", "1"].map((word) => [word, true] as const),
  ...["false", "no", "0"].map((word) => [word, false] as const),
]);
const LARGEST = 1_000_000;

export const STOP: Readers<Omit<Waypoint, "at">> = { wait: amountOf, facing: facingOf, meet: booleanOf };

export const FLOOR: Readers<{ cost?: number; height?: number }> = { cost: amountOf, height: numberOf };

/**
 * A property in `own` must be known; one in `inherited` may be meant for something else. Where an unknown one is worth
 * only a warning, that is given for what looks like a typo.
 */
export function settingsOf<T>(
  readers: Readers<T>,
  { own, inherited = {} }: { readonly own: Properties; readonly inherited?: Properties },
  problems: Problems,
  severity: "error" | "warning" | "none" = "error",
): Partial<T> {
  const names = Object.keys(readers).filter((name): name is keyof T & string => name in readers);
  const settings: Partial<T> = {};
  for (const properties of [inherited, own]) {
    for (const [word, value] of Object.entries(properties)) {
      const name = matchName(word, names);
      if (name === undefined) {
        const matters = severity === "error" || (severity === "warning" && nearest(word, names)?.isSlip);
        if (properties === own && matters)
          problems.add(severity, unknownName("property", word, names).details);
        continue;
      }
      const setting = problems.attempt(() => readers[name](value, name));
      if (setting !== undefined) settings[name] = setting;
    }
  }
  return settings;
}

/** Without a kind, only what every kind has is read. The route's name is as it was written. */
export function traitsOf(
  kind: Kind | undefined,
  properties: { readonly own: Properties; readonly inherited?: Properties },
  problems: Problems,
): Omit<Placement, "kind" | "at"> {
  const settable = [...(kind?.fields ?? [])].filter(([, { refers }]) => !refers);
  const readers: Readers<Record<string, Json>> = {
    route: wordOf,
    facing: facingOf,
    side: (value, name) => sideOf(wordOf(value, name), kind),
    ...Object.fromEntries(settable.map(([name, { initial }]) => [name, readerLike(initial)])),
  };
  const { route, facing, side, ...rest } = settingsOf(readers, properties, problems, kind ? "error" : "none");
  const fields = Object.entries(rest).flatMap(([name, value]) =>
    value === undefined ? [] : [[name, value] as const],
  );
  return {
    ...(typeof route === "string" && route !== "" && { route }),
    ...(typeof facing === "number" && { facing }),
    ...(typeof side === "string" && side !== "" && { side }),
    ...(fields.length > 0 && { fields: Object.fromEntries(fields) }),
  };
}

/** The properties that a thing of this kind may have. */
export function traitNames({ fields }: Kind): string[] {
  return ["route", "facing", "side", ...fields.keys()];
}

/** Undefined for a value that says neither yes nor no. */
export function truthOf(value: Json | undefined): boolean | undefined {
  return typeof value === "object" ? undefined : BOOLEAN_WORDS.get(keyOf(String(value)));
}

export function booleanOf(value: Json, name: string): boolean {
  return truthOf(value) ?? refuse(name, "a boolean", value, "Write true or false.");
}

export function wordOf(value: Json, name: string): string {
  if (typeof value === "object") return refuse(name, "a string", value, "Write a word.");
  return String(value).normalize().trim();
}

function numberOf(value: Json, name: string): number {
  const number =
    typeof value === "number" || (typeof value === "string" && value.trim() !== "")
      ? Number(value)
      : Number.NaN;
  return Number.isFinite(number) ? number : refuse(name, "a number", value, "Write one such as 2 or 1.5.");
}

function amountOf(value: Json, name: string): number {
  const amount = numberOf(value, name);
  return amount >= 0 && amount <= LARGEST
    ? amount
    : refuse(name, "an amount", value, `Write one from 0 to ${LARGEST}.`);
}

function facingOf(value: Json, name: string): number {
  const word = wordOf(value, name);
  if (word !== "" && Number.isFinite(Number(word))) return normalFacing(Number(word));
  const way = matchName(word, COMPASS);
  if (way === undefined) throw unknownName("facing", word, [...COMPASS, "or degrees"]);
  return degreesOf(way);
}

/** Of a point of `COMPASS`. */
export function degreesOf(way: string): number {
  return COMPASS.indexOf(way) * 45;
}

/** "Blue" and "blue" must not become two sides. */
function sideOf(word: string, kind: Kind | undefined): string {
  return matchName(word, kind?.side ? [kind.side] : []) ?? word.toLowerCase();
}

/** A field's first value tells its type. */
function readerLike(initial: Json): (value: Json, name: string) => Json {
  if (initial === null) return (value) => value;
  if (typeof initial === "boolean") return booleanOf;
  if (typeof initial === "number") return numberOf;
  if (typeof initial === "string") return wordOf;
  const [type, example] = Array.isArray(initial) ? ["a list", '["a", "b"]'] : ["an object", '{"a": 1}'];
  return (value, name) => {
    const parsed = typeof value === "string" ? jsonIn(value) : value;
    const fits =
      parsed !== null && typeof parsed === "object" && Array.isArray(parsed) === Array.isArray(initial);
    return fits ? parsed : refuse(name, type, value, `Write it as JSON, such as ${example}.`);
  };
}

function jsonIn(text: string): Json {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

function refuse(name: string, type: string, value: Json, remedy: string): never {
  throw new LevelError("bad-value", `${name} takes ${type}, not ${quoted(value)}.`, remedy);
}
