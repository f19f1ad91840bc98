import type { Art } from "../../../shared/protocol/art.ts";
import type { Game } from "../engine/definition/game.ts";
import type { Level } from "../engine/definition/level.ts";
import type { ArtStore } from "../levels/art/art-store.ts";
import { Importer } from "../levels/importer.ts";
import { isError, lineOf, Problems, throwErrors } from "../levels/problems/problems.ts";
import { namedLevels, sourceAt } from "../levels/sources.ts";

/** A game with its levels read. The first level is its default. */
export interface ServedGame {
  readonly game: Game;
  readonly levels: ReadonlyMap<string, Level>;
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
  const own = [...namedLevels([...game.levels], general)].filter(([name]) => !extra.has(name));
  const importer = new Importer(game, paths);
  const imports = [
    ...[...extra].map(([name, source]) => importer.level(name, source, walls)),
    ...own.map(([name, source]) => importer.level(name, source)),
  ];
  importer.checkCosts(general);
  const assets = importer.assets(general);
  const problems = [...imports.flatMap((each) => each.problems), ...general.all];
  throwErrors(problems);

  const tilings = new Map(imports.map(({ name, tiling }) => [name, tiling]));
  return {
    game,
    levels: new Map(imports.flatMap(({ name, parsed }) => (parsed ? [[name, parsed.level]] : []))),
    art: (level = "") => ({ ...assets, tiling: tilings.get(level) ?? null }),
    files: importer.artStore.files,
    warnings: problems.filter((problem) => !isError(problem)).map(lineOf),
  };
}
