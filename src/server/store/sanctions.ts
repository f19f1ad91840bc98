/** Mutes, bans and imposed names. One holds for the whole profile, whichever of its members it was given to. */
import type { Expression, ExpressionBuilder, Kysely, SqlBool } from "kysely";
import type { Sanction, SanctionKind, SanctionOf } from "../../../shared/protocol/moderation.ts";
import { idsOf } from "./lasting-ids.ts";
import type { PersonalData } from "./personal-part.ts";
import type { Tables } from "./tables.ts";

const SANCTION = ["kind", "until", "reason", "name"] as const;

function isInForce(where: ExpressionBuilder<Tables, "player_sanctions">): Expression<SqlBool> {
  return where.or([where("until", "is", null), where("until", ">", Date.now())]);
}

/** Of everyone, in the order of their ids. */
export function allSanctions(db: Kysely<Tables>, after: string, limit: number): Promise<SanctionOf[]> {
  const players = db.selectFrom("player_sanctions").select("player").distinct().where(isInForce);
  return db
    .selectFrom("player_sanctions")
    .select(["player", ...SANCTION])
    .select(({ selectFrom }) =>
      selectFrom("player_matches")
        .select("player_matches.name")
        .whereRef("player_matches.player", "=", "player_sanctions.player")
        .limit(1)
        .as("knownAs"),
    )
    .where(isInForce)
    .where("player", "in", players.where("player", ">", after).orderBy("player").limit(limit))
    .orderBy("player")
    .orderBy("kind")
    .execute();
}

/** Those that are in force, the longest first. */
export async function sanctionsOn(db: Kysely<Tables>, player: string): Promise<Sanction[]> {
  const query = db.selectFrom("player_sanctions").select(SANCTION).where(isInForce);
  const rows = await query.where("player", "in", idsOf(player)).execute();
  return rows.sort((a, b) => (b.until ?? Number.MAX_VALUE) - (a.until ?? Number.MAX_VALUE));
}

/** It takes the place of any other of its kind. */
export async function impose(db: Kysely<Tables>, player: string, sanction: Sanction): Promise<void> {
  await lift(db, player, sanction.kind);
  await db
    .insertInto("player_sanctions")
    .values({ player, ...sanction })
    .execute();
}

export async function lift(db: Kysely<Tables>, player: string, kind: SanctionKind): Promise<void> {
  await db
    .deleteFrom("player_sanctions")
    .where("player", "in", idsOf(player))
    .where("kind", "=", kind)
    .execute();
}

export const sanctionData: PersonalData = {
  read: (db, [profile = ""]) => sanctionsOn(db, profile),
  async erase(db, members) {
    await db.deleteFrom("player_sanctions").where("player", "in", members).execute();
  },
};
