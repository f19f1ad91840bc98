import { frozen, type Json } from "../../../../shared/json.ts";
import { askedPrompts, type PromptDefinition, type PromptDetails } from "../definition/prompt.ts";
import { readVariable } from "../definition/variable.ts";
import { Entity } from "./entity.ts";
import type { Owner } from "./owners.ts";
import type { WorldState } from "./world-state.ts";

/** Adds a prompt to those that wait. `resolving/prompts.ts` takes it from there. */
export function ask(state: WorldState, prompt: PromptDefinition, whom: Owner, details: PromptDetails): void {
  const [name] = [...state.rules.game.prompts].find(([, each]) => each === prompt) ?? [];
  if (name === undefined) throw new Error("The game has no such prompt. Add it to the game's `prompts`.");
  const values: Record<string, Json> = {};
  const entities: Record<string, string> = {};
  for (const [key, value] of Object.entries(details)) {
    if (value instanceof Entity) entities[key] = value.id;
    else values[key] = value;
  }
  const seat = (whom instanceof Entity ? state.seatOf(whom) : whom.seat) ?? null;
  if (seat !== null && !state.clock.seats[seat])
    throw new RangeError(`The match has no seat ${seat} to ask.`);
  // An actor in the hands of a brain has nobody to answer for it.
  const side =
    whom instanceof Entity && whom.controller === "brain"
      ? null
      : (whom.side ?? state.clock.seats[seat ?? -1]?.side ?? null);
  const asked = frozen({ name, side, seat, values, entities }, `The details of the prompt "${name}"`);
  const { transactions } = state;
  transactions.setVariable(askedPrompts.name, [...readVariable(transactions.variables, askedPrompts), asked]);
}
