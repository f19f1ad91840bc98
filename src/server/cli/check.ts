import { writeFileSync } from "node:fs";
import { Command, InvalidArgumentError } from "commander";
import type { Json } from "../../../shared/json.ts";
import type { Media } from "../levels/art/media.ts";
import { diagramOf } from "../levels/checks/diagram.ts";
import { type ImportedLevel, Importer } from "../levels/importer.ts";
import { isFolder } from "../levels/io/files.ts";
import type { WallSource } from "../levels/parsed-level.ts";
import { describe, quoted } from "../levels/problems/level-error.ts";
import { isError, lineOf, type Problem, Problems } from "../levels/problems/problems.ts";
import { levelsAmong, namedLevels, type OneLevel, sourceAt } from "../levels/sources.ts";
import { codeOf } from "../store/errors.ts";
import { checkGenerated, checkSeeds, type SeedFlags, type SeedReport, seedLinesOf } from "./check-seeds.ts";
import { gameNamed } from "./game-named.ts";
import { UsageError } from "./usage-error.ts";

interface Flags extends SeedFlags {
  readonly walls?: string;
  readonly svg?: string;
  readonly json?: boolean;
}

interface Checked extends ImportedLevel {
  readonly seeds?: SeedReport | undefined;
}

const GENERATOR_FLAGS = ["seeds", "seed", "floor", "options"] as const;

export const checkCommand = new Command("check")
  .description("read levels and list their problems; exit with 1 if any is an error")
  .argument(
    "[levels...]",
    "Tiled, ASCII or Moving AI levels, or folders of them; by default the game's levels and assets",
  )
  .option("--game <game>", "check them for this game: the name of a bundled one, or a game's file")
  .option("--level <name>", "only this one of the game's levels")
  .option("--seeds <n>", "check each generated level with the seeds from 1 to n", wholeNumber)
  .option("--seed <seed>", "check and draw what each generated level first makes of this seed")
  .option("--floor <n>", "the floor that generators are asked for; 1 by default", wholeNumber)
  .option("--options <json>", "the options that generators are given, as by nextFloor", json)
  .option("--walls <layer>", "the Tiled layer that holds the walls")
  .option("--svg <file>", "draw the level in this file, with its problems marked")
  .option(
    "--json",
    "print { shape, width, height, tiles, walls, objects, wallSources, notes, problems }, or for several { levels, problems }",
  )
  .action(run);

async function run(paths: readonly string[], flags: Flags): Promise<void> {
  const game = flags.game === undefined ? undefined : await gameNamed(flags.game);
  if (!game && paths.length === 0)
    throw new UsageError("Name a level, a folder of levels, or a game with --game.");
  const general = new Problems();
  const all = levelsAmong(paths.length > 0 ? paths.map(sourceAt) : [...(game?.levels ?? [])], general);
  // A server would offer these by name, so it would refuse two of one name.
  if (game) namedLevels(all, general);
  const sources = chosen(all, flags);
  if (flags.svg !== undefined && sources.length > 1) {
    const remedy = paths.length > 0 ? "Name one file." : "Name one with --level.";
    throw new UsageError(`--svg draws one level, and these are ${sources.length}. ${remedy}`);
  }
  const importer = new Importer(game, paths);
  const imports = sources.map(([name, source]): Checked => {
    if (!("generate" in source)) return importer.level(name, source, flags.walls);
    const level = checkGenerated(importer, name, source, flags);
    return { ...level, seeds: checkSeeds(game, name, source, flags) };
  });
  // Another of the game's levels may use a cost or a picture.
  if (paths.length === 0 && flags.level === undefined) {
    importer.checkCosts(general);
    importer.assets(general);
  }
  const problems = [
    ...imports.flatMap((each) => [...each.problems, ...(each.seeds?.problems ?? [])]),
    ...general.all,
  ];
  if (problems.some(isError)) process.exitCode = 1;

  const [first] = imports;
  const isOneFile = first && paths.length === 1 && !paths.some(isFolder);
  if (!flags.json)
    console.log([...imports.flatMap(linesOf), ...general.all.map(lineOf), tally(problems)].join("\n"));
  else
    console.log(
      JSON.stringify(
        isOneFile ? reportOf(first) : { levels: imports.map(reportOf), problems: problems.map(entryOf) },
        null,
        2,
      ),
    );
  if (flags.svg === undefined) return;
  const own = [...(first?.problems ?? []), ...general.all];
  save(flags.svg, diagramOf(first?.parsed, own, game, spritesOf(importer)));
}

