import { compareIds } from "../../../../shared/protocol/ids.ts";
import type { StepRunner } from "../commands/step-runner.ts";
import type { TickEvents } from "../perception/tick-events.ts";
import type { Controller } from "../resolving/controller.ts";
import type { Entity } from "../world/entity.ts";
import { type BrainData, type BrainEnvironment, BrainRunner } from "./brain-runner.ts";
import { BLANK_MEMORY, type Memory } from "./memory.ts";

/** A rank above that of any command. */
const AFTER_SEATS = 1e9;

/** Controls every actor that is in the hands of a brain. */
export class BrainController implements Controller {
  readonly environment: BrainEnvironment;
  /** By id. Between turns, each is only its data. */
  readonly #brains = new Map<string, BrainRunner | BrainData>();
  readonly #memoryOf = (id: string): Memory | undefined => this.of(id)?.memory;

  constructor(environment: BrainEnvironment, brains: readonly BrainData[]) {
    this.environment = environment;
    for (const data of brains)
      if (environment.real.handles.get(data.id)?.kind.brain) this.#brains.set(data.id, data);
  }

  of(id: string): BrainRunner | undefined {
    const known = this.#brains.get(id);
    if (!known || known instanceof BrainRunner) return known;
    const body = this.environment.real.handles.get(id);
    const runner = body?.kind.brain && new BrainRunner(this.environment, body, body.kind.brain, known);
    if (runner) this.#brains.set(id, runner);
    return runner;
  }

  rankOf({ id }: Entity): number {
    const { turn, tick } = this.environment.real.clock;
    return AFTER_SEATS + shuffled(id, turn, tick);
  }

  act(actor: Entity, steps: StepRunner): void {
    this.of(actor.id)?.act(steps);
  }

  /** Each brain takes in the tick and reacts. One that has just got its actor starts afresh here. */
  sense(tickEvents: TickEvents): void {
    const { store, handles } = this.environment.real;
    for (const id of this.#brains.keys()) if (store.get(id)?.controller !== "brain") this.#dismiss(id);
    for (const { id, controller, kind, isOffBoard } of handles.actors) {
      if (controller !== "brain" || !kind.brain || isOffBoard) continue;
      if (!this.#brains.has(id))
        this.#brains.set(id, { id, memory: BLANK_MEMORY, progress: null, errand: null });
      this.of(id)?.sense(tickEvents, this.#memoryOf);
    }
  }

  /** Keeps only each brain's data, which takes a third of the memory. */
  compact(): void {
    for (const [id, brain] of this.#brains) this.#brains.set(id, dataOf(brain));
  }

  toJSON(): BrainData[] {
    return Array.from(this.#brains.values(), dataOf).sort((a, b) => compareIds(a.id, b.id));
  }

  /** The sign over its head was the brain's, and goes with it. */
  #dismiss(id: string): void {
    const { real } = this.environment;
    this.#brains.delete(id);
    if (real.store.get(id))
      real.transactions.run(undefined, () => real.transactions.update(id, { emote: null }));
  }
}

function dataOf(brain: BrainRunner | BrainData): BrainData {
  return brain instanceof BrainRunner ? brain.toJSON() : brain;
}

/**
 * From 0 up to 1. A fixed order would let two brains undo each other's steps for ever. This one is no secret, so that a
 * forecast can know it, and so a plain multiplicative hash will do.
 */
function shuffled(id: string, turn: number, tick: number): number {
  let hash = mixed(mixed(1, turn), tick);
  for (let index = 0; index < id.length; index++) hash = mixed(hash, id.charCodeAt(index));
  return (mixed(hash, 0) >>> 0) / 2 ** 32;
}

function mixed(hash: number, value: number): number {
  const product = Math.imul(hash ^ value, 0x9e3779b1);
  return product ^ (product >>> 15);
}
