import type { Outcome } from "../../../../shared/protocol/frame.ts";
import type { Achievement } from "../../../../shared/protocol/game-info.ts";
import type { Entity } from "../world/entity.ts";
import type { World } from "../world/world.ts";
import type { CommandDefinition } from "./command.ts";
import { defineEvent, type Topic } from "./topic.ts";

export interface Handler<Details = unknown> {
  readonly topic: Topic<Details>;
  /** What it can award, for players to look forward to. @internal */
  readonly awards?: readonly Achievement[];
  handle(world: World, details: Details): void;
}

/** A handler runs on the real world, with its secrets open. It may change it, and publish more. */
export function on<Details>(
  topic: Topic<Details>,
  handle: (world: World, details: Details) => void,
): Handler {
  const handler: Handler<Details> = { topic, handle };
  return handler;
}

export interface Movement {
  readonly actor: Entity;
  readonly from: number;
  readonly to: number;
  /** Whether something other than its own step moved it. */
  readonly forced: boolean;
}

/** The events that the engine publishes. */
export const events = {
  turnBegan: defineEvent<{ readonly sides: readonly string[] }>("turnBegan"),
  /** For each actor whose turn begins: with its side's, or under `initiative` on its own. */
  activated: defineEvent<{ readonly actor: Entity }>("activated"),
  /** Before the phase's first turn begins. */
  phaseBegan: defineEvent<{ readonly phase: string }>("phaseBegan"),
  /** For every floor, and for the first after `setup`. Nobody has perceived it yet. */
  floorBegan: defineEvent<{ readonly floor: number; readonly level: string }>("floorBegan"),
  moved: defineEvent<Movement>("moved"),
  /** An actor has taken the last step of a command. */
  performed: defineEvent<{ readonly actor: Entity; readonly command: CommandDefinition }>("performed"),
  /** For each announcement and noise, whoever its audience. */
  announced: defineEvent<{ readonly type: string; readonly about?: Entity; readonly at?: number }>(
    "announced",
  ),
  /** Once per key: for a seat, or with no seat for the match. */
  learnt: defineEvent<{ readonly key: string; readonly seat?: number }>("learnt"),
  /** Once all the keys of a category are known. */
  mastered: defineEvent<{ readonly category: string; readonly seat?: number }>("mastered"),
  /** Like every event, it is published again when the journal is replayed. Effects outside the world belong in `onResult`. */
  ended: defineEvent<{ readonly outcome: Outcome }>("ended"),
};
