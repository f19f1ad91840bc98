/** One of several things to pick: as a command's input, as the answer to a prompt, or in the lobby. */
export interface Choice<Value extends string = string> {
  readonly value: Value;
  readonly label: string;
  /** A sentence for players. */
  readonly help?: string;
  /** The name of an icon in the game's assets, or else a sign of a character or two. */
  readonly icon?: string;
}

/** Something that is decided in the lobby. */
export interface LobbyChoice {
  readonly name: string;
  /** The host decides for the match and for its bots, and each player for their own seat. */
  readonly per: "match" | "seat";
  readonly label: string;
  readonly help?: string;
  readonly choices: readonly Choice[];
  readonly default: string;
}

/** By the name of each lobby choice, the value picked. */
export type Picks = Readonly<Record<string, string>>;

export interface LobbyPicks {
  readonly match: Picks;
  readonly seats: readonly Picks[];
}

/** By lobby choice and value, why a player cannot pick it yet. */
export type Locks = Readonly<Record<string, Readonly<Record<string, string>>>>;
