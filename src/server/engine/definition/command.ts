import type { Json } from "../../../../shared/json.ts";
import type { Preview } from "../../../../shared/protocol/frame.ts";
import type { Mark } from "../../../../shared/protocol/marks.ts";
import type { Refusal, Reply } from "../../../../shared/protocol/reply.ts";
import type { Entity } from "../world/entity.ts";
import { checkCommand } from "./command-checks.ts";
import type { Selector } from "./selector.ts";
import { type Inputs, type Situation, type Targets, targetsFor, type Values } from "./target.ts";

/** What a step is given to work with. The same code runs on a draft and on the world. */
export interface StepContext<Actor extends Entity = Entity> extends Situation<Actor> {
  /** Rolls the dice. A draft rolls nothing: it notes the odds and assumes success. */
  chance(odds: number, onSuccess: () => void, onFailure?: () => void): void;
  /** Runs only when the step really happens. Secret fields can be reached here and nowhere else. */
  onResolve(work: () => void): void;
  /** Draws something in the plan. The actor's path and its noises are drawn without asking. */
  mark(mark: Mark): void;
}

export type Price = Pick<Preview, "cost" | "odds">;

interface Priced<I extends Inputs, Step, Actor extends Entity> {
  cost(situation: Situation<Actor>, input: Values<I>, step: Step): number;
}

export interface CommandDefinition<
  I extends Inputs = Inputs,
  Step extends Json = Json,
  Actor extends Entity = Entity,
> {
  readonly label: string;
  /** A sentence for players. */
  readonly help?: string;
  /** Those who can do it; by default anyone on the board. `actor` then has their fields. */
  readonly by?: Selector<Actor>;
  readonly input?: I;
  /** Action points per step. A step that costs nothing takes no tick either. */
  readonly cost: number | Priced<I, Step, Actor>["cost"];
  /**
   * Breaks the command into steps, one per tick, from what the actor's side knows. They are stored, so
   * they are plain data, and name nodes rather than entities. Without this there is one step.
   */
  steps?(situation: Situation<Actor>, input: Values<I>): readonly Step[] | Refusal;
  check?(situation: Situation<Actor>, input: Values<I>, step: Step): Reply;
  /** Changes the world. The engine records what changes, and derives the undo from that. */
  execute(context: StepContext<Actor>, input: Values<I>, step: Step): void;
}

/** With `input` as a function, the callbacks of the targets that it is handed get an `actor` with the fields of `by`. */
interface WithTypedInput<I extends Inputs, Step extends Json, Actor extends Entity>
  extends Omit<CommandDefinition<I, Step, Actor>, "input"> {
  readonly input?: I | ((target: Targets<Actor>) => I);
}

export function defineCommand<
  I extends Inputs = Record<never, never>,
  Step extends Json = Json,
  Actor extends Entity = Entity,
>(given: WithTypedInput<I, Step, Actor>): CommandDefinition<I, Step, Actor>;
export function defineCommand(given: WithTypedInput<Inputs, Json, Entity>): object {
  const { input } = given;
  const inputs = typeof input === "function" ? input(targetsFor()) : input;
  const definition = inputs === input ? given : { ...given, input: inputs };
  checkCommand({ ...definition, input: inputs });
  // Shared by every match and draft, so it must keep no state of its own.
  return Object.freeze(definition);
}

export function isFor({ by }: Pick<CommandDefinition, "by">, actor: Entity): boolean {
  return by ? by.has(actor) : !actor.isOffBoard;
}

export function costOf<I extends Inputs>(
  { cost }: CommandDefinition<I>,
  situation: Situation,
  input: Values<I>,
  step: Json,
): number {
  return typeof cost === "number" ? cost : cost(situation, input, step);
}
