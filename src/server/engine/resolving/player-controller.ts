import { sameJson } from "../../../../shared/json.ts";
import { OFF_BOARD } from "../../../../shared/protocol/frame.ts";
import type { Refusal } from "../../../../shared/protocol/reply.ts";
import { type Command, commandOf } from "../commands/command.ts";
import type { StepRunner, TakenStep } from "../commands/step-runner.ts";
import type { CommandQueue, RunningCommand } from "../planning/command-queue.ts";
import { Draft } from "../planning/draft.ts";
import type { Entity } from "../world/entity.ts";
import type { Rules } from "../world/rules.ts";
import type { WorldState } from "../world/world-state.ts";
import type { Controller } from "./controller.ts";

/** A step that the view allows and the world refuses is tried this often. The cause is hidden. */
const MAX_FAILURES = 2;

/** Why an actor did not do as it was told, in words for its side. */
export interface Setback {
  readonly type: "halted" | "interrupted";
  /** As the view has it. */
  readonly actor: Entity;
  /** Follows the actor's name, as in "ran out of time." */
  readonly text: string;
  /** The same for a plan's warning, as in "Runs out of time". */
  readonly warning: string;
}

/** A side, as far as the controller of its actors knows it. Its view and its commands use the side's own ids. */
export interface ControlledSide {
  readonly commands: CommandQueue;
  readonly view: WorldState;
  /** Undefined if its actors act on the view itself. */
  readonly aliases?: { of(worldId: string): string | undefined; worldId(alias: string): string };
  onSetback(setback: Setback): void;
  /** `command` is as it was before these steps. */
  onSteps(command: RunningCommand, taken: readonly TakenStep[]): void;
  /** The world has refused a step. */
  onRefused?(command: Command, refusal: Refusal): void;
  /** A command has been given new steps, as its way was barred or its target has moved. */
  onReplanned?(command: RunningCommand): void;
}

/**
 * Controls a side's actors from what its seats queued. It learns from the world only whether a step
 * worked: ways round, and the reasons that players are given, are all worked out on the view.
 */
export class PlayerController implements Controller {
  readonly #rules: Rules;
  readonly #side: ControlledSide;
  readonly #commands: CommandQueue;

  constructor(side: ControlledSide) {
    this.#rules = side.view.rules;
    this.#side = side;
    this.#commands = side.commands;
  }

  get busy(): boolean {
    return this.#commands.unfinished.length > 0;
  }

  rankOf({ id }: Entity): number {
    const actor = this.#aliasOf(id);
    return this.#commands.unfinished.find(({ command }) => command.actor === actor)?.id ?? 0;
  }

  act(body: Entity, runner: StepRunner): void {
    const actor = this.#aliasOf(body.id);
    while (actor !== undefined && !runner.isSpent) {
      const running = this.#commands.next(actor);
      if (!running || !this.#advance(running, body, runner)) return;
    }
  }

  /** Once the side has perceived a tick: stops those who were interrupted, and plans again where that is needed. */
  review(interrupted: readonly string[]): void {
    const { view } = this.#side;
    for (const id of interrupted) this.#commands.drop(this.#aliasOf(id) ?? "");
    for (const { command } of this.#commands.unfinished) {
      if (view.store.get(command.actor)?.controller !== "seat") this.#commands.drop(command.actor);
    }
    for (const running of this.#commands.running) this.#reconsider(running);
  }

  /** An actor has come upon an enemy that the side did not know of. */
  sighted(actor: string, enemy: string): void {
    const { handles } = this.#side.view;
    const body = handles.get(actor);
    const hasCommands = this.#commands.unfinished.some(({ command }) => command.actor === actor);
    if (body?.kind.halts(body) && body.altitude === 0 && hasCommands)
      this.#stop(actor, {
        type: "halted",
        text: `halts on seeing ${handles.get(enemy)?.name}.`,
        warning: "Halts",
      });
  }

