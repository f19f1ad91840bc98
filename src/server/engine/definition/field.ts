import { frozen, type Json } from "../../../../shared/json.ts";
import type { Entity } from "../world/entity.ts";

/** Who may know a thing: everyone, its own side, its own seat, or nobody. */
export type Visibility = "public" | "own" | "seat" | "secret";

export class Field<T = unknown, V extends Visibility = Visibility> {
  /** @internal */
  readonly initial: Json;
  readonly visibility: V;
  /** Whether it holds an entity's id, which each side knows under an id of its own. @internal */
  readonly refers: boolean;
  /** Never set. It tells the compiler what the field reads as. */
  declare readonly value?: { readonly as: T };

  /** @internal */
  constructor(initial: Json, visibility: V, refers = false) {
    this.initial = frozen(initial, "A field");
    this.visibility = visibility;
    this.refers = refers;
  }
}

/** Declares a field of a kind, with its first value. Whoever may not know it reads that value instead. */
export const field = {
  /** Known to all who perceive the entity. */
  public: <T extends Json>(initial: T): Field<T, "public"> => new Field(initial, "public"),
  /** Known to the entity's own side. */
  own: <T extends Json>(initial: T): Field<T, "own"> => new Field(initial, "own"),
  /** Known to the entity's own seat, and not to its teammates. */
  seat: <T extends Json>(initial: T): Field<T, "seat"> => new Field(initial, "seat"),
  /** Holds another entity, or none. To a side that has not met that one, it is empty. */
  entity: <V extends Visibility>(visibility: V): Field<Entity | undefined, V> =>
    new Field(null, visibility, true),
};

/** A bare value declares a secret. */
export type Fields = Readonly<Record<string, Field | Json>>;

type Shown = Field<unknown, "public" | "own" | "seat">;

/** Lists and objects are frozen, since the world, its views and its drafts share them. Assign a new one. */
type Widened<T> = T extends boolean
  ? boolean
  : T extends number
    ? number
    : T extends string
      ? string
      : T extends Entity
        ? T
        : Readonly<T>;

type ValueOf<F> = Widened<F extends Field<infer T> ? T : F>;

/** The fields as an entity carries them: `door.open`, but `safe.secret.code`. */
export type FieldValues<F extends Fields> = {
  -readonly [Name in keyof F as F[Name] extends Shown ? Name : never]: ValueOf<F[Name]>;
} & {
  readonly secret: { -readonly [Name in keyof F as F[Name] extends Shown ? never : Name]: ValueOf<F[Name]> };
};

export type PublicNames<F extends Fields> = {
  [Name in keyof F]: F[Name] extends Field<unknown, "public"> ? Name : never;
}[keyof F];

/** Whether a side's view holds a field. Its seats' secrets are in there too, each kept from the other seats. */
export function isInView({ visibility }: Field, isOwn: boolean): boolean {
  return visibility === "public" || (isOwn && visibility !== "secret");
}

export function fieldsOf(declared: Fields): ReadonlyMap<string, Field> {
  const entries = Object.entries(declared);
  return new Map(
    entries.map(([name, value]) => [name, value instanceof Field ? value : new Field(value, "secret")]),
  );
}
