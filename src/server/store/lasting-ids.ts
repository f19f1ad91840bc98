/**
 * An account's lasting id is made from its issuer and subject, so it is the same when its owner signs in after an
 * erasure. What erasing must be no way out of is moved to that id: a mute or a ban, open reports, and daily tries.
 */
import { type Kysely, type RawBuilder, sql } from "kysely";
import type { Tables } from "./tables.ts";

const PREFIX = "account-";

function isLastingId(id: string): boolean {
  return id.startsWith(PREFIX);
}

/** For an `in`: every id of this player's, which is the members of their profile and their account's lasting id. */
export function idsOf(player: string): RawBuilder<string> {
  const profile = sql`coalesce((select profile from profile_joins where member = ${player}), ${player})`;
  return sql`(select ${profile} union all select member from profile_joins where profile = ${profile}
    union all select ${sql.lit(PREFIX)} || id from player_accounts where profile = ${profile})`;
}

/** Undefined for a guest. */
export async function lastingIdOf(db: Kysely<Tables>, profile: string): Promise<string | undefined> {
  if (isLastingId(profile)) return profile;
  const query = db.selectFrom("player_accounts").select("id").where("profile", "=", profile);
  const account = await query.executeTakeFirst();
  return account && PREFIX + account.id;
}

/** The profile of one who has signed in again. Any other id is returned as it is. */
export async function presentIdOf(db: Kysely<Tables>, id: string): Promise<string> {
  if (!isLastingId(id)) return id;
  const query = db.selectFrom("player_accounts").select("profile").where("id", "=", id.slice(PREFIX.length));
  return (await query.executeTakeFirst())?.profile ?? id;
}

/** To be called before the members are erased. */
export async function keepUnder(
  db: Kysely<Tables>,
  lastingId: string,
  members: readonly string[],
): Promise<void> {
  const player = sql<string>`cast(${lastingId} as text)`;
  const sanctions = db
    .selectFrom("player_sanctions")
    .select([player.as("player"), "kind", "until"])
    .where("player", "in", members)
    .where("kind", "<>", "rename")
    // Of two of a kind, which members can have brought, the longer.
    .orderBy(sql`until is null`, "desc")
    .orderBy("until", "desc");
  await db
    .insertInto("player_sanctions")
    .columns(["player", "kind", "until"])
    .expression(sanctions)
    .onConflict((conflict) => conflict.doNothing())
    .execute();
  const tries = db.selectFrom("daily_tries").select(["day", "game", "level_name", player.as("profile")]);
  await db
    .insertInto("daily_tries")
    .columns(["day", "game", "level_name", "profile"])
    .expression(tries.where("profile", "in", members))
    .onConflict((conflict) => conflict.doNothing())
    .execute();
  await db
    .updateTable("player_reports")
    .set({ player: lastingId })
    .where("player", "in", members)
    .where("closed_at", "is", null)
    .execute();
}
