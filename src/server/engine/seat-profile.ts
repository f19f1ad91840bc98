import { type AccountValues, accountOf } from "./definition/account.ts";
import { type DailyTry, dailyTryOf } from "./definition/daily.ts";
import { progressOf, type Versioned } from "./definition/progress.ts";
import type { World } from "./world/world.ts";

/** What the server knows of a seat's player as a match begins. */
export interface SeatProfile {
  readonly progress?: Versioned | undefined;
  readonly account?: AccountValues | undefined;
  readonly daily?: DailyTry | undefined;
}

/** What is missing sets no variable, so the state and the hash of a game that uses none stay as they are. */
export function setProfile(world: World, seat: number, { progress, account, daily }: SeatProfile = {}): void {
  if (progress) world.set(progressOf(seat), progress);
  if (account) world.set(accountOf(seat), account);
  if (daily) world.set(dailyTryOf(seat), daily);
}
