import type { Json } from "../../../../shared/json.ts";
import type { Choice } from "../../../../shared/protocol/choice.ts";
import type { CommandData } from "../../../../shared/protocol/frame.ts";
import { situationOf } from "../commands/command.ts";
import { choicesOf } from "../definition/choice.ts";
import { type CommandDefinition, isFor } from "../definition/command.ts";
import { isOpenIn } from "../definition/phase.ts";
import type { Earlier, Inputs, Situation, Target } from "../definition/target.ts";
import type { Entity } from "../world/entity.ts";
import type { WorldState } from "../world/world-state.ts";

/** Puts one input's candidates in another order, or narrows them. */
export type Arrange = (values: readonly Json[], name: string, target: Target) => readonly Json[];

/** The commands that are for an actor in this phase, by type. */
export function commandsFor(
  state: WorldState,
  actor: Entity,
): [type: string, definition: CommandDefinition][] {
  const { commands, phases } = state.rules.game;
  return state.asSeat(actor.seat, () =>
    [...commands].filter(
      ([type, definition]) => isOpenIn(phases, state.clock.phase, type) && isFor(definition, actor),
    ),
  );
}

/** What one actor is offered for the inputs of one command, while the state stays as it is. Code that throws offers nothing. */
export class Candidates {
  /** The inputs that a player must give, in order. */
  readonly names: readonly string[];
  readonly #state: WorldState;
  readonly #actor: Entity;
  readonly #inputs: Inputs;
  readonly #arrange: Arrange | undefined;
  /** Of the inputs that depend on no other. */
  readonly #cache = new Map<string, readonly Json[]>();

  constructor(state: WorldState, actor: Entity, { input = {} }: CommandDefinition, arrange?: Arrange) {
    this.names = Object.keys(input).filter((name) => !input[name]?.optional);
    this.#state = state;
    this.#actor = actor;
    this.#inputs = input;
    this.#arrange = arrange;
  }

  /** `command` has the inputs that come before this one. */
  of(name: string, command: CommandData): readonly Json[] {
    const known = this.#cache.get(name);
    const target = this.#inputs[name];
    if (known || !target) return known ?? [];
    const listed = this.#ask(name, command, (situation, earlier) => [
      ...target.candidates(situation, earlier),
    ]);
    const values = this.#arrange?.(listed, name, target) ?? listed;
    if (!target.after) this.#cache.set(name, values);
    return values;
  }

  choicesFor(name: string, command: CommandData): Choice[] {
    const all = this.#ask(name, command, (situation, earlier) =>
      choicesOf(this.#inputs[name]?.choices?.(situation, earlier) ?? []),
    );
    return [...new Map(all.map((choice) => [choice.value, choice])).values()];
  }

  isDependedOn(name: string): boolean {
    return Object.values(this.#inputs).some(({ after }) => after?.includes(name));
  }

  /** Every way to fill in the inputs. Undefined stands for a start that led nowhere, so that the caller can count it and pause. */
  *mixes(command: CommandData, names = this.names): Generator<CommandData | undefined, undefined> {
    const [name, ...rest] = names;
    if (name === undefined) yield command;
    if (
      name === undefined ||
      rest.some((later) => !this.#inputs[later]?.after && this.of(later, command).length === 0)
    )
      return;
    const values = this.of(name, command);
    if (values.length === 0 && this.#inputs[name]?.after) yield undefined;
    for (const value of values) yield* this.mixes({ ...command, [name]: value }, rest);
  }

  #ask<T>(
    name: string,
    command: CommandData,
    question: (situation: Situation, earlier: Earlier | undefined) => T[],
  ): T[] {
    const state = this.#state;
    try {
      return state.asSeat(this.#actor.seat, () => {
        const situation = situationOf(state, this.#actor);
        if (!this.#inputs[name]?.after) return question(situation, undefined);
        const earlier = this.#readBefore(name, command, situation);
        return earlier ? question(situation, earlier) : [];
      });
    } catch (error) {
      state.rules.onFault(error);
      return [];
    }
  }

  /** Undefined if one of them is refused. */
  #readBefore(last: string, command: CommandData, situation: Situation): Earlier | undefined {
    const earlier: Record<string, unknown> = {};
    for (const [name, target] of Object.entries(this.#inputs)) {
      if (name === last) break;
      const read = target.read(situation, command[name], target.after && earlier);
      if (!read.ok) return undefined;
      earlier[name] = read.value;
    }
    return earlier;
  }
}
