import type { Coroutine } from "../../../../shared/coroutine.ts";
import type { CommandData } from "../../../../shared/protocol/frame.ts";
import type { Mark } from "../../../../shared/protocol/marks.ts";
import type { Answer } from "../../../../shared/protocol/reply.ts";
import type { Entity } from "../world/entity.ts";
import type { World } from "../world/world.ts";
import type { Price } from "./command.ts";

/** All that a bot is given, which is all that a player in its seat would have. */
export interface BotSeat {
  /** What its side knows, and the same with the side's plans carried out. Neither can be changed. */
  readonly view: World;
  readonly world: World;
  /** Its own, as the plans leave them. */
  readonly actors: readonly Entity[];
  /** How many commands it has queued. */
  readonly planned: number;
  readonly canCommit: boolean;
  /** What a player is shown of an entity: what it watches, and what it means to do. */
  marksOf(entity: Entity): readonly Mark[];
  /** The types of the commands that are open to players. */
  readonly commands: readonly string[];
  options(actor: Entity, type?: string): CommandData[];
  preview(command: CommandData): Answer<Price>;
  /** From 0 up to 1. It has nothing to do with the match's dice. */
  random(): number;
  /** A draft of its own to search on, which starts from the side's plan. @internal */
  scratchDraft?(): ScratchDraft;
}

export interface PlannedCommand extends Price {
  readonly command: CommandData;
}

/** What a `score` is told besides the draft. It can stand as the owner in `world.get` and `world.the`. */
export interface ScoredPlan {
  readonly side: string;
  readonly seat: number;
  /** What the side knows, before any plan. */
  readonly view: World;
  /** The seat's commands, oldest first, each with its cost and the chance that its rolls succeed. */
  readonly plan: readonly PlannedCommand[];
  /** The chance that all of them do. */
  readonly odds: number;
}

/** How good a draft is for a seat: the higher the better. */
export type Score = (draft: World, plan: ScoredPlan) => number;

export interface ScratchDraft {
  /** The seat's commands that are queued already. */
  readonly queued: readonly PlannedCommand[];
  /** Rewinds to where these commands differ from those that it last held, and executes the rest. */
  show(commands: readonly CommandData[]): void;
  /** For each actor and type, commands with every mix of candidates, in an order left to `random`. Not all are accepted. */
  untried(random: () => number, actor?: string): Iterator<CommandData | undefined>[];
  /** Scores the draft with one command more, or with none. Undefined if the command is refused. */
  score(score: Score, command?: CommandData): (Price & { readonly score: number }) | undefined;
}

export type Move = CommandData | "commit" | "endTurn";

/** A bot that may return a generator. Other matches get the thread at each `yield`. */
export type SlowBot = (seat: BotSeat) => Move | Coroutine<Move>;

/** Gives a seat's next move. It is asked again after each, and keeps no state. */
export type Bot = (seat: BotSeat) => CommandData | "commit" | "endTurn";

export function isMove(result: ReturnType<SlowBot>): result is Move {
  return typeof result === "string" || !(Symbol.iterator in result);
}
