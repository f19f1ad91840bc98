import { type Kysely, sql } from "kysely";
import { LIMITS } from "../../../shared/protocol/limits.ts";
import type { Standing } from "../../../shared/protocol/my-matches.ts";
import type { PushAddress } from "../../../shared/protocol/push.ts";
import type { Database } from "./database.ts";
import { reminderStep } from "./push-causes.ts";
import { URGENCY } from "./seats.ts";
import { statement } from "./statement.ts";
import type { Tables } from "./tables.ts";

export interface Subscription extends PushAddress {
  readonly device: string;
  /** The entry of the list of push services that allowed it. */
  readonly service: string;
  /** The origin of the page that subscribed, if it is a public one. */
  readonly site: string | null;
}

type OutboxRow = Tables["push_outbox"];

/** A notification that is due, with how things stand now. */
export interface Pending {
  readonly row: OutboxRow;
  readonly match: { id: string; invite: string; game: string; turnSeconds: number | null; policy: string };
  /** Undefined if it is gone. */
  readonly subscription: Subscription | undefined;
  /** Undefined if it is gone, or its player has hidden the match. */
  readonly seat: { profile: string; moveKey: string; standing: Standing; changedAt: number } | undefined;
}

interface DueQuery {
  readonly now: number;
  readonly limit: number;
  /** In a cluster, this node's. */
  readonly leaseId: string | undefined;
  /** Those that this node serves. */
  readonly games: readonly string[];
  /** The push services to leave out. */
  readonly busy: readonly string[];
}

const DAY_MS = 24 * 60 * 60 * 1000;

const dropSubscriptions = statement(
  { before: "double precision" },
  ({ using }) => `delete from push_subscriptions ${using} where renewed_at < :before`,
);

/** Subscriptions, and the outbox that push-causes.ts fills. Each call rejects if the store fails. */
export class PushStore {
  readonly #database: Database;
  readonly #db: Kysely<Tables>;

  constructor(database: Database) {
    this.#database = database;
    this.#db = database.db;
  }

