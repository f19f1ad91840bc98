/**
 * The stock names of sprite sheets, such as "thief.stand2.walk4.east.png". Only the file's own name counts, so that a
 * folder called "act1" makes no sheets of its pictures.
 */
import { CLIP_NAMES, type ClipName } from "../../../../shared/protocol/art.ts";
import type { AssetSettings } from "../../engine/definition/import-rule.ts";
import { LevelError, quoted } from "../problems/level-error.ts";
import type { Problems } from "../problems/problems.ts";
import { keyOf, matchName, mistypedAs, unnumbered } from "../problems/spelling.ts";
import { COMPASS, degreesOf } from "../properties.ts";
import { MOST_FRAMES } from "./clips.ts";

/** What asset packs call the clips. */
const SYNONYMS = new Map<string, ClipName>([
  ["idle", "stand"],
  ["run", "walk"],
  ["attack", "act"],
  ["hurt", "hit"],
]);

interface Row {
  readonly name: ClipName;
  readonly count: number;
}

/** Whether a word of a sheet's name is a row or a facing. */
export function isSheetWord(word: string): boolean {
  return rowOf(word) !== undefined || matchName(word, COMPASS) !== undefined;
}

/** The sheet that the words between a name's dots describe. It has no clips if they name no row. */
export function sheetNamedBy(
  words: readonly string[],
  problems: Problems,
): Pick<AssetSettings, "grid" | "clips"> {
  const rows = words.flatMap((word) => rowOf(word) ?? []);
  for (const word of words) if (!isSheetWord(word)) checkWord(word, rows.length > 0, problems);
  if (rows.length === 0) return {};
  for (const { name, count } of rows) {
    if (count < 1 || count > MOST_FRAMES) {
      const fault = `The name gives the clip ${quoted(name)} ${count} frames.`;
      throw new LevelError("bad-clip", fault, `A clip has from 1 to ${MOST_FRAMES}.`);
    }
  }
  const columns = Math.max(...rows.map(({ count }) => count));
  const facing = facingIn(words);
  const clips = rows.map(({ name, count }, row) => ({
    name,
    frames: Array.from({ length: count }, (_, column) => row * columns + column),
    ...facing,
  }));
  return { grid: { columns, rows: rows.length }, clips };
}

function partsOf(word: string): { stem: string; digits: string } {
  const key = keyOf(word);
  const stem = unnumbered(key);
  return { stem, digits: key.slice(stem.length) };
}

function rowOf(word: string): Row | undefined {
  const { stem, digits } = partsOf(word);
  const name = matchName(stem, CLIP_NAMES);
  return name && digits !== "" ? { name, count: Number(digits) } : undefined;
}

function facingIn(words: readonly string[]): { facing?: number } {
  const [way, other] = words.flatMap((word) => matchName(word, COMPASS) ?? []);
  if (other !== undefined) {
    const fault = `The name has two facings, ${quoted(way)} and ${quoted(other)}.`;
    throw new LevelError("bad-clip", fault, "Give each a file, or describe the sheet in an import rule.");
  }
  return way === undefined ? {} : { facing: degreesOf(way) };
}

/** A lost row would cut a sheet wrongly, so there it is an error. A plain sprite may well be called "alt2". */
function checkWord(word: string, isSheet: boolean, problems: Problems): void {
  const { stem, digits } = partsOf(word);
  const code = "unknown-clip";
  if (digits === "") {
    const way = isSheet ? mistypedAs(word, COMPASS) : undefined;
    if (way) problems.warn(code, `There is no facing ${quoted(word)}.`, `Did you mean ${quoted(way)}?`);
    else if (matchName(stem, CLIP_NAMES))
      problems.warn(
        code,
        `${quoted(word)} is no clip without its number of frames.`,
        `Add it, as in "${stem}4".`,
      );
    return;
  }
  const meant = SYNONYMS.get(stem) ?? mistypedAs(stem, CLIP_NAMES);
  if (meant) {
    const [fault, remedy] = [`There is no clip ${quoted(word)}.`, `Did you mean ${quoted(meant + digits)}?`];
    if (isSheet) throw new LevelError(code, fault, remedy);
    problems.warn(code, fault, remedy);
  } else if (isSheet) {
    problems.warn(
      code,
      `${quoted(word)} is no clip, and counts as no row.`,
      `Known: ${CLIP_NAMES.join(", ")}.`,
    );
  }
}
