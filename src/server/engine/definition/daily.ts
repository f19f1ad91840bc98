import type { World } from "../world/world.ts";
import { type Variable, variable } from "./variable.ts";

/** A seat's part in a match on a daily level. */
export type DailyTry = {
  /** The UTC date that the level is of, such as "2026-12-31". */
  readonly day: string;
  /** Whether it is the first try of the seat's profile, and began on that day. */
  readonly counts: boolean;
};

export const dailyTryOf = (seat: number): Variable<DailyTry | null> =>
  variable<DailyTry | null>(`takeback: daily try of seat ${seat}`, null);

/** Undefined unless the match began on a daily level. Ask in `setup`, in a handler, or inside `onResolve`. */
export function dailyOf(world: World, seat: number): DailyTry | undefined {
  return world.get(dailyTryOf(seat)) ?? undefined;
}
