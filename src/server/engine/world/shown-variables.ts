/** Reads and writes a variable that players know, in the field that holds it: see `variable-kinds.ts`. */
import type { Json } from "../../../../shared/json.ts";
import type { Variable } from "../definition/variable.ts";
import { fieldNameOf, holderNameOf } from "../definition/variable-kinds.ts";
import type { Entity } from "./entity.ts";
import { type Owner, soleOf } from "./owners.ts";
import type { WorldState } from "./world-state.ts";

export function readShown<T extends Json>(
  state: WorldState,
  variable: Variable<T>,
  owner: Owner | undefined,
): T {
  return Reflect.get(holderOf(state, variable, owner), fieldNameOf(variable));
}

export function writeShown(
  state: WorldState,
  variable: Variable,
  value: Json,
  owner: Owner | undefined,
): void {
  Object.assign(holderOf(state, variable, owner), { [fieldNameOf(variable)]: value });
}

function holderOf(state: WorldState, variable: Variable, owner: Owner | undefined): Entity {
  const { name, visibility = "public" } = variable;
  const kind = state.rules.game.variableKinds.get(holderNameOf(visibility));
  if (!kind?.fields.has(fieldNameOf(variable)))
    throw new Error(`The game has no variable "${name}". Add it to the game's \`variables\`.`);
  const holder = owner || visibility === "public" ? soleOf(state, kind, owner) : undefined;
  if (holder) return holder;
  const cause = owner
    ? `The side ${JSON.stringify(owner.side ?? null)} and the seat ${owner.seat ?? null} name no ${kind.per} of this match.`
    : `Say whose is meant in the last argument: { ${kind.per} }, or an entity that has one.`;
  throw new Error(`Each ${kind.per} has its own "${name}". ${cause}`);
}
