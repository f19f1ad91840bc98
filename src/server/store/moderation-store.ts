/**
 * What is done to a player. Each order is one transaction, which changes the player's own rows and leaves a task for
 * each of their matches. So a crash cuts nothing short: a task stays until it has been done.
 */
import { type Kysely, sql } from "kysely";
import { LIMITS } from "../../../shared/protocol/limits.ts";
import type {
  PlayerReport,
  Sanction,
  SanctionKind,
  SanctionOf,
} from "../../../shared/protocol/moderation.ts";
import type { Database } from "./database.ts";
import { hasRecord } from "./known-players.ts";
import { keepUnder, lastingIdOf, presentIdOf } from "./lasting-ids.ts";
import { PERSONAL_DATA } from "./personal-data.ts";
import { profileOf } from "./profile-joins.ts";
import type { SqlProfileStore } from "./profile-store.ts";
import { ReportStore, reportData } from "./reports.ts";
import { allSanctions, impose, lift, sanctionsOn } from "./sanctions.ts";
import { statement } from "./statement.ts";
import type { Tables } from "./tables.ts";

/** `name` is the new one, or empty. */
export type PlayerTask = Omit<Tables["player_tasks"], "due_at">;

/** What puts the players of an earlier release's matches into `player_matches`. */
interface Backfill {
  finish(): Promise<void>;
}

/** For so long, a task is left to the node that has taken it. */
const TASK_LEASE_MS = 30_000;
const TASK = ["match_id", "player", "kind", "name"] as const;

const dropReports = statement(
  { before: "double precision" },
  ({ using }) => `delete from player_reports ${using} where made_at < :before`,
);
const dropSanctions = statement(
  { before: "double precision" },
  ({ using }) => `delete from player_sanctions ${using} where until < :before`,
);

/** A `player` is any member of a profile, an account's lasting id, or the id of a seat with no profile. Each call rejects if the store fails. */
export class ModerationStore {
  readonly reports: ReportStore;
  readonly #database: Database;
  readonly #db: Kysely<Tables>;
  readonly #profiles: SqlProfileStore;
  readonly #backfill: Backfill;

  constructor(database: Database, profiles: SqlProfileStore, backfill: Backfill) {
    this.reports = new ReportStore(database.db);
    this.#database = database;
    this.#db = database.db;
    this.#profiles = profiles;
    this.#backfill = backfill;
  }

  /** The id that the profile is written under comes first. */
  membersOf(player: string): Promise<string[]> {
    return membersIn(this.#db, player);
  }

  /** Whether the store has anything under this id that an operator could act on. */
  async knows(members: readonly string[]): Promise<boolean> {
    await this.#backfill.finish();
    const account = this.#db.selectFrom("player_accounts").select("id").where("profile", "in", members);
    return (await account.executeTakeFirst()) !== undefined || hasRecord(this.#db, members);
  }

  /** All that they have joined and that are still kept: first those that are not over, and then the newest. */
  async matchesOf(members: readonly string[]): Promise<PlayerReport["matches"]> {
    await this.#backfill.finish();
    const rows = await this.#db
      .selectFrom("player_matches")
      .innerJoin("matches", "matches.id", "player_matches.match_id")
      .select(["matches.id as matchId", "game", "stage", "name"])
      .where("player", "in", members)
      .orderBy(sql`stage = 'over'`)
      .orderBy("created_at", "desc")
      .execute();
    return [...new Map(rows.map((row) => [row.matchId, row])).values()];
  }

  /** Those that are in force, the longest first. */
  sanctionsOn(player: string): Promise<Sanction[]> {
    return sanctionsOn(this.#db, player);
  }

  /** All that are in force on so many players, whose ids come after this one. */
  allSanctions(after: string, limit: number): Promise<SanctionOf[]> {
    return allSanctions(this.#db, after, limit);
  }

  /** Returns the tasks that follow from it, which the caller has thereby taken. */
  impose(player: string, sanction: Sanction): Promise<PlayerTask[]> {
    return this.#order(player, async (db, members) => {
      await impose(db, members[0] ?? player, sanction);
      if (sanction.kind === "mute") return [];
      return order(db, members, {
        kind: sanction.kind === "ban" ? "kick" : "rename",
        name: sanction.name ?? "",
      });
    });
  }

  lift(player: string, kind: SanctionKind): Promise<void> {
    return this.#profiles.locked((db) => lift(db, player, kind));
  }

  /** Returns its tasks, as `impose` does. A player who asks for it cannot so take open reports from the operator. */
  erase(player: string, by: "player" | "operator"): Promise<PlayerTask[]> {
    return this.#order(player, async (db, all) => {
      const lastingId = await lastingIdOf(db, all[0] ?? player);
      const members = all.filter((id) => id !== lastingId);
      if (lastingId && members.length > 0) await keepUnder(db, lastingId, members);
      if (lastingId && by === "operator") await reportData.erase(db, [lastingId]);
      if (members.length === 0) return [];
      await db
        .deleteFrom("player_tasks")
        .where("player", "in", members)
        .where("kind", "<>", "erase")
        .execute();
      return order(db, members, { kind: "erase", name: "" });
    });
  }

