import type { Game } from "../engine/definition/game.ts";

/**
 * The options of a read: mostly the game that the level is for. Without a game's kinds, a class of any name is taken
 * for one.
 */
export interface ReadOptions
  extends Partial<Pick<Game, "kinds" | "commands" | "directions" | "importRules" | "hooks">> {
  /** The layer that holds the walls, whatever the rules say. */
  readonly walls?: string | undefined;
}
