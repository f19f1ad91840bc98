import type { Art } from "../../../shared/protocol/art.ts";
import type { Game } from "../engine/definition/game.ts";
import type { Level } from "../engine/definition/level.ts";
import { furnished } from "../engine/setup.ts";
import type { ArtStore } from "../levels/art/art-store.ts";
import { levelFor, shelve } from "../levels/game-levels.ts";
import { Importer } from "../levels/importer.ts";
import { isError, lineOf, Problems, throwErrors } from "../levels/problems/problems.ts";
import { namedLevels, sourceAt } from "../levels/sources.ts";

/** A game with its levels read. The first level is its default. */
export interface ServedGame {
  readonly game: Game;
  /** Those that a match can begin on. For a generated one, a sample. */
  readonly levels: ReadonlyMap<string, Level>;
  /** One of those, generated and furnished for a match. */
  levelFor(name: string, seed: string): Level;
  /** The names of the daily levels. */
  readonly daily: ReadonlySet<string>;
  /** The names of the levels that have tiles, later floors among them. */
  readonly tiled: ReadonlySet<string>;
  /** The game's art, with the tiles of a level if it has one of that name. */
  art(level: string | undefined): Art;
  /** The art's files, by URL path. */
  readonly files: ArtStore["files"];
  /** Problems that do not stop the start, a line each. */
  readonly warnings: readonly string[];
}

/** Levels from outside the game. They come ahead of its own, and take the place of any of the same name. */
interface ExtraLevels {
  /** The paths of files or folders. */
  readonly levels?: readonly string[] | undefined;
  /** The Tiled layer that holds their walls. */
  readonly walls?: string | undefined;
}

/** Reads and checks a game's levels and assets. Any error stops the start, with all of them in its message. */
export function servedGameOf(game: Game, more: ExtraLevels | string = {}): ServedGame {
  const { levels: paths = [], walls } =
    typeof more === "string" ? { levels: [more], walls: undefined } : more;
  const general = new Problems();
  const extra = namedLevels(paths.map(sourceAt), general);
  const sources = namedLevels([...game.levels], general);
  const own = [...sources].filter(([name]) => !extra.has(name));
  const importer = new Importer(game, paths);
  const imports = [
    ...[...extra].map(([name, source]) => importer.level(name, source, walls)),
    ...own.map(([name, source]) => importer.level(name, source)),
  ];
  importer.checkCosts(general);
  const assets = importer.assets(general);
  const problems = [...imports.flatMap((each) => each.problems), ...general.all];
  throwErrors(problems);

  const read = imports.flatMap(({ parsed }) => parsed?.level ?? []);
  shelve(
    game,
    sources,
    read.filter(({ name }) => !extra.has(name)),
  );
  const first = read.filter(({ name }) => extra.has(name) || !sources.get(name)?.later);
  const levels = new Map(first.map((level) => [level.name, level]));
  const tilings = new Map(imports.flatMap(({ name, tiling }) => (tiling ? [[name, tiling]] : [])));
  return {
    game,
    levels,
    levelFor(name, seed) {
      const level = extra.has(name) ? levels.get(name) : undefined;
      return level ? furnished(game, level, seed) : levelFor(game, name, seed);
    },
    daily: new Set(own.flatMap(([name, source]) => ("generate" in source && source.daily ? name : []))),
    tiled: new Set(tilings.keys()),
    art: (level = "") => ({ ...assets, tiling: tilings.get(level) ?? null }),
    files: importer.artStore.files,
    warnings: problems.filter((problem) => !isError(problem)).map(lineOf),
  };
}
