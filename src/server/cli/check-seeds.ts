/** `takeback check` for generated levels. It judges a seed's first draw, though a match would draw again. */
import type { Json } from "../../../shared/json.ts";
import type { Game } from "../engine/definition/game.ts";
import type { FloorRequest } from "../engine/definition/level.ts";
import { drawChecked } from "../levels/game-levels.ts";
import { drawn, type GeneratedSource } from "../levels/generated.ts";
import { type ImportedLevel, Importer } from "../levels/importer.ts";
import { isError, lineOf, type Problem, Problems } from "../levels/problems/problems.ts";
import { originOf } from "../levels/sources.ts";

export interface SeedFlags {
  readonly game?: string;
  readonly level?: string;
  readonly seeds?: number;
  readonly seed?: string;
  readonly floor?: number;
  readonly options?: Json;
}

interface FailingSeed {
  readonly seed: string;
  /** Whether a later draw passes, so that a match could be played. */
  readonly redrawn: boolean;
  readonly command: string;
}

export interface SeedReport {
  readonly count: number;
  /** Those whose first draw has an error. */
  readonly failing: readonly FailingSeed[];
  /** The first of each seed that has any. It is an error only if no draw passes. */
  readonly problems: readonly Problem[];
  /** Draws the first of those seeds. */
  readonly command: string | undefined;
}

/** With no flag that says otherwise, it is checked as a server does at its start. */
export function checkGenerated(
  importer: Importer,
  name: string,
  source: GeneratedSource,
  flags: SeedFlags,
): ImportedLevel {
  const { seed, floor, options } = flags;
  if (seed !== undefined) return firstDraw(importer, name, source, seed, requestOf(flags));
  if (floor === undefined && options === undefined) return importer.level(name, source);
  const { generate } = source;
  return importer.level(name, { ...source, generate: (random) => generate(random, requestOf(flags)) });
}

export function checkSeeds(
  game: Game | undefined,
  name: string,
  source: GeneratedSource,
  flags: SeedFlags,
): SeedReport | undefined {
  const { seeds: count } = flags;
  if (count === undefined) return undefined;
  const request = requestOf(flags);
  const failing: FailingSeed[] = [];
  const problems: Problem[] = [];
  let first: string | undefined;
  for (let number = 1; number <= count; number++) {
    const seed = String(number);
    // An importer keeps the terrain of all that it has read.
    const [problem] = firstDraw(new Importer(game, []), name, source, seed, request).problems;
    if (!problem) continue;
    const command = commandFor(name, seed, flags);
    const redrawn =
      isError(problem) && !drawChecked(game, name, source, seed, request).problems.all.some(isError);
    first ??= command;
    if (isError(problem)) failing.push({ seed, redrawn, command });
    const file = `${originOf(name, source)}, seed ${seed}${redrawn ? ", which passes at a later draw" : ""}`;
    problems.push({ ...problem, file, severity: redrawn ? "warning" : problem.severity });
  }
  return { count, failing, problems, command: failing[0]?.command ?? first };
}

export function seedLinesOf({ count, failing, problems, command }: SeedReport): string[] {
  return [
    ...problems.map(lineOf),
    `  ${count - failing.length} of ${count} seeds pass at the first draw.`,
    ...(command === undefined ? [] : [`  To draw a seed with all its problems: ${command}`]),
  ];
}

function requestOf({ floor = 1, options = null }: SeedFlags): FloorRequest {
  return { floor, options };
}

function firstDraw(
  importer: Importer,
  name: string,
  source: GeneratedSource,
  seed: string,
  request: FloorRequest,
): ImportedLevel {
  const file = originOf(name, source);
  const problems = new Problems({ file });
  const level = problems.attempt(() => drawn(source, seed, request));
  return level
    ? importer.level(name, level)
    : { name, file, parsed: undefined, tiling: undefined, problems: problems.all };
}

function commandFor(name: string, seed: string, { game = "", floor, options }: SeedFlags): string {
  const words = [
    ...["takeback", "check", "--game", game, "--level", name, "--seed", seed],
    ...(floor === undefined ? [] : ["--floor", String(floor)]),
    ...(options === undefined ? [] : ["--options", JSON.stringify(options)]),
    ...["--svg", `seed-${seed}.svg`],
  ];
  return words
    .map((word) => (/^[\w./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`))
    .join(" ");
}
