/** Reads, checks and draws levels, and audits assets. `takeback check` and the server's start share all of it. */

import type { Tiling } from "../../../shared/protocol/tiling.ts";
import type { TerrainData } from "../../../shared/space/index.ts";
import type { Game } from "../engine/definition/game.ts";
import { ArtStore } from "./art/art-store.ts";
import { type Assets, assetsOf } from "./art/assets.ts";
import { checkLevel } from "./checks/check-level.ts";
import { checkCostNames } from "./checks/check-surfaces.ts";
import { drawChecked } from "./game-levels.ts";
import { TRIAL_SEED } from "./generated.ts";
import type { ParsedLevel } from "./parsed-level.ts";
import { type Problem, Problems } from "./problems/problems.ts";
import { parseLevel } from "./read-level.ts";
import { type OneLevel, originOf } from "./sources.ts";
import { rulesFor } from "./stock-rules.ts";

export interface ImportedLevel {
  readonly name: string;
  readonly file: string;
  /** Missing if the file could not be read. */
  readonly parsed: ParsedLevel | undefined;
  readonly tiling: Tiling | undefined;
  readonly problems: readonly Problem[];
}

export class Importer {
  readonly artStore: ArtStore;
  readonly #game: Game | undefined;
  readonly #paths: readonly string[];
  readonly #terrains: TerrainData[] = [];

  /** `paths` are the files and folders that the user named, besides the game's. */
  constructor(game: Game | undefined, paths: readonly string[]) {
    this.artStore = new ArtStore(rulesFor(game ?? {}));
    this.#paths = paths;
    this.#game = game;
  }

  level(name: string, source: OneLevel, walls?: string): ImportedLevel {
    const { parsed, problems } =
      "generate" in source
        ? drawChecked(this.#game, name, source, TRIAL_SEED)
        : this.#read(name, source, walls);
    if (parsed) this.#terrains.push(parsed.level.terrain);
    const tiling = parsed && this.#tilingOf(parsed, problems);
    return { name, file: originOf(name, source), parsed, tiling, problems: problems.all };
  }

  /** After all of the game's levels, since any of them may have the ground that a cost is for. */
  checkCosts(problems: Problems): void {
    if (this.#game) checkCostNames(this.#game, this.#terrains, problems);
  }

  /** After the levels, whose tilesets may use some of the files. */
  assets(problems: Problems): Assets {
    return this.#game
      ? assetsOf(this.#game, this.artStore, problems)
      : { sprites: {}, icons: {}, sounds: {} };
  }

  #read(name: string, source: OneLevel, walls: string | undefined): ReturnType<typeof drawChecked> {
    const problems = new Problems({ file: originOf(name, source) });
    const parsed = parseLevel(name, source, { ...this.#game, walls, paths: this.#paths }, problems);
    if (parsed) checkLevel(parsed, this.#game, problems);
    return { parsed, problems };
  }

  #tilingOf(parsed: ParsedLevel, problems: Problems): Tiling | undefined {
    if (!parsed.buildTiling) return undefined;
    if (this.#game?.ground !== "unexplored")
      return problems.attempt(() => parsed.buildTiling?.(this.artStore, problems), "warning");
    problems.warn(
      "art-withheld",
      "Its tiles are not drawn, as anyone could fetch them and see the unexplored ground.",
      "Give its rooms their looks with surfaces.",
    );
    return undefined;
  }
}
