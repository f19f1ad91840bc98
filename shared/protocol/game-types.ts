/** What a game's type tells a client's compiler. None of it exists when the program runs. */

/** A game's names, with each value in the shape in which it is sent. */
export interface GameTypes {
  /** By type, each command's inputs. */
  readonly commands: object;
  /** For each kind: its name, and the fields that a frame can have of it. */
  readonly entities: { readonly kind: string; readonly fields: object };
  readonly variables: object;
  /** The lobby's choices. */
  readonly picks: object;
  readonly phase: string;
}

/** Carries a type without using it, so that games or kinds which differ only in that type can stand for each other. */
export interface Typed<_Carried> {
  readonly isTyped?: true;
}
