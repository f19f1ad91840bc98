import type { Json } from "../../../../shared/json.ts";
import { type CommandData, OFF_BOARD } from "../../../../shared/protocol/frame.ts";
import { type Answer, ok, type Refusal, type Reply, refuse } from "../../../../shared/protocol/reply.ts";
import { cellsTouching } from "../../../../shared/space/vicinity.ts";
import {
  type CommandDefinition,
  costOf,
  isFor,
  type Price,
  type StepContext,
} from "../definition/command.ts";
import { events } from "../definition/handler.ts";
import type { Situation } from "../definition/target.ts";
import { listOf, NOT_FLOOR } from "../definition/target.ts";
import { roundPoints } from "../turns/budget.ts";
import type { Change, ChangeSet } from "../world/change-set.ts";
import type { Entity } from "../world/entity.ts";
import type { EntityStore } from "../world/entity-store.ts";
import type { Rules } from "../world/rules.ts";
import type { PauseHandler } from "../world/transactions.ts";
import type { RollPurpose, WorldState } from "../world/world-state.ts";
import { type PlannedSteps, plannedStepOf } from "./planned-steps.ts";
import { StepRunner, type TakenStep } from "./step-runner.ts";

export type Execution = Answer<
  Price & { readonly script: PlannedSteps; readonly changes: readonly Change[] }
>;

interface Bound {
  readonly situation: Situation;
  readonly input: Readonly<Record<string, unknown>>;
}

const NO_AIMS: readonly number[] = [];

/** One actor's order to do one thing. Players and brains issue the same ones. */
export class Command {
  readonly #definition: CommandDefinition;
  readonly #data: CommandData;
  #executed: StepRunner | undefined;
  #taken: readonly TakenStep[] = [];

  constructor(definition: CommandDefinition, data: CommandData) {
    this.#definition = definition;
    this.#data = data;
  }

  /** Runs all the steps at once, as a draft does: the given ones, or fresh ones. A refusal changes nothing. */
  execute(state: WorldState, script?: PlannedSteps): Execution {
    const expansion = script
      ? { ok: true as const, steps: script.steps.map(({ step }) => step) }
      : this.expand(state);
    if (!expansion.ok) return expansion;
    const aims = this.aims(state);
    const { steps } = expansion;
    this.#executed = new StepRunner(state);
    const { taken, refusal } = this.#executed.run(this, steps);
    if (refusal) {
      this.undo();
      return refusal;
    }
    this.#taken = taken;
    const changes: Change[] = [];
    let [cost, odds] = [0, 1];
    for (const step of taken) {
      cost = roundPoints(cost + step.cost);
      odds *= step.odds;
      for (const changeSet of step.changeSets) changes.push(...changeSet.changes);
    }
    const planned = taken.map((each, index) => plannedStepOf(state, steps[index] ?? null, each));
    return { ok: true, cost, odds, script: { steps: planned, aims }, changes };
  }

  /** The steps that `execute` took. */
  get taken(): readonly TakenStep[] {
    return this.#taken;
  }

  /** Takes back what `execute` did. Whatever ran on the state since must have been undone first. */
  undo(): void {
    this.#executed?.undo();
  }

