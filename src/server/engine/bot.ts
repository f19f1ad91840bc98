import type { CommandData, Preview } from "../../../shared/protocol/frame.ts";
import type { Mark } from "../../../shared/protocol/marks.ts";
import type { Answer } from "../../../shared/protocol/reply.ts";
import type { Entity } from "./entity.ts";
import type { World } from "./world.ts";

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
  options(actor: Entity, type?: string): CommandData[];
  preview(command: CommandData): Answer<Preview>;
  /** From 0 up to 1. It has nothing to do with the match's dice. */
  random(): number;
}

/** Gives a seat's next move. It is asked again after each, and keeps no state. */
export type Bot = (seat: BotSeat) => CommandData | "commit" | "endTurn";

/** The chance of stopping that each queued command adds. */
const RESTLESSNESS = 0.08;

/** Plays any game, legally and without a thought. */
export const randomBot: Bot = ({ actors, planned, canCommit, options, random }) => {
  const pick = <T>(items: readonly T[]): T | undefined => items[Math.floor(random() * items.length)];
  const actor = pick(actors.filter(({ canAct }) => canAct));
  if (!actor || random() < planned * RESTLESSNESS) return canCommit && random() < 0.3 ? "commit" : "endTurn";
  const offered = options(actor);
  // By type first, or the many places to walk to would crowd out everything else.
  const type = pick([...new Set(offered.map((command) => command.type))]);
  return pick(offered.filter((command) => command.type === type)) ?? "endTurn";
};
