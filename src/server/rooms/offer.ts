import { parse } from "node:path";
import { pathToFileURL } from "node:url";
import type { Game } from "../engine/game.ts";
import type { Level } from "../engine/level.ts";
import { furnished, seatSides } from "../engine/setup.ts";
import { LevelError } from "../levels/level-error.ts";
import { readLevel } from "../levels/read-level.ts";

/** A game with its levels read. The first level is its default. */
export interface Offer {
  readonly game: Game;
  readonly levels: ReadonlyMap<string, Level>;
  /** What is amiss, but does not stop the start: a line each. */
  readonly warnings: readonly string[];
}

/** Levels from outside the game. */
export interface ExtraLevels {
  /** The paths of files or folders. The first level among them becomes the default. */
  readonly levels?: readonly string[] | undefined;
  /** The Tiled layer that holds their walls. */
  readonly walls?: string | undefined;
}

/** Reads a game's levels, and another from a file ahead of them. One that cannot be played stops the start. */
export function offerOf(game: Game, more: ExtraLevels | string = {}): Offer {
  const levelFile = typeof more === "string" ? more : more.levels?.[0];
  const extra =
    levelFile === undefined ? [] : [[parse(levelFile).name, { file: pathToFileURL(levelFile) }] as const];
  const levels = new Map<string, Level>();
  for (const [name, source] of [...extra, ...game.levels]) {
    if (!levels.has(name)) levels.set(name, playable(game, readLevel(name, source, game)));
  }
  return { game, levels, warnings: [] };
}

function playable(game: Game, level: Level): Level {
  const unplayable = (why: string): LevelError =>
    new LevelError("unplayable", `${game.info.title} cannot be played on the level "${level.name}". ${why}`);
  let trial: Level;
  try {
    trial = furnished(game, level, "trial");
  } catch (error) {
    throw unplayable(error instanceof Error ? error.message : String(error));
  }
  if (trial.placements.length === 0) throw unplayable("It has terrain only, and the game has no `furnish`.");
  if (seatSides(game, trial).length === 0) throw unplayable("It has no actor for a player.");
  return level;
}
