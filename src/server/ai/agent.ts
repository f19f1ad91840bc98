import { frozen, type Json } from "../../../shared/json.ts";
import { ownTime } from "../engine/brains/own-time.ts";
import type { Mind, Status } from "../engine/definition/brain.ts";
import type { CommandDefinition } from "../engine/definition/command.ts";
import type { Selector } from "../engine/definition/selector.ts";
import type { Given, Inputs } from "../engine/definition/target.ts";
import { readVariable, type Variable, type Variables } from "../engine/definition/variable.ts";
import type { Entity } from "../engine/world/entity.ts";
import type { World } from "../engine/world/world.ts";

/** A value that is fixed, or a variable, to which each state can give a value of its own with `param`. */
export type Setting<T extends number | string | boolean> = T | Variable<T>;

/** What tasks and conditions are given: a mind, and the blackboard that they share. */
export class Agent implements Mind {
  readonly body: Entity;
  readonly world: World;
  readonly trace: Mind["trace"];
  readonly #mind: Mind;
  readonly #progress: { board: Variables };

  /** @internal */
  constructor(mind: Mind, progress: { board: Variables }) {
    this.body = mind.body;
    this.world = mind.world;
    this.trace = mind.trace;
    this.#mind = mind;
    this.#progress = progress;
    Object.defineProperty(this, "time", OWN_TIME);
  }

  /** In ticks. A brain that reads it is asked again on the next. */
  get time(): number {
    return this.#mind.time;
  }

  /** Whether `time` has come to this. A brain that asks can sleep until it has. */
  hasReached(time: number): boolean {
    return this.#mind.hasReached?.(time) ?? this.time >= time;
  }

  /** @internal */
  stayAwake(): void {
    this.#mind.stayAwake?.();
  }

  get<T extends Json>(variable: Variable<T>): T {
    return readVariable(this.#progress.board, variable);
  }

  /** What a setting comes to now. */
  read<T extends number | string | boolean>(setting: Setting<T>): T {
    return typeof setting === "object" ? this.get(setting) : setting;
  }

  set<T extends Json>(variable: Variable<T>, value: NoInfer<T>): void {
    const { name } = variable;
    // The stored progress shares the old board.
    this.#progress.board = { ...this.#progress.board, [name]: frozen(value, `The variable "${name}"`) };
  }

  recall<E extends Entity>(selector: Selector<E>): E[] {
    return this.#mind.recall(selector);
  }

  random(): number {
    return this.#mind.random();
  }

  act<I extends Inputs>(command: CommandDefinition<I>, input: Given<I>): Status {
    return this.#mind.act(command, input);
  }

  emote(sign: string | null): void {
    this.#mind.emote(sign);
  }
}

const OWN_TIME = ownTime(Agent.prototype);
