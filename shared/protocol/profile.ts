/** What a guest has gathered in one game, over all matches. */
export interface Career {
  /** Keys of the game's knowledge base. */
  readonly learnt: readonly string[];
  readonly achievements: readonly string[];
  readonly statistics: Readonly<Record<string, number>>;
  /** How often each level was won. */
  readonly levelsWon: Readonly<Record<string, number>>;
}

/** The answer to `POST /api/profile`. */
export interface Profile {
  /** By the game's name. A game in which nothing was gathered is missing. */
  readonly games: Readonly<Record<string, Career>>;
}
