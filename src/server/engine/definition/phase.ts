import type { TurnPolicy } from "../turns/turn-policy.ts";
import type { World } from "../world/world.ts";
import type { Game } from "./game.ts";

/** A stretch of a match with its own turn policy and commands. */
export interface GamePhase<Name extends string = string> {
  /** By default, its name. */
  readonly label?: string;
  /** A sentence for players. */
  readonly help?: string;
  /** By default the game's, as the host chose it. */
  readonly turns?: TurnPolicy;
  /** The types of the commands that are open in it. One that no phase names is open in all. */
  readonly commands?: readonly string[];
  /** The phase that follows after one turn; or asked of the real world after each turn, until it names one. */
  readonly next?: Name | ((world: World) => string | undefined);
}

export function policyIn(game: Game, phase: string | undefined): TurnPolicy {
  return (phase === undefined ? undefined : game.phases.get(phase)?.turns) ?? game.turns;
}

export function isOpenIn(phases: Game["phases"], phase: string | undefined, type: string): boolean {
  if (phase === undefined || phases.get(phase)?.commands?.includes(type)) return true;
  return [...phases.values()].every(({ commands }) => !commands?.includes(type));
}
