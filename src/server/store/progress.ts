/**
 * A game's own data on a profile. A match only appends its gains, with its last write, so it never waits for another or
 * runs the game's `credit`. Whoever next reads the profile folds them in, and deletes them in the same transaction.
 */
import type { Kysely } from "kysely";
import type { Database } from "./database.ts";
import type { Crediting, ProgressKey, StoredProgress } from "./profile-data.ts";
import { insertInto, statement } from "./statement.ts";
import type { Tables } from "./tables.ts";

/** So that one read takes a bounded time, however many gains wait. */
export const GAINS_PER_READ = 100;

const GAIN_KEY = { profile: "text", game: "text", match_id: "text" } as const;
const IS_GAIN = Object.keys(GAIN_KEY)
  .map((column) => `profile_gains.${column} = :${column}`)
  .join(" and ");

export const addGains = insertInto("profile_gains", {
  ...GAIN_KEY,
  version: "integer",
  data: "text",
  earned_at: "double precision",
});

const putProgress = statement(
  { profile: "text", game: "text", revision: "integer", version: "integer", data: "text" },
  ({ values }) => `
    insert into profile_progress (profile, game, revision, version, data) ${values}
    on conflict (profile, game) do update
    set revision = excluded.revision, version = excluded.version, data = excluded.data
    where profile_progress.revision = excluded.revision - 1`,
  { isGuard: true },
);

const dropGains = statement(GAIN_KEY, ({ using }) => `delete from profile_gains ${using} where ${IS_GAIN}`, {
  isGuard: true,
});

const markFailed = statement(
  { ...GAIN_KEY, now: "double precision" },
  ({ from }) => `update profile_gains set failed_at = :now ${from} where ${IS_GAIN}`,
);

/** Gains of a later version than `version` are left for a server that has it. */
export async function readProgress(
  db: Kysely<Tables>,
  { profile, game }: ProgressKey,
  version: number,
): Promise<StoredProgress> {
  // In this order, a gain that another reader credits in between is seen twice, which `dropGains` notices, and never missed.
  const gains = await db
    .selectFrom("profile_gains")
    .select(["match_id", "version", "data", "failed_at"])
    .where("profile", "=", profile)
    .where("game", "=", game)
    .where("version", "<=", version)
    .orderBy("failed_at")
    .orderBy("earned_at")
    .limit(GAINS_PER_READ)
    .execute();
  const saved = await db
    .selectFrom("profile_progress")
    .select(["revision", "version", "data"])
    .where("profile", "=", profile)
    .where("game", "=", game)
    .executeTakeFirst();
  return { saved, gains };
}

/** False if another reader got there first, and nothing was changed. It rejects if the store fails. */
export async function creditProgress({ transact }: Database, crediting: Crediting): Promise<boolean> {
  const { profile, game, after, progress, credited, failed } = crediting;
  const row = { profile, game, revision: after + 1, version: progress.version };
  const steps = [
    putProgress(credited.length > 0 ? [{ ...row, data: JSON.stringify(progress.data) }] : []),
    dropGains(credited.map((match_id) => ({ profile, game, match_id }))),
    markFailed(failed.map((match_id) => ({ profile, game, match_id, now: Date.now() }))),
  ];
  const outcome = await transact(steps.filter(({ rows }) => rows.length > 0));
  if (typeof outcome === "object") throw new Error(outcome.reason);
  return outcome === "committed";
}
