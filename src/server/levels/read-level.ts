import { fileURLToPath } from "node:url";
import type { Level, LevelSource } from "../engine/definition/level.ts";
import { type AsciiLevel, parseAscii } from "./ascii/read-ascii.ts";
import { drawn, TRIAL_SEED } from "./generated.ts";
import { bytesOf } from "./io/files.ts";
import { countOf, decode } from "./io/text.ts";
import { isMovingAi, readMovingAi } from "./moving-ai/read-map.ts";
import { type ParsedLevel, parsedFrom } from "./parsed-level.ts";
import { isError, Problems, throwErrors } from "./problems/problems.ts";
import type { ReadOptions } from "./read-options.ts";
import { levelSources, type OneLevel, originOf } from "./sources.ts";
import { withLegend } from "./surfaces.ts";
import { isTiled } from "./tiled/file/read-document.ts";
import { readTiled } from "./tiled/read-tiled.ts";

const GAME_RULE = "game-rule";
const MAY_BE_FOREIGN: ReadonlySet<string> = new Set(["bad-value", "unknown-surface", "unknown-link-kind"]);

/**
 * A level, or the first of a folder. It throws if the file has faults, with all of them in its message. Whether the
 * level makes a good match is not asked, so that tests and benchmarks can use fragments.
 */
export function readLevel(name: string, source: LevelSource, options: ReadOptions): Level {
  const [one] = levelSources({ levels: new Map([[name, source]]) }).values();
  const problems = new Problems({ file: one && originOf(name, one) });
  const parsed = one && parseLevel(name, one, options, problems);
  throwErrors(problems.all.filter(({ code }) => code !== GAME_RULE));
  if (!parsed) throw new Error("A level was not read, and no reason was given.");
  return parsed.level;
}

/**
 * A level of any format, as the game's rules leave it. Nothing if its problems allow none. Another game's map is read
 * once more, without this game's kinds, so that it can be furnished.
 */
export function parseLevel(
  name: string,
  source: OneLevel,
  options: ReadOptions,
  problems: Problems,
): ParsedLevel | undefined {
  const found = new Problems();
  const parsed = parseWithRules(name, source, options, found);
  const { all } = found;
  const placements = parsed?.level.placements ?? [];
  const isMisread = all.some((problem) => problem.code === "unknown-class" && isError(problem));
  const hasMatches = placements.length > 0 || isMisread;
  const reading = { placements, hasErrors: all.some(isError) };
  const foreign = hasMatches && options.hooks?.furnish ? parsed?.foreignFault?.(reading) : undefined;
  if (!foreign) {
    for (const problem of all) problems.add(problem.severity, problem);
    return parsed;
  }
  problems.add("warning", foreign);
  const again = new Problems();
  const bare = parseWithRules(name, source, { ...options, kinds: new Map() }, again);
  // Its "cost", "height" or "surface" may mean something else too.
  for (const problem of again.all)
    problems.add(MAY_BE_FOREIGN.has(problem.code) ? "warning" : problem.severity, problem);
  return bare;
}

function parseWithRules(
  name: string,
  source: OneLevel,
  options: ReadOptions,
  problems: Problems,
): ParsedLevel | undefined {
  const parsed = problems.attemptAll(() => parseFormat(name, source, options, problems));
  if (!parsed) return undefined;
  const complain = (fault: string, remedy: string, at?: number): void =>
    problems.at({ cell: at === undefined ? at : parsed.cells.cellOf(at) }).error(GAME_RULE, fault, remedy);
  const rules = options.importRules ?? [];
  const ruled = rules.reduce((level, rule) => rule.level?.(level, complain) ?? level, parsed.level);
  return { ...parsed, level: withLegend(ruled, options) };
}

export function levelOf(
  name: string,
  { grid, placements, routes, zones = {} }: AsciiLevel,
  options: ReadOptions,
): Level {
  const { directions = 4 } = options;
  const hexes = { shape: "hex", orientation: "pointy", stagger: "odd" } as const;
  const terrain =
    directions === 6 ? { ...hexes, ...grid } : { shape: "square" as const, directions, ...grid };
  return withLegend({ name, terrain, placements, routes, zones }, options);
}

/** The format is told from the content. */
function parseFormat(
  name: string,
  source: OneLevel,
  options: ReadOptions,
  problems: Problems,
): ParsedLevel | undefined {
  if ("generate" in source) return parseFormat(name, drawn(source, TRIAL_SEED), options, problems);
  if ("data" in source) return parsedFrom({ name, ...source.data });
  const file = "file" in source ? fileURLToPath(source.file) : name;
  const text = "file" in source ? decode(bytesOf(file)) : source.text;
  if (isTiled(text) || /\.(tmx|tmj|json)$/i.test(file)) return readTiled(name, text, file, options, problems);
  const drawing = isMovingAi(text) ? movingAiLevel(text) : parseAscii(text, options, problems);
  return { ...parsedFrom(levelOf(name, drawing, options), drawing.places), wallReport: drawing.wallReport };
}

function movingAiLevel(text: string): AsciiLevel {
  const grid = readMovingAi(text);
  const legend = "In this format . G and S are floor, and @ O T and W are walls.";
  const walls = countOf("#", grid.cells);
  const sources = walls > 0 ? [{ rule: "the symbols @ O T W", walls }] : [];
  const wallReport = { sources, notes: [], ifNone: legend, ifNearlyAll: legend };
  return { grid, placements: [], routes: {}, spots: new Map(), wallReport };
}