function chosen(all: [string, OneLevel][], flags: Flags): [string, OneLevel][] {
  const sources = all.filter(([name]) => name === (flags.level ?? name));
  if (flags.level !== undefined && sources.length === 0)
    throw new UsageError(
      `There is no level "${flags.level}". There is: ${all.map(([name]) => name).join(", ")}.`,
    );
  const flag = GENERATOR_FLAGS.find((name) => flags[name] !== undefined);
  if (flag && !sources.some(([, source]) => "generate" in source))
    throw new UsageError(`--${flag} is for a game's generated levels, and none of these is generated.`);
  if (flags.seeds !== undefined && flags.seed !== undefined)
    throw new UsageError("Give --seeds for many seeds, or --seed for one, but not both.");
  return sources;
}

function spritesOf(importer: Importer): Map<string, Media> {
  const sprites = Object.entries(importer.assets(new Problems()).sprites);
  return new Map(
    sprites.flatMap(([kind, { url }]) => {
      const media = importer.artStore.files.get(url);
      return media ? [[kind, media] as const] : [];
    }),
  );
}

function wholeNumber(text: string): number {
  if (/^[1-9]\d{0,8}$/.test(text)) return Number(text);
  throw new InvalidArgumentError("It takes a whole number from 1 up.");
}

function json(text: string): Json {
  try {
    return JSON.parse(text);
  } catch {
    throw new InvalidArgumentError(`It takes JSON, such as '{"job":"tail"}'.`);
  }
}

function linesOf(imported: Checked): string[] {
  const { file, parsed, problems, seeds } = imported;
  const ofSeeds = seeds ? seedLinesOf(seeds) : [];
  if (!parsed) return [...problems.map(lineOf), ...ofSeeds];
  const { width, height, tiles, walls, objects } = parsed.counts;
  const counts = [counted(tiles, "tile"), counted(walls, "wall"), counted(objects, "object")];
  return [
    `${file}: ${parsed.level.terrain.shape}, ${width}x${height}, ${counts.join(", ")}`,
    ...(parsed.wallReport?.sources ?? []).map(sourceLine),
    ...notesOf(imported).map((note) => `  ${note}`),
    ...problems.map(lineOf),
    ...ofSeeds,
  ];
}

function notesOf({ parsed, tiling }: ImportedLevel): string[] {
  const hatched = tiling?.hatched?.length ?? 0;
  const ofArt =
    hatched > 0 ? [`The board hatches ${counted(hatched, "wall")} that would pass for floor.`] : [];
  return [...(parsed?.wallReport?.notes ?? []), ...ofArt];
}

function sourceLine({ layer, rule, walls }: WallSource): string {
  return `  ${counted(walls, "wall")}${layer === undefined ? "" : ` from the layer ${quoted(layer)},`} by ${rule}`;
}

function tally(problems: readonly Problem[]): string {
  const errors = problems.filter(isError).length;
  return problems.length === 0
    ? "No problems."
    : `${counted(errors, "error")}, ${counted(problems.length - errors, "warning")}.`;
}

function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

function reportOf(imported: Checked): object {
  const { file, parsed, problems, seeds } = imported;
  const counts = parsed?.counts ?? { width: 0, height: 0, tiles: 0, walls: 0, objects: 0 };
  const wallSources = parsed?.wallReport?.sources ?? [];
  return {
    file,
    shape: parsed?.level.terrain.shape ?? null,
    ...counts,
    wallSources,
    notes: notesOf(imported),
    problems: problems.map(entryOf),
    ...(seeds && { seeds: { count: seeds.count, failing: seeds.failing } }),
  };
}

/** The message is whole by itself. Its parts are there too, for editors and scripts. */
function entryOf(problem: Problem): object {
  const { severity, code, file, line, layer, object, cell, remedy } = problem;
  return { severity, code, message: describe(problem), file, line, layer, object, cell, remedy };
}

function save(file: string, svg: string): void {
  if (!/\.svg$/i.test(file))
    throw new UsageError(`--svg names the picture to write, and ${file} does not end in .svg.`);
  try {
    writeFileSync(file, svg);
  } catch (error) {
    throw new UsageError(`${file} cannot be written (${codeOf(error)}).`);
  }
}
