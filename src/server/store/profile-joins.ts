/**
 * Profiles that have been joined into one. No row of theirs moves: a running match has its players' ids in its journal,
 * and goes on writing under them. Instead, whoever reads a profile reads under all of its members.
 */
import { type Kysely, type RawBuilder, sql } from "kysely";
import { joinRows } from "./board-rows.ts";
import type { Tables } from "./tables.ts";

/** For an `in`: a profile's own id, and those that have been joined into it. */
export function membersOf(profile: string): RawBuilder<string> {
  return sql`(select cast(${profile} as text) union all select member from profile_joins where profile = ${profile})`;
}

/** The id that a member's profile is written under now. */
export async function profileOf(db: Kysely<Tables>, member: string): Promise<string> {
  const join = db.selectFrom("profile_joins").select("profile").where("member", "=", member);
  return (await join.executeTakeFirst())?.profile ?? member;
}

/**
 * Neither may be a member of another. The table stays flat, so that no read follows a chain. The devices, link codes and
 * recovery keys of `from` open `into` from now on, its settings are dropped, and its rows on leaderboards are merged.
 */
export async function joinProfiles(db: Kysely<Tables>, from: string, into: string): Promise<void> {
  for (const table of ["profile_joins", "profile_devices", "profile_codes"] as const)
    await db.updateTable(table).set({ profile: into }).where("profile", "=", from).execute();
  await db.insertInto("profile_joins").values({ member: from, profile: into }).execute();
  await db.deleteFrom("profile_settings").where("profile", "=", from).execute();
  await joinRows(db, from, into);
}
