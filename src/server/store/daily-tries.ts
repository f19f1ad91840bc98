/** Which profiles have had their first try of a daily level. */
import type { Kysely } from "kysely";
import type { Standing } from "../../../shared/protocol/my-matches.ts";
import { idsOf } from "./lasting-ids.ts";
import type { Daily, FirstTry } from "./profile-data.ts";
import { membersOf } from "./profile-joins.ts";
import { statement, type Transact } from "./statement.ts";
import type { Tables } from "./tables.ts";

/** Only today's are asked for. The others are kept for so long in case a clock is wrong. */
const KEPT_MS = 7 * 24 * 60 * 60 * 1000;

/** The UTC date, such as "2026-12-31". Such texts sort as their days do. */
export function dayOf(time: number): string {
  return new Date(time).toISOString().slice(0, 10);
}

/** A guard, so that of two matches that start at once, only one can be stored as a profile's first try. */
export const addTries = statement(
  { day: "text", game: "text", level_name: "text", profile: "text", match_id: "text" },
  ({ values }) =>
    `insert into daily_tries (day, game, level_name, profile, match_id) ${values} on conflict do nothing`,
  { isGuard: true },
);

const dropTries = statement(
  { day: "text" },
  ({ using }) => `delete from daily_tries ${using} where daily_tries.day < :day`,
);

export async function whoHasTried(
  db: Kysely<Tables>,
  { day, game, level_name }: Daily,
  profiles: readonly string[],
): Promise<FirstTry[]> {
  const tries = db
    .selectFrom("daily_tries")
    .leftJoin("matches", "matches.id", "daily_tries.match_id")
    .select(["matches.id", "matches.stage"])
    .where("daily_tries.day", "=", day)
    .where("daily_tries.game", "=", game)
    .where("daily_tries.level_name", "=", level_name);
  const tried: FirstTry[] = [];
  for (const profile of profiles) {
    // Profiles that were joined may each have had one.
    const matches = await tries.where("daily_tries.profile", "in", idsOf(profile)).execute();
    let isRunning = false;
    for (const { id, stage } of matches)
      isRunning ||= id !== null && stage !== "over" && !(await hasLeft(db, id, profile));
    if (matches.length > 0) tried.push({ profile, isRunning });
  }
  return tried;
}

/** A match that has only just been created has no seats in the index yet. */
async function hasLeft(db: Kysely<Tables>, id: string, profile: string): Promise<boolean> {
  const seats = await db
    .selectFrom("seats")
    .select("data")
    .where("match_id", "=", id)
    .where("profile", "in", membersOf(profile))
    .execute();
  const standings = seats.map(({ data }): Standing => JSON.parse(data));
  return standings.length > 0 && standings.every(({ isOut }) => isOut);
}

/** Never rejects: what is left goes the next time. */
export async function dropOldTries(transact: Transact): Promise<void> {
  await transact([dropTries([{ day: dayOf(Date.now() - KEPT_MS) }])]);
}
