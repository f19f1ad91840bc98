import { type DailyTry, dailyTryOf } from "./definition/daily.ts";
import { progressOf, type Versioned } from "./definition/progress.ts";
import type { World } from "./world/world.ts";

/** What the server knows of a seat's player as a match begins. */
export interface SeatProfile {
  readonly progress?: Versioned | undefined;
  readonly daily?: DailyTry | undefined;
}

/** What is missing sets no variable, so the state and the hash of a game that uses neither stay as they are. */
export function setProfile(world: World, seat: number, { progress, daily }: SeatProfile = {}): void {
  if (progress) world.set(progressOf(seat), progress);
  if (daily) world.set(dailyTryOf(seat), daily);
}
