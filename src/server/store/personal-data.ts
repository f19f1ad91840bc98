/** All that the store keeps of a player outside the matches themselves. A table that names a player belongs to one of these parts. */

import type { Kysely } from "kysely";
import { ACCOUNT_DATA } from "./account-personal-data.ts";
import { historyData, leaderboardData } from "./leaderboard-data.ts";
import { deviceData, recordData } from "./personal-profile.ts";
import { reportData } from "./reports.ts";
import { sanctionData } from "./sanctions.ts";
import type { Tables } from "./tables.ts";

/** `members` are the ids that have been joined into one profile. Each call is safe to repeat. */
export interface PersonalData {
  /** For the player's download, as JSON: no secret, no id of a profile, and nothing that they may not know. */
  read(db: Kysely<Tables>, members: readonly string[]): Promise<unknown>;
  /** Afterwards no row holds one of these ids, or a name that they had. */
  erase(db: Kysely<Tables>, members: readonly string[]): Promise<void>;
  rename?(db: Kysely<Tables>, members: readonly string[], name: string): Promise<void>;
}

/** By the names that they have in a download. */
export const PERSONAL_DATA: Readonly<Record<string, PersonalData>> = {
  record: recordData,
  history: historyData,
  leaderboards: leaderboardData,
  reports: reportData,
  // Before the account, which it needs to erase.
  sanctions: sanctionData,
  account: ACCOUNT_DATA,
  devices: deviceData,
};
