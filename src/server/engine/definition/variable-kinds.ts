/**
 * A variable that players know is a field of an entity off the board. So it is drafted, undone, redacted and stored as
 * any field is, and nothing else in the engine has to know of it.
 */
import { Field } from "./field.ts";
import { defineKind, type Kind } from "./kind.ts";
import type { Variable } from "./variable.ts";

const HOLDERS = {
  public: { name: "takebackMatch", per: "match" },
  own: { name: "takebackSide", per: "side" },
  seat: { name: "takebackSeat", per: "seat" },
} as const;

const PREFIX = "$";

/** The prefix keeps it apart from an entity's own properties. */
export function fieldNameOf({ name }: Pick<Variable, "name">): string {
  return PREFIX + name;
}

export function variableNameOf(field: string): string {
  return field.slice(PREFIX.length);
}

export function holderNameOf(visibility: keyof typeof HOLDERS): string {
  return HOLDERS[visibility].name;
}

export function holdsVariables(kind: string): boolean {
  return Object.values(HOLDERS).some(({ name }) => name === kind);
}

/** By name, the kinds that hold these variables. */
export function variableKindsOf(variables: readonly Variable[]): ReadonlyMap<string, Kind> {
  const kinds = (["public", "own", "seat"] as const).flatMap((visibility) => {
    const { name, per } = HOLDERS[visibility];
    const held = variables.filter((each) => each.visibility === visibility);
    const fields = Object.fromEntries(
      held.map((each) => [fieldNameOf(each), new Field(each.initial, visibility)]),
    );
    return held.length > 0 ? [defineKind(name, { per, offBoard: visibility, fields })] : [];
  });
  return new Map(kinds.map((kind) => [kind.name, kind]));
}