  expand(state: WorldState): Answer<{ readonly steps: readonly Json[] }> {
    return this.#guarded(state, () => {
      const bound = this.#bind(state);
      if (!bound.ok) return bound;
      const steps = this.#definition.steps?.(bound.situation, bound.input) ?? [null];
      if ("ok" in steps) return steps;
      return steps.length > 0 ? { ok: true, steps } : refuse("nothing-to-do", "There is nothing to do.");
    });
  }

  /** Whether each target that has a binding list is on it. It is asked of a player's command, as that is planned. */
  checkLists(state: WorldState): Reply {
    const binding = Object.entries(this.#definition.input ?? {}).filter(
      ([name, target]) => listOf(target) === "binding" && this.#data[name] !== undefined,
    );
    if (binding.length === 0) return ok;
    return this.#guarded(state, () => {
      const bound = this.#bind(state);
      if (!bound.ok) return bound;
      const isListed = binding.every(([name, target]) =>
        [...target.candidates(bound.situation, target.after && bound.input)].includes(
          this.#data[name] ?? null,
        ),
      );
      if (isListed) return ok;
      const { label } = this.#definition;
      return this.#ownRefusal(bound) ?? refuse("wrong-target", `${label} cannot be aimed there.`);
    });
  }

  /** Checks one step, pays for it and executes it. */
  perform(state: WorldState, step: Json, isLast: boolean, onPause?: PauseHandler): Answer<TakenStep> {
    return this.#guarded(state, () => {
      const checked = this.#check(state, step, isLast);
      if (!checked.ok) return checked;
      const { situation, input, cost } = checked;
      const { actor } = situation;
      const price = { cost, odds: 1 };
      const changeSets: ChangeSet[] = [];
      let goesOn = true;
      const pause = (soFar: ChangeSet): boolean => {
        changeSets.push(soFar);
        goesOn = onPause?.(soFar) ?? true;
        return goesOn;
      };
      const work = (): void => {
        if (cost > 0) actor.points = roundPoints(actor.points - cost);
        this.#definition.execute(this.#contextOf(state, situation, price), input, step);
        if (isLast && goesOn) state.world.publish(events.performed, { actor, command: this.#definition });
      };
      const last = state.transactions.run(actor, work, onPause && pause);
      changeSets.push(last);
      return { ok: true, cost, odds: price.odds, at: actor.at, changeSets };
    });
  }

  /** Whether a step lacks nothing but points. It changes nothing, and leaves a fault for `perform` to report. */
  waitsForPoints(state: WorldState, step: Json): boolean {
    try {
      const checked = this.#check(state, step);
      return !checked.ok && checked.code === "no-points";
    } catch {
      return false;
    }
  }

  /** Where the entities that it is aimed at stand. */
  aims(state: WorldState): readonly number[] {
    const aimedAt = this.#aimedAt();
    return aimedAt.length === 0
      ? NO_AIMS
      : state.store.records(aimedAt.map(([, id]) => id)).map(({ at }) => at);
  }

  /**
   * The nodes whose ground an actor finds out as a step is refused: those next to it, and a target that is no floor.
   * Without that it would try for ever to pass a wall behind it, or void, which is never seen.
   */
  groundMet({ terrain, store }: WorldState, refusal: Refusal): number[] {
    const isWall = (sent: Json | undefined): sent is number =>
      typeof sent === "number" && terrain.ground(sent) !== "floor";
    const inputs = Object.entries(refusal === NOT_FLOOR ? (this.#definition.input ?? {}) : {});
    const targets = inputs.flatMap(([name, { picks }]) => (picks === "node" ? [this.#data[name]] : []));
    return [
      ...cellsTouching(terrain.graph, store.get(this.#data.actor)?.at ?? OFF_BOARD),
      ...targets.filter(isWall),
    ];
  }

  /** Whether all that it is aimed at is in a store. */
  isAimedWithin(store: EntityStore): boolean {
    return this.#aimedAt().every(([, id]) => store.get(id));
  }

  /** The same command, with each entity under another id. */
  renamed(rename: (id: string) => string): Command {
    const ids: Record<string, string> = { actor: rename(this.#data.actor) };
    for (const [name, id] of this.#aimedAt()) ids[name] = rename(id);
    return new Command(this.#definition, Object.assign({}, this.#data, ids));
  }

  toJSON(): CommandData {
    return this.#data;
  }

  #aimedAt(): [input: string, id: string][] {
    const { input } = this.#definition;
    const aims: [string, string][] = [];
    for (const name in input) {
      const id = this.#data[name];
      if (input[name]?.picks === "entity" && typeof id === "string") aims.push([name, id]);
    }
    return aims;
  }

  #check(state: WorldState, step: Json, isLast = true): Answer<Bound & { readonly cost: number }> {
    const bound = this.#bind(state, !isLast && state.isWhole && state.store.ground !== undefined);
    if (!bound.ok) return bound;
    const { situation, input } = bound;
    const verdict = this.#definition.check?.(situation, input, step) ?? ok;
    if (!verdict.ok) return verdict;
    const { actor } = situation;
    const cost = this.#costOf(situation, input, step);
    return state.policy.budget.affords(actor.points, cost)
      ? { ok: true, situation, input, cost }
      : refuse("no-points", `${actor.name} has too few points left.`);
  }

  /** `takesWalls` is for the real world's steps towards a node. One that stopped for a wall at its goal would tell of it from afar. */
  #bind(state: WorldState, takesWalls = false): Answer<Bound> {
    const actor = state.handles.get(this.#data.actor);
    if (!actor) return refuse("unknown-actor", "That actor is gone.");
    if (!actor.canAct) return refuse("cannot-act", `${actor.name} cannot act.`);
    const { label, input: targets } = this.#definition;
    if (!isFor(this.#definition, actor)) return refuse("wrong-actor", `${label} is not for ${actor.name}.`);
    const situation = situationOf(state, actor);
    const input: Record<string, unknown> = {};
    for (const name in targets) {
      const [target, sent] = [targets[name], this.#data[name]];
      if (!target) continue;
      if (sent === undefined && !target.optional) {
        return refuse("invalid", `${label} needs "${name}".`);
      }
      const read = target.read(situation, sent, target.after && input);
      if (!read.ok && !(takesWalls && read === NOT_FLOOR)) return read;
      input[name] = read.ok ? read.value : sent;
    }
    return { ok: true, situation, input };
  }

  /** A command that refuses an unlisted target itself says best why. It need not expect one, so a throw is no fault. */
  #ownRefusal({ situation, input }: Bound): Refusal | undefined {
    try {
      const steps = this.#definition.steps?.(situation, input) ?? [null];
      const verdict = "ok" in steps ? steps : this.#definition.check?.(situation, input, steps[0] ?? null);
      return verdict?.ok === false ? verdict : undefined;
    } catch {
      return undefined;
    }
  }

  #costOf(situation: Situation, input: Readonly<Record<string, unknown>>, step: Json): number {
    const { label } = this.#definition;
    const points = costOf(this.#definition, situation, input, step);
    if (points >= 0 && Number.isFinite(points)) return points;
    throw new RangeError(`"${label}" costs ${points}. A cost is a finite number, 0 or more.`);
  }

  /** Each `chance` multiplies `price.odds`. */
  #contextOf(state: WorldState, { world, actor, budget }: Situation, price: { odds: number }): StepContext {
    const purpose = (): RollPurpose => ({
      actor: actor.id,
      about: [this.#data.type, ...this.#aimedAt().map(([, id]) => id)],
    });
    return {
      world,
      actor,
      budget,
      chance: (odds, onSuccess, onFailure) => {
        if (!(odds >= 0 && odds <= 1)) throw new RangeError(`Odds run from 0 to 1, but these are ${odds}.`);
        price.odds *= odds;
        if (state.succeeds(odds, purpose())) onSuccess();
        else onFailure?.();
      },
      onResolve: (work) => state.resolve(work, purpose),
      mark: (mark) => state.transactions.mark(mark),
    };
  }

  #guarded<T>(state: WorldState, work: () => Answer<T>): Answer<T> {
    try {
      return state.rules.game.hasSeatFrames
        ? state.asSeat(state.handles.get(this.#data.actor)?.seat, work)
        : work();
    } catch (error) {
      state.rules.onFault(error);
      return refuse("fault", `${this.#definition.label} met a fault in the game's code, and did nothing.`);
    }
  }
}

/** The command that a player's data stands for, if the game offers one. */
export function commandOf({ game }: Rules, data: CommandData): Command | undefined {
  const definition = game.commands.get(data.type);
  return definition && new Command(definition, data);
}

export function situationOf(state: WorldState, actor: Entity): Situation {
  return { world: state.world, actor, budget: state.policy.budget.horizon(actor) };
}
