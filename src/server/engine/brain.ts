/** What the engine asks of senses and brains. `ai/` has the stock ones. */
import type { Json } from "../../../shared/protocol/json.ts";
import type { CommandDefinition } from "./command-definition.ts";
import type { Entity } from "./entity.ts";
import type { Given, Inputs } from "./target.ts";
import type { World } from "./world.ts";

export interface Sense {
  /** The nodes on which it perceives whatever stands there. */
  covers?(body: Entity, world: World): readonly number[];
  /** Whether it picks up a sound that has this much range left on arrival. */
  hears?(rangeLeft: number): boolean;
}

export type Status = "success" | "failure" | "running";

/** An event, as far as one actor perceived it. */
export interface Percept {
  readonly type: string;
  readonly at: number | null;
  /** Whether the actor's own side caused it. */
  readonly friendly: boolean;
}

/** All that a brain is given. The real world is not in it. */
export interface Mind {
  readonly body: Entity;
  /** The world as this actor sees and remembers it. */
  readonly world: World;
  /** The waypoints of its patrol route, if it has one. */
  readonly route: readonly number[];
  /** In ticks. */
  readonly time: number;
  /**
   * Takes the next step of a command, just as a player's actor would. It is "running" while steps remain
   * or the actor must wait for a tick or for points; ask again next tick, or it is dropped.
   */
  act<I extends Inputs>(command: CommandDefinition<I>, input: Given<I>): Status;
  /** Shows a sign over the actor's head. */
  emote(sign: string | null): void;
}

/** Shared by all actors of a kind. Whatever differs between them is in `progress`, which is stored. */
export interface Brain<Progress extends Json = Json> {
  readonly senses: readonly Sense[];
  start(mind: Mind): Progress;
  /** Runs after every tick, on what the actor has just perceived. */
  react(mind: Mind, progress: Progress, percepts: readonly Percept[]): void;
  /** Runs on each tick in which the actor's side acts. */
  act(mind: Mind, progress: Progress): void;
  /** A word for what it is doing, for traces. */
  describe?(progress: Progress): string;
}
