import type { Game } from "../engine/definition/game.ts";

/**
 * The options of a read: mostly the game that the level is for. Without a game's kinds, a class of any name is taken
 * for one.
 */
export interface ReadOptions
  extends Partial<
    Pick<
      Game,
      | "kinds"
      | "surfaces"
      | "linkKinds"
      | "commands"
      | "directions"
      | "ground"
      | "importRules"
      | "hooks"
      | "levels"
      | "assets"
    >
  > {
  /** The layer that holds the walls, whatever the rules say. */
  readonly walls?: string | undefined;
  /** The files and folders that the user named. Pictures may be anywhere in those folders. */
  readonly paths?: readonly string[];
}
