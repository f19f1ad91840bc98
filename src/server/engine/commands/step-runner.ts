import type { Json } from "../../../../shared/json.ts";
import type { Answer, Refusal } from "../../../../shared/protocol/reply.ts";
import { interruptedBy } from "../world/announcement.ts";
import type { ChangeSet } from "../world/change-set.ts";
import type { PauseHandler } from "../world/transactions.ts";
import type { WorldState } from "../world/world-state.ts";

/** Steps that cost nothing take no tick, up to this many. */
const MAX_FREE_STEPS = 8;

export interface TakenStep {
  readonly cost: number;
  readonly odds: number;
  /** The node on which it left the actor. */
  readonly at: number;
  /** One, and one more for each time that it paused. */
  readonly changeSets: readonly ChangeSet[];
}

interface Steppable {
  perform(state: WorldState, step: Json, isLast: boolean, onPause?: PauseHandler): Answer<TakenStep>;
}

export interface StepRun {
  readonly taken: readonly TakenStep[];
  /** Why the next step failed, if it did. It changed nothing. */
  readonly refusal?: Refusal;
}

interface RunnerOptions {
  /** Whether the actor gets only what fits in a tick: a few free steps, and one that costs. */
  readonly oneTick?: boolean;
  /** Lets the handlers answer some steps, and returns those with the handlers' change sets. Without it, nothing can interrupt. */
  readonly answer?: (steps: readonly ChangeSet[]) => readonly ChangeSet[];
}

/**
 * The one loop that takes an actor's steps: on a draft, in a player's or a brain's tick, and on a handler's order. The
 * handlers answer each step before the next is taken. The last is left for the caller to have answered.
 */
export class StepRunner {
  readonly #state: WorldState;
  readonly #options: RunnerOptions;
  readonly #answered: ChangeSet[] = [];
  #unanswered: ChangeSet[] = [];
  #stepsLeft: number;

  constructor(state: WorldState, options: RunnerOptions = {}) {
    this.#state = state;
    this.#options = options;
    this.#stepsLeft = options.oneTick ? MAX_FREE_STEPS : Infinity;
  }

  /** Earlier steps, each followed by what the handlers did about it. */
  get answered(): readonly ChangeSet[] {
    return this.#answered;
  }

  get unanswered(): readonly ChangeSet[] {
    return this.#unanswered;
  }

  get isSpent(): boolean {
    return this.#stepsLeft <= 0;
  }

  /** Takes a command's steps in order, until one fails, `mayTake` says no, or the actor is interrupted or spent. */
  run(command: Steppable, steps: readonly Json[], mayTake?: (index: number) => boolean): StepRun {
    const taken: TakenStep[] = [];
    for (const [index, step] of steps.entries()) {
      if (this.isSpent || !this.#letHandlersAnswer() || mayTake?.(index) === false) break;
      const kept = this.#answered.length;
      const onPause = this.#options.answer && ((soFar: ChangeSet) => this.#pause(soFar));
      const result = command.perform(this.#state, step, index === steps.length - 1, onPause);
      if (!result.ok) {
        this.#revert(this.#answered.splice(kept));
        return { taken, refusal: result };
      }
      taken.push(result);
      this.#unanswered.push(...result.changeSets.slice(-1));
      this.#stepsLeft = this.#options.oneTick && result.cost > 0 ? 0 : this.#stepsLeft - 1;
    }
    return { taken };
  }

  /** Takes back every step, with the handlers' answers. Whatever else ran on the state since must have been undone. */
  undo(): void {
    this.#revert([...this.#answered.splice(0), ...this.#unanswered.splice(0)]);
  }

  #pause(soFar: ChangeSet): boolean {
    this.#unanswered.push(soFar);
    return this.#letHandlersAnswer() && this.#state.handles.get(soFar.actor?.id ?? "")?.canAct === true;
  }

  /** False if the actor was interrupted. */
  #letHandlersAnswer(): boolean {
    const { answer } = this.#options;
    const actor = this.#unanswered[0]?.actor;
    if (!answer || !actor) return true;
    const done = answer(this.#unanswered);
    this.#answered.push(...done);
    this.#unanswered = [];
    if (interruptedIn(done).includes(actor.id)) this.#stepsLeft = 0;
    return !this.isSpent;
  }

  #revert(changeSets: readonly ChangeSet[]): void {
    for (const changeSet of changeSets.toReversed()) this.#state.transactions.revert(changeSet);
  }
}

/** The ids of the actors that were told to stop. */
export function interruptedIn(changeSets: readonly ChangeSet[]): string[] {
  const ids: string[] = [];
  for (const { events } of changeSets) {
    for (const event of events) {
      const id = interruptedBy(event);
      if (id !== undefined) ids.push(id);
    }
  }
  return ids;
}

export function cellsSetBy(steps: readonly TakenStep[]): NonNullable<ChangeSet["cells"]> {
  return steps.flatMap(({ changeSets }) => changeSets.flatMap(({ cells = [] }) => cells));
}
