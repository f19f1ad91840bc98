import { type Json, sameJson } from "../../../../shared/json.ts";
import type { CommandData } from "../../../../shared/protocol/frame.ts";
import type { Refusal } from "../../../../shared/protocol/reply.ts";
import { Command } from "../commands/command.ts";
import { cellsSetBy, type StepRunner } from "../commands/step-runner.ts";
import type { Mind, Status } from "../definition/brain.ts";
import type { CommandDefinition } from "../definition/command.ts";
import type { Selector } from "../definition/selector.ts";
import type { Entity } from "../world/entity.ts";
import { issued } from "../world/issued-command.ts";
import type { World } from "../world/world.ts";
import type { WorldState } from "../world/world-state.ts";
import type { Memory } from "./memory.ts";
import { ownTime } from "./own-time.ts";

/** A command that a brain has begun, with the steps left. */
export interface BegunCommand {
  readonly command: CommandData;
  readonly steps: readonly Json[];
  readonly aims: readonly number[];
}

export interface WaitingStep {
  readonly command: Command;
  readonly step: Json;
}

const NOW = -Infinity;

interface CallOptions {
  /** Undefined while it only reacts, and may take no step. */
  readonly runner: StepRunner | undefined;
  readonly begun: BegunCommand | null;
  readonly trace: Mind["trace"];
}

/** One call of a brain: what it is handed, and what it did with that. It plans on the memory, and steps on the world. */
export class BrainCall implements Mind {
  readonly body: Entity;
  readonly world: World;
  readonly trace: Mind["trace"];
  /** The first command that it left unfinished. */
  unfinished: BegunCommand | null = null;
  /** The last emote that it asked for. */
  requestedEmote: string | null | undefined;
  /** The steps that it was refused for want of points. */
  readonly unaffordable: WaitingStep[] = [];
  #wakeAt = Infinity;
  readonly #real: WorldState;
  readonly #memory: Memory;
  readonly #runner: StepRunner | undefined;
  #begun: BegunCommand | null;

  constructor(real: WorldState, memory: Memory, { runner, begun, trace }: CallOptions) {
    this.body = memory.readBody();
    this.world = memory.state.world;
    memory.state.hasReadTime = false;
    this.trace = trace;
    this.#real = real;
    this.#memory = memory;
    this.#begun = begun;
    this.#runner = runner;
    Object.defineProperty(this, "time", OWN_TIME);
  }

  get time(): number {
    return this.#memory.state.readTime();
  }

  /** The time until which the same call, on the same memory and progress, would do the same. */
  get wakeAt(): number {
    return this.#memory.state.hasReadTime ? NOW : this.#wakeAt;
  }

  hasReached(time: number): boolean {
    const hasCome = this.#real.clock.time >= time;
    if (!hasCome) this.#wakeAt = Math.min(this.#wakeAt, time);
    return hasCome;
  }

  stayAwake(): void {
    this.#wakeAt = NOW;
  }

  recall<E extends Entity>(selector: Selector<E>): E[] {
    return this.#memory.recall(selector);
  }

  random(): number {
    this.stayAwake();
    return this.#real.random(this.body.id);
  }

  emote(sign: string | null): void {
    this.requestedEmote = sign;
  }

  /** The steps are worked out on its memory, and each is checked on the world. */
  act(definition: CommandDefinition, input: object): Status {
    const { data } = issued(definition, this.body, input);
    const command = new Command(definition, data);
    const aims = command.aims(this.#memory.state);
    const begun = this.#begun;
    const carriesOn = begun && isSame(begun, data, aims);
    const expansion = carriesOn
      ? { ok: true as const, steps: begun.steps }
      : command.expand(this.#memory.state);
    if (!expansion.ok) return this.#refused(definition, expansion);

    const { taken, refusal } = this.#runner?.run(command, expansion.steps) ?? { taken: [] };
    const hasFailed = refusal !== undefined && refusal.code !== "no-points";
    if (taken.length > 0 || hasFailed) {
      this.#begun = null;
      this.stayAwake();
    } else if (refusal) {
      this.unaffordable.push({ command, step: expansion.steps[0] ?? null });
    }
    if (taken.length > 0) this.#memory.readBody();
    if (this.#real.store.ground) {
      const changed = cellsSetBy(taken).map(([node]) => node);
      this.#memory.learnGround([changed, hasFailed ? command.groundMet(this.#real, refusal) : []]);
    }
    if (hasFailed) return this.#refused(definition, refusal);
    if (taken.length === expansion.steps.length) return "success";
    this.unfinished ??= { command: data, steps: expansion.steps.slice(taken.length), aims };
    return "running";
  }

  #refused({ label }: CommandDefinition, { message }: Refusal): Status {
    this.trace?.notes.push(`${label} was refused: ${message}`);
    return "failure";
  }
}

function isSame({ command, aims }: BegunCommand, data: CommandData, aimsNow: readonly number[]): boolean {
  return sameJson(command, data) && sameJson(aims, aimsNow);
}

const OWN_TIME = ownTime(BrainCall.prototype);
