import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { createJiti } from "jiti";
import * as space from "../../../shared/space/index.ts";
import { type Game, isGame } from "../engine/game.ts";
import * as takeback from "../index.ts";
import * as kit from "../kit/index.ts";
import { UsageError } from "./usage-error.ts";

/** Loads a game from a TypeScript or JavaScript file, wherever it is. It gets this copy of Takeback. */
export async function loadGame(file: string): Promise<Game> {
  if (!existsSync(file)) throw new UsageError(`${file}: There is no such file.`);
  const virtualModules = { takeback, "takeback/kit": kit, "takeback/space": space };
  const jiti = createJiti(import.meta.url, { virtualModules, fsCache: false });
  const game = await jiti.import(resolve(file), { default: true }).catch((error: unknown) => {
    throw new UsageError(`${file}: ${error instanceof Error ? error.message : String(error)}`);
  });
  if (isGame(game)) return game;
  throw new UsageError(
    `${file}: Its default export is not a game. End it with: export default defineGame({ ... })`,
  );
}
