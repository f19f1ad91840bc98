/** Which profiles have had their first try of a daily level. */
import type { Kysely } from "kysely";
import type { Daily } from "./profile-data.ts";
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
  { day: "text", game: "text", level_name: "text", profile: "text" },
  ({ values }) => `insert into daily_tries (day, game, level_name, profile) ${values} on conflict do nothing`,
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
): Promise<string[]> {
  const tries = db
    .selectFrom("daily_tries")
    .select("profile")
    .where("day", "=", day)
    .where("game", "=", game)
    .where("level_name", "=", level_name);
  const tried: string[] = [];
  for (const profile of profiles)
    if (await tries.where("profile", "in", membersOf(profile)).executeTakeFirst()) tried.push(profile);
  return tried;
}

/** Never rejects: what is left goes the next time. */
export async function dropOldTries(transact: Transact): Promise<void> {
  await transact([dropTries([{ day: dayOf(Date.now() - KEPT_MS) }])]);
}
