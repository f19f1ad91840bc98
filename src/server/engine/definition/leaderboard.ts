import type { LeaderboardInfo } from "../../../../shared/protocol/game-info.ts";
import type { World } from "../world/world.ts";

/** A game's own score, by which each level ranks its players. */
export interface LeaderboardDefinition {
  /** Asked of the real world for each seat, once the match is over. Undefined leaves the seat without a score. */
  score(world: World, seat: number): number | undefined;
  /** "Score" by default. */
  readonly label?: string;
  /** "highest" by default. */
  readonly best?: "highest" | "lowest";
  /** The names of the lobby's choices that change the challenge. Each combination of their values has its own board. */
  readonly per?: readonly string[];
}

export function leaderboardInfoOf(definition: LeaderboardDefinition): LeaderboardInfo {
  const { label = "Score", best = "highest", per = [] } = definition;
  return { label, best, per };
}

/** It throws if the game's code does, or returns what cannot be ranked. */
export function checkedScore(
  definition: LeaderboardDefinition,
  world: World,
  seat: number,
): number | undefined {
  const score = definition.score(world, seat);
  if (score === undefined) return undefined;
  if (typeof score === "number" && Math.abs(score) <= Number.MAX_SAFE_INTEGER) return score;
  throw new RangeError(
    `The leaderboard's score for seat ${seat} is ${String(score)}. It must be undefined, or a number within ±(2^53 - 1).`,
  );
}
