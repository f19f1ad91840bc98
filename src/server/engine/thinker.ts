import type { CommandData } from "../../../shared/protocol/frame.ts";
import { cloneJson, type Json, sameJson } from "../../../shared/protocol/json.ts";
import type { Brain, Mind, Percept, Status } from "./brain.ts";
import { Command } from "./command.ts";
import type { CommandDefinition } from "./command-definition.ts";
import { MAX_FREE_STEPS } from "./controller.ts";
import { Entity } from "./entity.ts";
import { coverage, entitiesOn, type Happenings, learnings, redact } from "./perception.ts";
import { type EntityData, Scene } from "./scene.ts";
import { type Recording, Stage } from "./stage.ts";
import { learn } from "./view.ts";

/** A command that a brain has begun, with the steps left. */
interface Errand {
  readonly command: CommandData;
  readonly steps: readonly Json[];
  readonly aims: readonly number[];
}

export interface ThinkerData {
  readonly id: string;
  readonly route: readonly number[];
  readonly memory: readonly EntityData[];
  /** The brain's own; null until it has started. */
  readonly progress: { readonly value: Json } | null;
  readonly errand: Errand | null;
}

/** What a brain has done so far in one call. */
interface Effort {
  readonly done: Recording[];
  stepsLeft: number;
  errand: Errand | null;
}

/** One actor's brain at work: its memory, its progress, and the only place where either meets the world. */
export class Thinker {
  readonly #real: Stage;
  readonly #brain: Brain;
  readonly #body: Entity;
  readonly #route: readonly number[];
  readonly #memory: Stage;
  #progress: ThinkerData["progress"];
  #errand: Errand | null;

  constructor(real: Stage, body: Entity, brain: Brain, data: ThinkerData) {
    this.#real = real;
    this.#brain = brain;
    this.#body = body;
    this.#route = data.route;
    this.#memory = new Stage(real.rules, new Scene(data.memory), real.clock);
    this.#progress = data.progress;
    this.#errand = data.errand;
  }

  get doing(): string | undefined {
    return this.#progress ? this.#brain.describe?.(this.#progress.value) : undefined;
  }

  sense(happenings: Happenings): void {
    const { world, scene, rules, clock } = this.#real;
    const { id, side } = this.#body;
    const covered = coverage(this.#body, world);
    const seen = entitiesOn(scene, covered).map((entity) =>
      entity.id === id ? entity : redact(rules.kind(entity.kind), entity, side),
    );
    const destroyed = happenings.removed.filter(({ at }) => covered.has(at)).map((entity) => entity.id);
    for (const learning of learnings(rules, this.#memory.scene, {
      covered,
      seen,
      destroyed,
      time: clock.time,
    })) {
      learn(this.#memory.scene, learning);
    }
    const percepts = happenings
      .reaching(side, [this.#body], covered)
      .map(({ type, at, audience, cause }): Percept => {
        const placed =
          at !== null && (covered.has(at) || (typeof audience === "object" && "earshot" in audience));
        return { type, at: placed ? at : null, friendly: cause === side };
      });
    this.#think(0, (mind, progress) => this.#brain.react(mind, progress, percepts));
  }

  act(): Recording[] {
    // Whatever it was doing is dropped once it cannot act, not taken up again later from halfway.
    if (!this.#body.canAct) this.#errand = null;
    if (!this.#body.canAct) return [];
    const effort = this.#think(MAX_FREE_STEPS, (mind, progress) => this.#brain.act(mind, progress));
    this.#errand = effort.errand;
    return effort.done;
  }

  toJSON(): ThinkerData {
    const memory = this.#memory.scene.all();
    return { id: this.#body.id, route: this.#route, memory, progress: this.#progress, errand: this.#errand };
  }

  /** The brain works on a copy of its progress, so that a throw leaves no trace. */
  #think(stepsLeft: number, thought: (mind: Mind, progress: Json) => void): Effort {
    const effort: Effort = { done: [], stepsLeft, errand: null };
    const emotes: (string | null)[] = [];
    const mind: Mind = {
      body: this.#feelBody(),
      world: this.#memory.world,
      route: this.#route,
      time: this.#real.clock.time,
      act: (definition, input) => this.#attempt(effort, definition, input),
      emote: (sign) => void emotes.push(sign),
    };
    try {
      this.#memory.withSecrets(() => {
        const value = this.#progress ? cloneJson(this.#progress.value) : this.#brain.start(mind);
        thought(mind, value);
        this.#progress = { value };
      });
    } catch (error) {
      for (const recording of effort.done.toReversed()) this.#real.revert(recording);
      this.#real.rules.onFault(error);
      return { done: [], stepsLeft: 0, errand: null };
    }
    const emote = emotes.at(-1);
    if (emote !== undefined && this.#real.scene.get(this.#body.id)) {
      this.#real.record(null, () => this.#real.update(this.#body.id, { emote }));
    }
    return effort;
  }

  #attempt(effort: Effort, definition: CommandDefinition, input: object): Status {
    const data = dataOf(definition, this.#body.id, input);
    const command = new Command(definition, data);
    const aims = command.aims(this.#memory);
    const begun = this.#errand;
    const carriesOn = begun && sameJson([begun.command, begun.aims], [data, aims]);
    const expansion = carriesOn ? { ok: true as const, steps: begun.steps } : command.expand(this.#memory);
    if (!expansion.ok) return "failure";

    const steps = [...expansion.steps];
    for (let step = steps[0]; step !== undefined && effort.stepsLeft > 0; step = steps[0]) {
      const result = command.perform(this.#real, step);
      if (!result.ok && result.code === "no-points") break;
      this.#errand = null;
      if (!result.ok) return "failure";
      steps.shift();
      effort.done.push(result.recording);
      effort.stepsLeft = result.cost > 0 ? 0 : effort.stepsLeft - 1;
      this.#feelBody();
    }
    if (steps.length === 0) return "success";
    effort.errand ??= { command: data, steps, aims };
    return "running";
  }

  /** An actor always knows the state of its own body. */
  #feelBody(): Entity {
    const { id } = this.#body;
    const body = this.#real.scene.get(id);
    if (body) this.#memory.scene.set(id, body);
    const felt = this.#memory.entity(id);
    if (!felt) throw new Error(`${id} has a mind but no body.`);
    return felt;
  }
}

function dataOf({ label }: CommandDefinition, actor: string, input: object): CommandData {
  const given = Object.entries(input).filter(([, value]) => value !== undefined);
  const sent = given.map(([name, value]) => [name, value instanceof Entity ? value.id : value]);
  return { ...Object.fromEntries(sent), type: label, actor };
}
