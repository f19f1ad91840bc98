/**
 * A draft says whether commands are allowed. A rehearsal says what will come of them: it plays the coming turn on a
 * copy of the side's view, with the turn policy, the controller and the senses that will play it on the world.
 */

import { OFF_BOARD } from "../../../../shared/protocol/frame.ts";
import type { GroundMap } from "../../../../shared/space/terrain/ground-map.ts";
import { interruptedIn, type TakenStep } from "../commands/step-runner.ts";
import { CommandQueue, type CommandQueueData, type RunningCommand } from "../planning/command-queue.ts";
import type { Draft, Drafted } from "../planning/draft.ts";
import type { Entry } from "../planning/undo-stack.ts";
import { lookAhead } from "../resolving/look-ahead.ts";
import { PlayerController } from "../resolving/player-controller.ts";
import { NOBODY_ACTS } from "../turns/acting.ts";
import type { KnownTurns } from "../turns/order.ts";
import type { Entity } from "../world/entity.ts";
import type { EntityData } from "../world/entity-data.ts";
import type { EntityStore } from "../world/entity-store.ts";
import type { ImaginedState } from "../world/imagined-state.ts";
import type { World } from "../world/world.ts";
import { CommandMarks, StepMarks } from "./command-marks.ts";
import { Watchers } from "./watchers.ts";

const stepCache = new WeakMap<Drafted, StepMarks>();

export class Rehearsal {
  /** By id, the entities that the plan changes, as they are after its last step. */
  readonly ghosts = new Map<string, EntityData>();
  /** The ids of those that it removes. */
  readonly removed = new Set<string>();
  /** As the plan leaves it. */
  ground: GroundMap | undefined;
  /** By entry. */
  readonly commands = new Map<number, CommandMarks>();
  /** By id, what belongs to no entry in the plan: for an actor that has no command, or has begun one. */
  readonly actors = new Map<string, CommandMarks>();
  readonly #state: ImaginedState;
  readonly #queue: CommandQueue;
  readonly #watchers: Watchers;
  /** By actor, the command that it last took a step of, and those that took one in this tick. */
  readonly #lastCommands = new Map<string, CommandMarks>();
  readonly #stepped = new Set<string>();
  readonly #changed = new Set<string>();

  /** `plan` has the steps of every command fixed, as if all had been handed over. It changes `state`, and its clock. */
  constructor(state: ImaginedState, turns: KnownTurns, side: string, plan: CommandQueueData) {
    this.#state = state;
    this.#queue = new CommandQueue(plan);
    this.#watchers = new Watchers(this.#state, side, (actor) => this.#marksNow(actor));
    for (const { id, command } of plan.work) this.actors.set(command.actor, marksIn(this.commands, id));
    this.#play(turns, side);
    this.ground = state.store.ground;
  }

  /** A long plan in real time outlasts its rehearsal. Its ghosts, and the steps of what is left, are then the draft's. */
  completeFrom({ state, results }: Draft, view: EntityStore): void {
    if (this.#queue.unfinished.length === 0) return;
    const left = new Set(this.#queue.unfinished.map(({ id }) => id));
    this.ghosts.clear();
    this.ground = state.store.ground;
    for (const id of view.ids) if (!state.store.get(id)) this.removed.add(id);
    for (const record of state.store.all())
      if (record !== view.get(record.id)) this.ghosts.set(record.id, record);
    for (const drafted of results) {
      if (left.has(drafted.entry.id))
        marksIn(this.commands, drafted.entry.id).steps = draftedSteps(drafted, state.world);
    }
  }

  #play(turns: KnownTurns, side: string): void {
    const [state, watchers] = [this.#state, this.#watchers];
    const players = new PlayerController({
      commands: this.#queue,
      view: state,
      onSteps: (command, taken) => this.#noteSteps(command, taken),
      onReplanned: ({ id, command }) => this.#label(id, command.actor, "Changes course"),
      onSetback: ({ actor, warning }) => this.#noteSetback(actor, warning),
    });
    const ticks = lookAhead(state, turns, side, {
      controllerOf: ({ controller }) => (controller === "seat" ? players : undefined),
      isBusy: () => players.busy,
      onTurnOver: () => players.abandon(),
    });
    watchers.perceive([]);
    for (const { acted, changeSets } of ticks) {
      // An actor that is left in the air comes down without a step.
      for (const { changes } of changeSets) for (const { id } of changes) this.#changed.add(id);
      if (changeSets.length > 0) this.#keepGhosts();
      const all = [...changeSets, ...watchers.step(acted)];
      if (all.length > 0 || acted === NOBODY_ACTS) watchers.perceive(all);
      this.#stepped.clear();
      players.review(interruptedIn(changeSets));
      if (changeSets.length === 0 && !players.busy && watchers.areAbsent) return;
    }
  }

  #noteSteps({ id, command }: RunningCommand, taken: readonly TakenStep[]): void {
    const marks = marksIn(this.commands, id);
    for (const step of taken) {
      marks.steps.add(this.#state.world, command.actor, step);
      this.#watchers.noteStep(step, marks);
    }
    this.#lastCommands.set(command.actor, marks);
    this.#stepped.add(command.actor);
  }

  #noteSetback(actor: Entity, text: string): void {
    const entry = this.#nextOf(actor);
    if (entry && actor.isOffBoard) marksIn(this.commands, entry.id).setback = text;
    else if (entry) this.#label(entry.id, actor.id, text);
  }

  #label(entry: number, actor: string, text: string): void {
    const at = this.#state.store.get(actor)?.at;
    if (at !== undefined && at !== OFF_BOARD)
      marksIn(this.commands, entry).addLabel({ type: "label", tone: "warning", at, text });
  }

  /** What befalls an actor belongs to the command that it is carrying out, or waiting with, or else did last. */
  #marksNow(actor: Entity): CommandMarks {
    const next = this.#stepped.has(actor.id) ? undefined : this.#nextOf(actor);
    return next
      ? marksIn(this.commands, next.id)
      : (this.#lastCommands.get(actor.id) ?? marksIn(this.actors, actor.id));
  }

  #nextOf({ id }: Entity): Entry | undefined {
    return this.#queue.unfinished.find(({ command }) => command.actor === id);
  }

  #keepGhosts(): void {
    for (const id of this.#changed) {
      const record = this.#state.store.get(id);
      if (record) this.ghosts.set(id, record);
      else this.ghosts.delete(id);
      if (!record) this.removed.add(id);
    }
  }
}

function draftedSteps(drafted: Drafted, world: World): StepMarks {
  const known = stepCache.get(drafted);
  if (known) return known;
  const steps = new StepMarks();
  for (const step of drafted.command?.taken ?? []) steps.add(world, drafted.entry.command.actor, step);
  stepCache.set(drafted, steps);
  return steps;
}

function marksIn<Key>(all: Map<Key, CommandMarks>, key: Key): CommandMarks {
  const marks = all.get(key) ?? new CommandMarks();
  all.set(key, marks);
  return marks;
}
