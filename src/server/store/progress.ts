/**
 * A game's own data on a profile. A match only appends its gains, with its last write, so it never waits for another or
 * runs the game's `credit`. Whoever next reads the profile folds them in, and deletes them in the same transaction.
 */
import type { Kysely } from "kysely";
import type { Database } from "./database.ts";
import type { Crediting, ProgressKey, StoredProgress } from "./profile-data.ts";
import { membersOf } from "./profile-joins.ts";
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

const REVISION = { profile: "text", game: "text", revision: "integer" } as const;
const PROGRESS = { ...REVISION, version: "integer", data: "text" } as const;
const IS_REVISION = Object.keys(REVISION)
  .map((column) => `profile_progress.${column} = :${column}`)
  .join(" and ");

const addProgress = statement(
  PROGRESS,
  ({ values }) =>
    `insert into profile_progress (profile, game, revision, version, data) ${values} on conflict do nothing`,
  { isGuard: true },
);

/** No upsert, which would bring back a row that has just been merged into another. */
const replaceProgress = statement(
  PROGRESS,
  ({ from }) =>
    `update profile_progress set revision = :revision + 1, version = :version, data = :data ${from} where ${IS_REVISION}`,
  { isGuard: true },
);

const dropProgress = statement(
  REVISION,
  ({ using }) => `delete from profile_progress ${using} where ${IS_REVISION}`,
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
    .select(["profile", "match_id", "version", "data", "failed_at"])
    .where("profile", "in", membersOf(profile))
    .where("game", "=", game)
    .where("version", "<=", version)
    .orderBy("failed_at")
    .orderBy("earned_at")
    .limit(GAINS_PER_READ)
    .execute();
  const [saved, ...others] = await db
    .selectFrom("profile_progress")
    .select(["profile", "revision", "version", "data"])
    .where("profile", "in", membersOf(profile))
    .where("game", "=", game)
    .orderBy("revision", "desc")
    .orderBy((row) => row("profile", "=", profile), "desc")
    .orderBy("profile")
    .execute();
  return { saved, others, gains };
}

/** False if another reader got there first, and nothing was changed. It rejects if the store fails. */
export async function creditProgress({ transact }: Database, crediting: Crediting): Promise<boolean> {
  const { profile, game, after, progress, credited, merged = [], failed } = crediting;
  const row = { profile, game, revision: after, version: progress.version };
  const written =
    credited.length + merged.length > 0 ? [{ ...row, data: JSON.stringify(progress.data) }] : [];
  const steps = [
    after > 0 ? replaceProgress(written) : addProgress(written.map((first) => ({ ...first, revision: 1 }))),
    dropProgress(merged.map((other) => ({ ...other, game }))),
    dropGains(credited.map((gain) => ({ ...gain, game }))),
    markFailed(failed.map((gain) => ({ ...gain, game, now: Date.now() }))),
  ];
  const outcome = await transact(steps.filter(({ rows }) => rows.length > 0));
  if (typeof outcome === "object") throw new Error(outcome.reason);
  return outcome === "committed";
}
