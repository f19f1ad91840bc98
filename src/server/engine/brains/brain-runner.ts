import { checkedCopy, cloneJson, type Json, sameJson } from "../../../../shared/json.ts";
import type { StepRunner } from "../commands/step-runner.ts";
import { type Brain, copierOf, type Decision, type Mind, type Percept } from "../definition/brain.ts";
import { anything } from "../definition/selector.ts";
import type { TickEvents } from "../perception/tick-events.ts";
import { isActing } from "../turns/acting.ts";
import type { Entity } from "../world/entity.ts";
import type { EntityStore } from "../world/entity-store.ts";
import type { WorldState } from "../world/world-state.ts";
import { type BegunCommand, BrainCall } from "./brain-call.ts";
import { Memory, type MemoryData } from "./memory.ts";
import { areSameInputs, type BrainInputs, Sleep } from "./sleep.ts";

export interface BrainData {
  readonly id: string;
  readonly memory: MemoryData;
  /** The brain's own; null until it has started. */
  readonly progress: { readonly value: Json } | null;
  /** The command that it is in the middle of. */
  readonly errand: BegunCommand | null;
}

/** What all the brains of a match share. */
export interface BrainEnvironment {
  /** What they act on and perceive: the world, or in a forecast, the imagined one. */
  readonly real: WorldState;
  /** What each knows from the start. */
  readonly briefing: EntityStore;
  readonly onDecision: ((decision: Decision) => void) | undefined;
}

const PROGRESS = "The progress of a brain or a task";

/** One actor's brain at work, with its memory and its progress. */
export class BrainRunner {
  readonly memory: Memory;
  readonly #environment: BrainEnvironment;
  readonly #brain: Brain;
  readonly #body: Entity;
  #progress: BrainData["progress"];
  #begun: BegunCommand | null;
  /** Undefined for a brain that may not sleep. */
  readonly #copier: ReturnType<typeof copierOf>;
  #sleepFromActing: Sleep | undefined;
  #sleepFromReacting: Sleep | undefined;

  constructor(environment: BrainEnvironment, body: Entity, brain: Brain, data: BrainData) {
    this.memory = new Memory(environment.real, body, environment.briefing, data.memory);
    this.#environment = environment;
    this.#brain = brain;
    this.#copier = environment.real.rules.isPlain ? undefined : copierOf(brain);
    this.#body = body;
    this.#progress = data.progress;
    this.#begun = data.errand;
  }

  /** Takes in what has happened, and reacts. `memoryOf` gives the memory of an actor who is telling what it knows. */
  sense(tickEvents: TickEvents, memoryOf: (id: string) => Memory | undefined): void {
    const { at } = this.#body;
    const ownTick = isActing(tickEvents.acted, this.#body);
    const { revision } = this.memory;
    const percepts = this.memory.update(tickEvents, memoryOf);
    const inputs = this.#inputs();
    if (percepts.length === 0) {
      // Outside its own ticks it reacts to news only, so that its mind keeps no count of what others do unseen.
      if (!ownTick && this.#progress && revision === inputs.memoryRevision) return;
      if (ownTick && this.#sleepFromReacting?.lasts(this.#environment.real, inputs)) return;
    }
    const all = ownTick ? [...percepts, { type: "moved", at, friendly: true, sense: "touch" }] : percepts;
    const call = this.#callBrain(undefined, percepts, (mind, progress) =>
      this.#brain.react(mind, progress, all),
    );
    this.#sleepFromReacting = ownTick && percepts.length === 0 ? this.#sleepAfter(call, inputs) : undefined;
  }

  act(runner: StepRunner): void {
    const { canAct } = this.#body;
    // What it was in the middle of is dropped, not taken up later from halfway.
    if (!canAct || this.#body.suffers("pushed")) this.#begun = null;
    if (!canAct) return;
    this.memory.readBody();
    const inputs = this.#inputs();
    if (this.#sleepFromActing?.lasts(this.#environment.real, inputs)) return;
    const call = this.#callBrain(runner, undefined, (mind, progress) => this.#brain.act(mind, progress));
    const unfinished = call?.unfinished ?? null;
    if (!sameJson(unfinished, this.#begun)) this.#begun = unfinished;
    this.#sleepFromActing = this.#sleepAfter(call, inputs);
  }

  toJSON(): BrainData {
    return {
      id: this.#body.id,
      memory: this.memory.toJSON(),
      progress: this.#progress,
      errand: this.#begun,
    };
  }

  #inputs(): BrainInputs {
    return { memoryRevision: this.memory.revision, progress: this.#progress?.value, begun: this.#begun };
  }

  /** A brain that is being traced stays awake, so that each tick has its reasons. */
  #sleepAfter(call: BrainCall | undefined, before: BrainInputs): Sleep | undefined {
    const { real } = this.#environment;
    if (!call || !this.#copier || call.trace || call.wakeAt <= real.clock.time) return undefined;
    const changedNothing = call.requestedEmote === undefined && areSameInputs(before, this.#inputs());
    return changedNothing ? new Sleep(real, before, call) : undefined;
  }

  /** The brain works on a copy of its progress, so that a throw leaves no trace. */
  #callBrain(
    runner: StepRunner | undefined,
    percepts: readonly Percept[] | undefined,
    work: (mind: Mind, progress: Json) => void,
  ): BrainCall | undefined {
    const { real, onDecision } = this.#environment;
    const { id } = this.#body;
    const trace = onDecision && { tasks: [], notes: [], changes: [] };
    const call = new BrainCall(real, this.memory, { runner, begun: this.#begun, trace });
    try {
      this.memory.state.secrets.openFor(() => {
        const value = this.#progress
          ? (this.#copier?.copy ?? cloneJson)(this.#progress.value)
          : this.#brain.start(call);
        work(call, value);
        const kept = checkedCopy(value, PROGRESS, this.#progress?.value);
        if (kept !== this.#progress?.value) this.#progress = { value: kept };
      });
    } catch (error) {
      runner?.undo();
      real.rules.onFault(error);
      return undefined;
    }
    const { requestedEmote: emote } = call;
    if (emote !== undefined && real.store.get(id) && emote !== this.#body.emote)
      real.transactions.run(undefined, () => real.transactions.update(id, { emote }));
    if (trace) onDecision({ actor: id, ...this.#circumstances(percepts), ...trace });
    return call;
  }

  #circumstances(
    percepts: readonly Percept[] | undefined,
  ): Pick<Decision, "turn" | "tick" | "sensed" | "state"> {
    const { turn, tick } = this.#environment.real.clock;
    const inSight = percepts ? this.memory.recall(anything.where(({ remembered }) => !remembered)) : [];
    const sensed = [
      ...inSight.map(({ name, sense }) => `${name} by ${sense}`),
      ...(percepts ?? []).map(({ type, sense }) => `${type} by ${sense}`),
    ];
    return {
      turn,
      tick,
      sensed,
      state: (this.#progress && this.#brain.describe?.(this.#progress.value)) ?? "",
    };
  }
}
