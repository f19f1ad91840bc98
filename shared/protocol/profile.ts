import type { Json } from "../json.ts";
import type { Locks } from "./choice.ts";
import type { PanelWidget } from "./frame.ts";

/** A game's own data on a profile, and what the game makes of it. */
export interface CareerProgress {
  readonly version: number;
  readonly data: Json;
  /** The game's description of it. */
  readonly widgets: readonly PanelWidget[];
  readonly locks: Locks;
  /** For the player, if not all that is stored is in `data`. */
  readonly problem?: string | undefined;
}

/** What a guest has gathered in one game, over all matches. */
export interface Career {
  /** Keys of the game's knowledge base. */
  readonly learnt: readonly string[];
  readonly achievements: readonly string[];
  readonly statistics: Readonly<Record<string, number>>;
  /** How often each level was won. */
  readonly levelsWon: Readonly<Record<string, number>>;
  /** Left out unless the game keeps progress, and the guest has earned some. */
  readonly progress?: CareerProgress;
}

/** The answer to `POST /api/profile`. */
export interface Profile {
  /** By the game's name. A game in which nothing was gathered is missing. */
  readonly games: Readonly<Record<string, Career>>;
}
