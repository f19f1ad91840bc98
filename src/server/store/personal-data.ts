/** All that the store keeps of a player outside the matches themselves. A table that names a player belongs to one of these parts. */
import { accountData } from "./account-personal-data.ts";
import { historyData, leaderboardData } from "./leaderboard-data.ts";
import type { PersonalData } from "./personal-part.ts";
import { deviceData, recordData } from "./personal-profile.ts";
import { reportData } from "./reports.ts";
import { sanctionData } from "./sanctions.ts";

/** By the names that they have in a download. */
export const PERSONAL_DATA: Readonly<Record<string, PersonalData>> = {
  record: recordData,
  history: historyData,
  leaderboards: leaderboardData,
  reports: reportData,
  sanctions: sanctionData,
  account: accountData,
  devices: deviceData,
};
