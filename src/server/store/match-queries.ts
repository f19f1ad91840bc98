/** Queries over many matches. None loads a match. */
import { type ExpressionBuilder, type ExpressionWrapper, type RawBuilder, type SqlBool, sql } from "kysely";
import { LIMITS } from "../../../shared/protocol/limits.ts";
import type { Database } from "./database.ts";
import { type MatchQuery, type MatchStatus, type MatchSummary, STALLS_TO_SET_ASIDE } from "./journal.ts";
import { nameHashOf } from "./players.ts";
import type { Tables } from "./tables.ts";

type Matches = ExpressionBuilder<Tables, "matches">;

export type OldMatch = Pick<Tables["matches"], "id" | "length">;

const LONG_LOBBY_EXTRA_MS = 7 * 24 * 60 * 60 * 1000;

export async function dueMatches({ db, leaseTime }: Database, now: number, node = ""): Promise<string[]> {
  const rows = await db
    .selectFrom("matches")
    .select(["id", "due_at"])
    .where("due_at", "<=", now)
    .where("stalls", "<", STALLS_TO_SET_ASIDE)
    .where((where) => where.or([where("owner", "=", node), isFree(leaseTime)(where)]))
    .orderBy("due_at")
    .execute();
  // Deadlines go before other work, which is due at 0, and of which there can be much.
  return rows.sort((a, b) => Number(a.due_at === 0) - Number(b.due_at === 0)).map(({ id }) => id);
}

export function oldMatches(
  { db, leaseTime }: Database,
  stage: MatchStatus,
  before: number,
): Promise<OldMatch[]> {
  return (
    db
      .selectFrom("matches")
      .select(["id", "length"])
      .where("stage", "=", stage)
      .where("written_at", "<", before)
      // A turn of a week is not abandoned after a day.
      .where((where) => where.or([where("due_at", "is", null), where("due_at", "<", before)]))
      // Those who are invited to a match over days may take days to come.
      .$if(stage === "lobby", (query) =>
        query.where((where) =>
          where.or([
            where(where.fn.coalesce("turn_seconds", sql.lit(0)), "<", LIMITS.longTurnSeconds),
            where("written_at", "<", before - LONG_LOBBY_EXTRA_MS),
          ]),
        ),
      )
      .where(isFree(leaseTime))
      .execute()
  );
}

export async function summaries(
  { db, leaseTime }: Database,
  { id, invite, player, stage, game, setAside, after = "", limit }: MatchQuery,
): Promise<MatchSummary[]> {
  const given = Object.entries({ "matches.id": id, invite, stage, game }).filter(
    ([, value]) => value !== undefined,
  );
  const joined = db
    .selectFrom("players")
    .select("match_id")
    .where("name_hash", "=", nameHashOf(player ?? ""));
  const rows = await db
    .selectFrom("matches")
    .leftJoin("nodes", (join) => join.onRef("nodes.id", "=", "owner").on("expires_at", ">", leaseTime))
    .select(["matches.id", "invite", "game", "level_name as level", "stage", "length as entries"])
    .select(["created_at as createdAt", "written_at as writtenAt", "nodes.name as node", "stalls"])
    .where((where) => where.and(Object.fromEntries(given)))
    .$if(player !== undefined, (query) => query.where("matches.id", "in", joined))
    .$if(setAside !== undefined, (query) => query.where("stalls", setAside ? ">=" : "<", STALLS_TO_SET_ASIDE))
    .where("matches.id", ">", after)
    .orderBy("matches.id")
    .limit(limit)
    .execute();
  return rows.map(({ stalls, ...summary }) => ({ ...summary, setAside: stalls >= STALLS_TO_SET_ASIDE }));
}

/** The condition that no node holds a match. */
export function isFree(
  now: RawBuilder<number>,
): (where: Matches) => ExpressionWrapper<Tables, "matches", SqlBool> {
  return ({ not, exists, selectFrom }) => {
    const lease = selectFrom("nodes").select("nodes.id").whereRef("nodes.id", "=", "matches.owner");
    return not(exists(lease.where("expires_at", ">", now)));
  };
}