  /** An endpoint is one browser's, so a device that had it before loses it. False if this only renewed it. */
  async subscribe({ device, endpoint, keys, service, site }: Subscription): Promise<boolean> {
    const row = { endpoint, ...keys, service, site, renewed_at: Date.now() };
    return this.#db.transaction().execute(async (db) => {
      const renewed = await db
        .updateTable("push_subscriptions")
        .set(row)
        .where((where) => where.and({ device, endpoint }))
        .returning("device")
        .execute();
      if (renewed.length > 0) return false;
      await db
        .deleteFrom("push_subscriptions")
        .where((where) => where.or([where("endpoint", "=", endpoint), where("device", "=", device)]))
        .execute();
      await db
        .insertInto("push_subscriptions")
        .values({ device, paused_until: 0, ...row })
        .onConflict((conflict) => conflict.column("device").doUpdateSet(row))
        .execute();
      return true;
    });
  }

  /** With an endpoint, only if the device has not subscribed to another since. */
  async unsubscribe(device: string, endpoint?: string): Promise<void> {
    await this.#db.transaction().execute((db) =>
      db
        .deleteFrom("push_subscriptions")
        .where((where) => where.and(endpoint === undefined ? { device } : { device, endpoint }))
        .execute(),
    );
  }

  /** Nothing is due for it until then. */
  async pause({ device, endpoint }: Subscription, until: number): Promise<void> {
    await this.#db.transaction().execute((db) =>
      db
        .updateTable("push_subscriptions")
        .set({ paused_until: until })
        .where((where) => where.and({ device, endpoint }))
        .execute(),
    );
  }

  /** Never rejects: what is left goes the next time. */
  async dropUnrenewed(now: number): Promise<void> {
    await this.#database.transact([dropSubscriptions([{ before: now - LIMITS.pushRenewalDays * DAY_MS }])]);
  }

  /** Adds the reminders of the moves that these profiles are awaited for, for the devices that lack them. */
  async addReminders(profiles: readonly string[]): Promise<void> {
    const seats = await this.#db
      .selectFrom("seats")
      .innerJoin("matches", "matches.id", "seats.match_id")
      .select(["id", "turn_seconds", "profile", "ticket_hash", "move_key", "data"])
      .where("profile", "in", profiles)
      .where("urgency", "=", URGENCY.yourMove)
      .where("deadline", "is not", null)
      .orderBy("deadline")
      .limit(LIMITS.myMatches)
      .execute();
    for (const { id, turn_seconds, profile, ticket_hash, move_key, data } of seats) {
      const seat = { profile, ticketHash: ticket_hash, moveKey: move_key, standing: JSON.parse(data) };
      const step = reminderStep({ id, turnSeconds: turn_seconds }, seat);
      // A transaction each, since one that held several rows could deadlock with a batch of matches' writes.
      if (step.rows.length > 0) await this.#database.transact([step]);
    }
  }

  /** The oldest first. Those of a match that another node holds are left to it, as only it knows who is connected. */
  async due({ now, limit, leaseId = "", games, busy }: DueQuery): Promise<Pending[]> {
    const rows = await this.#db
      .selectFrom("push_outbox as outbox")
      .innerJoin("matches", "matches.id", "outbox.match_id")
      .leftJoin("push_subscriptions as subscriptions", "subscriptions.device", "outbox.device")
      .leftJoin("seats", (join) =>
        join
          .onRef("seats.match_id", "=", "outbox.match_id")
          .onRef("seats.ticket_hash", "=", "outbox.ticket_hash")
          .on("seats.hidden", "=", 0),
      )
      .selectAll("outbox")
      .select(["invite", "game", "turn_seconds", "terms", "endpoint", "p256dh", "auth", "service", "site"])
      .select(["profile", "seats.move_key as seat_move_key", "data", "changed_at"])
      .where("outbox.due_at", "<=", now)
      .where("game", "in", games)
      .where(sql`coalesce(paused_until, 0)`, "<=", now)
      .$if(busy.length > 0, (query) => query.where(sql`coalesce(service, '')`, "not in", busy))
      .where(({ not, exists, selectFrom }) =>
        not(
          exists(
            selectFrom("nodes")
              .select("nodes.id")
              .whereRef("nodes.id", "=", "matches.owner")
              .where("nodes.id", "<>", leaseId)
              .where("expires_at", ">", this.#database.leaseTime),
          ),
        ),
      )
      .orderBy("outbox.due_at")
      .limit(limit)
      .execute();
    return rows.map((found): Pending => {
      const { match_id, ticket_hash, device, kind, move_key, due_at, tries } = found;
      const { invite, game, turn_seconds, terms, endpoint, p256dh, auth, service, site } = found;
      const { profile, seat_move_key: moveKey, data, changed_at: changedAt } = found;
      const isSubscribed = endpoint !== null && p256dh !== null && auth !== null && service !== null;
      const isSeated = profile !== null && moveKey !== null && data !== null && changedAt !== null;
      return {
        row: { match_id, ticket_hash, device, kind, move_key, due_at, tries },
        match: { id: match_id, invite, game, turnSeconds: turn_seconds, policy: JSON.parse(terms).policy },
        subscription: isSubscribed ? { device, endpoint, keys: { p256dh, auth }, service, site } : undefined,
        seat: isSeated ? { profile, moveKey, standing: JSON.parse(data), changedAt } : undefined,
      };
    });
  }

  /**
   * A compare-and-swap: it gives the row as it is now, or undefined if another node or a later move has changed it since
   * it was read. One that is due at null is finished.
   */
  reschedule(row: OutboxRow, dueAt: number | null, tries = row.tries): Promise<OutboxRow | undefined> {
    return this.#db.transaction().execute((db) =>
      db
        .updateTable("push_outbox")
        .set({ due_at: dueAt, tries })
        .where((where) => where.and(row))
        .returningAll()
        .executeTakeFirst(),
    );
  }
}