  /** Drops whatever the turn's ticks did not suffice for. */
  abandon(): void {
    const actors = new Set(this.#commands.unfinished.map(({ command }) => command.actor));
    for (const actor of actors)
      this.#stop(actor, { type: "interrupted", text: "ran out of time.", warning: "Runs out of time" });
  }

  /** Takes as many steps of a command as it can now. Whether that finished it. */
  #advance(running: RunningCommand, body: Entity, runner: StepRunner): boolean {
    const { script, failures } = running;
    const { aliases } = this.#side;
    const planned = commandOf(this.#rules, running.command);
    const command = aliases ? planned?.renamed((id) => aliases.worldId(id)) : planned;
    if (!command) {
      this.#commands.update(running, script, failures + 1);
      return false;
    }
    const { taken, refusal } = runner.run(
      command,
      script.steps.map(({ step }) => step),
      (index) => !this.#mustYield(running, body, script.steps[index]?.at ?? body.at),
    );
    if (taken.length > 0) this.#side.onSteps(running, taken);
    if (refusal) this.#side.onRefused?.(command, refusal);
    const steps = script.steps.slice(taken.length);
    const failed = (taken.length > 0 ? 0 : failures) + (refusal ? 1 : 0);
    this.#commands.update(running, { steps, aims: script.aims }, failed);
    return steps.length === 0;
  }

  /**
   * The draft ran earlier commands first. So an actor leaves alone the way that they have yet to go and whatever
   * they are aimed at, itself included: it neither steps there nor, say, closes a door there.
   */
  #mustYield(running: RunningCommand, body: Entity, to: number): boolean {
    const touched = to === body.at ? running.script.aims : [to];
    for (const { id, script } of this.#commands.unfinished) {
      if (id >= running.id || !script) continue;
      for (const node of script.aims) if (node === body.at || touched.includes(node)) return true;
      for (const { at } of script.steps) if (touched.includes(at)) return true;
    }
    return false;
  }

  #reconsider(running: RunningCommand): void {
    if (this.#commands.unfinished.some(({ id }) => id < running.id)) {
      // What it needs may be yet to happen, such as a teammate opening a door.
      this.#commands.update(running, running.script, 0);
      return;
    }
    const { view } = this.#side;
    const { command, script, failures } = running;
    if (failures === 0 && sameJson(commandOf(this.#rules, command)?.aims(view), script.aims)) return;

    const obstacle = failures > 0 ? groundInTheWay(view, running) : undefined;
    if (obstacle) {
      this.#interrupt(command.actor, obstacle);
      return;
    }
    const draft = new Draft(this.#rules, view.store, view.clock);
    const afresh = draft.attemptListed(command);
    if (afresh.ok && failures < MAX_FAILURES) {
      this.#commands.update(running, afresh.script, failures);
      this.#side.onReplanned?.(running);
      return;
    }
    const asPlanned = draft.attemptListed(command, script);
    // Who is in the way says more than that the way round is too long.
    const refusal = !asPlanned.ok && asPlanned.code === "blocked" ? asPlanned : afresh;
    this.#interrupt(command.actor, refusal.ok ? "Something unseen prevents it." : refusal.message);
  }

  #interrupt(actor: string, why: string): void {
    this.#stop(actor, { type: "interrupted", text: `stops. ${why}`, warning: `Stops: ${why}` });
  }

  #aliasOf(id: string): string | undefined {
    return this.#side.aliases ? this.#side.aliases.of(id) : id;
  }

  #stop(id: string, setback: Omit<Setback, "actor">): void {
    const actor = this.#side.view.handles.get(id);
    if (actor) this.#side.onSetback({ ...setback, actor });
    this.#commands.drop(id);
  }
}

/** A plan that the ground has proved wrong is not made again: any way round it would be one that its player never saw. */
function groundInTheWay({ store }: WorldState, { command, script }: RunningCommand): string | undefined {
  const to = script.steps[0]?.at ?? OFF_BOARD;
  if (!store.ground || to === OFF_BOARD || to === store.get(command.actor)?.at) return undefined;
  const { ground } = store.ground.cellAt(to);
  if (ground === "floor") return undefined;
  return ground === "wall" ? "A wall is in the way." : "There is no ground ahead.";
}
