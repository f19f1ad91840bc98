import { distance } from "fastest-levenshtein";
import { normalizeName } from "../../engine/definition/import-rule.ts";
import { LevelError, quoted } from "./level-error.ts";

/** How many known names a remedy lists, and how many a guess is sought among. */
const MOST_LISTED = 24;
const MOST_COMPARED = 200;
const LONGEST_COMPARED = 64;

/** Equal for two spellings of one name: "Back and forth", "back-and-forth" and "backAndForth". */
export function keyOf(name: string): string {
  return normalizeName(name).replace(/[ _-]/g, "");
}

/** Without the number at its end, by which editors tell copies apart. */
export function unnumbered(name: string): string {
  return name.replace(/(?<!\d)\d+$/, "");
}

/** The known name that a word spells. */
export function matchName<Name extends string>(word: string, known: Iterable<Name>): Name | undefined {
  const key = keyOf(word);
  const matches = [...known].filter((name) => keyOf(name) === key);
  return matches.find((name) => name === word) ?? matches[0];
}

/** The known name that a word is most like, and whether it is near enough to be a typo. */
export function nearest(
  word: string,
  known: readonly string[],
): { name: string; isSlip: boolean } | undefined {
  const short = (name: string): string => keyOf(name.slice(0, LONGEST_COMPARED));
  const key = short(word);
  const ranked = known.slice(0, MOST_COMPARED).map((name) => ({ name, edits: distance(key, short(name)) }));
  const [best] = ranked.sort((a, b) => a.edits - b.edits);
  if (!best) return undefined;
  // Two edits make any short word of another, unless they only swap its letters.
  const allowed = key.length < 5 && lettersOf(key) !== lettersOf(short(best.name)) ? 1 : 2;
  return { name: best.name, isSlip: best.edits <= allowed };
}

/** The known name that is one letter away, or has the same letters. It is for where other names are allowed too. */
export function mistypedAs(word: string, known: readonly string[]): string | undefined {
  const guess = matchName(word, known) ? undefined : nearest(word, known);
  if (!guess?.isSlip) return undefined;
  const [typed, meant] = [keyOf(word), keyOf(guess.name)];
  return distance(typed, meant) === 1 || lettersOf(typed) === lettersOf(meant) ? guess.name : undefined;
}

function lettersOf(name: string): string {
  return [...name].sort().join("");
}

export function unknownName(what: string, word: string, known: Iterable<string>): LevelError {
  const names: string[] = [];
  for (const name of known) if (names.push(name) >= MOST_COMPARED) break;
  const guess = nearest(word, names);
  const hint =
    guess && (guess.isSlip ? `Did you mean ${quoted(guess.name)}?` : `The nearest is ${quoted(guess.name)}.`);
  const listed = names.slice(0, MOST_LISTED).join(", ") + (names.length > MOST_LISTED ? ", …" : "");
  const remedy =
    names.length === 0 ? "Add it, or remove the name." : `${hint ?? ""} Known: ${listed}.`.trim();
  return new LevelError(`unknown-${what}`, `There is no ${what.replace("-", " ")} ${quoted(word)}.`, remedy);
}