  /** By the name of each part. */
  async dataOf(members: readonly string[]): Promise<Record<string, unknown>> {
    const data: Record<string, unknown> = {};
    for (const [name, part] of Object.entries(PERSONAL_DATA)) data[name] = await part.read(this.#db, members);
    return data;
  }

  /** Takes some of the tasks that no node is at work on. */
  async takeTasks(limit: number): Promise<PlayerTask[]> {
    const now = Date.now();
    const key = ["match_id", "player", "kind"] as const;
    const due = this.#db
      .selectFrom("player_tasks")
      .select(key)
      .where("due_at", "<=", now)
      .orderBy("due_at")
      .limit(limit);
    if ((await due.execute()).length === 0) return [];
    return this.#db.transaction().execute((db) =>
      db
        .updateTable("player_tasks")
        .set({ due_at: now + TASK_LEASE_MS })
        .where(({ refTuple, eb }) => eb(refTuple(...key), "in", due.$asTuple(...key)))
        .where("due_at", "<=", now)
        .returning(TASK)
        .execute(),
    );
  }

  /** Until the last of an order's tasks is done, a match may end and write under the player's id or former name. */
  finishTask(task: PlayerTask): Promise<void> {
    const { player, kind } = task;
    return this.#profiles.locked(async (db) => {
      const done = await db
        .deleteFrom("player_tasks")
        .where((where) => where.and(task))
        .returning("kind")
        .execute();
      const others = db
        .selectFrom("player_tasks")
        .select("kind")
        .where((where) => where.and({ player, kind }));
      if (done.length > 0 && !(await others.limit(1).executeTakeFirst()))
        await changePersonalData(db, [player], task);
    });
  }

  /** How often a match has been rewritten. Read it before the match, for `Rewrite.after`. */
  async rewritesOf(id: string): Promise<number> {
    const query = this.#db.selectFrom("matches").select("rewrites").where("id", "=", id);
    return (await query.executeTakeFirst())?.rewrites ?? 0;
  }

  /** Never rejects: what is left goes the next time. */
  async dropOld(now: number): Promise<void> {
    const before = now - LIMITS.reportDays * 24 * 60 * 60 * 1000;
    await this.#database.transact([dropReports([{ before }]), dropSanctions([{ before: now }])]);
  }

  /** Under the profiles' lock, so that no link adds a member meanwhile. */
  async #order<T>(player: string, work: (db: Kysely<Tables>, members: string[]) => Promise<T>): Promise<T> {
    await this.#backfill.finish();
    return this.#profiles.locked(async (db) => work(db, await membersIn(db, player)));
  }
}

async function membersIn(db: Kysely<Tables>, player: string): Promise<string[]> {
  const profile = await profileOf(db, await presentIdOf(db, player));
  const joined = await db
    .selectFrom("profile_joins")
    .select("member")
    .where("profile", "=", profile)
    .execute();
  return [profile, ...joined.map(({ member }) => member)];
}

type Order = Pick<PlayerTask, "kind" | "name">;

async function order(
  db: Kysely<Tables>,
  members: readonly string[],
  { kind, name }: Order,
): Promise<PlayerTask[]> {
  const due_at = Date.now() + TASK_LEASE_MS;
  const matches = db
    .selectFrom("player_matches")
    .innerJoin("matches", "matches.id", "player_matches.match_id")
    .select(["match_id", "player"])
    .select(({ val, cast }) => [
      val(kind).as("kind"),
      val(name).as("name"),
      cast(val(due_at), "double precision").as("due_at"),
    ])
    .where("player", "in", members)
    .$if(kind === "kick", (query) => query.where("stage", "<>", "over"))
    .orderBy(sql`stage = 'over'`);
  const tasks = await db
    .insertInto("player_tasks")
    .columns([...TASK, "due_at"])
    .expression(matches)
    .onConflict((conflict) => conflict.columns(["match_id", "player", "kind"]).doUpdateSet({ name, due_at }))
    .returning(TASK)
    .execute();
  await changePersonalData(db, members, { kind, name });
  return tasks;
}

async function changePersonalData(
  db: Kysely<Tables>,
  members: readonly string[],
  { kind, name }: Order,
): Promise<void> {
  if (kind === "erase") await db.deleteFrom("player_matches").where("player", "in", members).execute();
  if (kind === "rename")
    await db.updateTable("player_matches").set({ name }).where("player", "in", members).execute();
  for (const part of Object.values(PERSONAL_DATA)) {
    if (kind === "erase") await part.erase(db, members);
    if (kind === "rename") await part.rename?.(db, members, name);
  }
}
