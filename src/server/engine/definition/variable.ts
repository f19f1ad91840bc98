import { freeze, frozen, type Json } from "../../../../shared/json.ts";

/** A named, typed place for a value: on a brain's blackboard, or in the match. */
export interface Variable<T extends Json = Json> {
  readonly name: string;
  readonly initial: T;
  /** Who is told of it, as a variable of the match. Nobody, unless it is set. */
  readonly visibility?: "public" | "own" | "seat";
}

/** Two variables of one name are the same variable. */
export function variable(name: string, initial: number): Variable<number>;
export function variable(name: string, initial: boolean): Variable<boolean>;
export function variable(name: string, initial: string): Variable<string>;
export function variable<T extends Json>(name: string, initial: NoInfer<T>): Variable<T>;
export function variable(name: string, initial: Json): Variable {
  return { name, initial: frozen(initial, `The variable "${name}"`) };
}

interface Declare {
  (name: string, initial: number): Variable<number>;
  (name: string, initial: boolean): Variable<boolean>;
  (name: string, initial: string): Variable<string>;
  <T extends Json>(name: string, initial: NoInfer<T>): Variable<T>;
}

function declaring(visibility: Variable["visibility"]): Declare;
function declaring(visibility: Variable["visibility"]): (name: string, initial: Json) => Variable {
  return (name, initial) => ({ ...variable<Json>(name, initial), visibility });
}

/** One value, which everyone knows. This and the next two go in the game's `variables`. */
variable.public = declaring("public");
/** A value for each side, which only that side knows. */
variable.own = declaring("own");
/** A value for each seat, which only that seat knows. */
variable.seat = declaring("seat");

export type Variables = Record<string, Json>;

/** Only a variable's own `set` writes under its name, so what is there has its type. */
export function readVariable<T extends Json>(variables: Variables, key: Variable<T>): T;
export function readVariable(variables: Variables, { name, initial }: Variable): Json {
  const value = Object.hasOwn(variables, name) ? (variables[name] ?? null) : initial;
  // One that came from a store has not been frozen yet.
  return typeof value !== "object" || Object.isFrozen(value) ? value : freeze(value);
}
