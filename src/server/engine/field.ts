import type { Json } from "../../../shared/protocol/json.ts";

type Visibility = "public" | "own" | "secret";

export class Field<T extends Json = Json, V extends Visibility = Visibility> {
  readonly initial: T;
  readonly visibility: V;

  constructor(initial: T, visibility: V) {
    this.initial = initial;
    this.visibility = visibility;
  }
}

/** Declares a field of a kind, with its first value. Whoever may not know it reads that value instead. */
export const field = {
  /** Known to all who perceive the entity. */
  public: <T extends Json>(initial: T): Field<T, "public"> => new Field(initial, "public"),
  /** Known to the entity's own side. */
  own: <T extends Json>(initial: T): Field<T, "own"> => new Field(initial, "own"),
};

/** A bare value declares a secret. */
export type Fields = Readonly<Record<string, Field | Json>>;

type Shown = Field<Json, "public" | "own">;
type Widened<T> = T extends boolean ? boolean : T extends number ? number : T extends string ? string : T;
type ValueOf<F> = Widened<F extends Field<infer T> ? T : F>;

/** The fields as an entity carries them: `door.open`, but `safe.secret.code`. */
export type FieldValues<F extends Fields> = {
  -readonly [Name in keyof F as F[Name] extends Shown ? Name : never]: ValueOf<F[Name]>;
} & {
  readonly secret: { -readonly [Name in keyof F as F[Name] extends Shown ? never : Name]: ValueOf<F[Name]> };
};

export function fieldsOf(declared: Fields): ReadonlyMap<string, Field> {
  const entries = Object.entries(declared);
  return new Map(
    entries.map(([name, value]) => [name, value instanceof Field ? value : new Field(value, "secret")]),
  );
}
