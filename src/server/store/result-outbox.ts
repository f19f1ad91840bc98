/**
 * The results that have yet to reach a destination. A row is written with its match's end, and deleted once the
 * destination has taken it. It holds nothing of the result itself, so a player who is erased meanwhile is not sent.
 */
import { randomUUID } from "node:crypto";
import { type Kysely, type RawBuilder, sql } from "kysely";
import type { Database } from "./database.ts";
import { insertInto, type Step } from "./statement.ts";
import type { Tables } from "./tables.ts";

export const DESTINATIONS = ["hook", "webhook"] as const;
export type DestinationName = (typeof DESTINATIONS)[number];

/** The right to try one row, until its lease runs out. */
export interface Claimed {
  readonly matchId: string;
  readonly destination: DestinationName;
  /** This one included. */
  readonly tries: number;
  /** The fencing token. */
  readonly claim: string;
}

/** A row, as an operator sees it. */
interface Undelivered {
  readonly matchId: string;
  readonly destination: DestinationName;
  readonly status: "waiting" | "sending" | "failed";
  readonly tries: number;
  /** Why the last try failed. */
  readonly reason: string | null;
  readonly queuedAt: number;
  /** Null if no further try will be made. */
  readonly dueAt: number | null;
}

export interface Filter {
  readonly status?: Undelivered["status"] | undefined;
  readonly matchId?: string | undefined;
  readonly destination?: DestinationName | undefined;
}

interface ListQuery extends Filter {
  /** The last row of the page before. */
  readonly after?: { readonly matchId: string; readonly destination: string } | undefined;
  readonly limit: number;
}

export interface Backlog {
  readonly destination: DestinationName;
  readonly waiting: number;
  readonly failed: number;
  /** Of those that wait. */
  readonly oldestQueuedAt: number | null;
}

const TABLE = "match_result_outbox";
/** Due by any clock. */
const AT_ONCE = 0;
const STATUS = sql<Undelivered["status"]>`
  case when due_at is null then 'failed' when claim is null then 'waiting' else 'sending' end`;

const addRows = insertInto(
  TABLE,
  {
    match_id: "text",
    destination: "text",
    queued_at: "double precision",
    due_at: "double precision",
    tries: "integer",
  },
  "on conflict do nothing",
);

/** Each call rejects if the store fails. */
export class ResultOutbox {
  readonly #database: Database;
  readonly #db: Kysely<Tables>;
  #destinations: readonly DestinationName[] = [];
  #onAdded: (() => void) | undefined;

  constructor(database: Database) {
    this.#database = database;
    this.#db = database.db;
  }

  /** From now on, each match that this process ends gets a row for each of these. Until then, none does. */
  open(destinations: readonly DestinationName[], onAdded: () => void): void {
    this.#destinations = destinations;
    this.#onAdded = onAdded;
  }

  /** For the transaction that ends these matches. */
  stepFor(matchIds: readonly string[]): Step {
    return addRows(matchIds.flatMap((id) => this.#destinations.map((name) => newRow(id, name))));
  }

  /** To be called once that transaction is over. */
  notify(): void {
    this.#onAdded?.();
  }

  /** Takes rows that are due, new results before further tries. No other node gets them for `leaseMs`. */
  async claim(destination: DestinationName, limit: number, leaseMs: number): Promise<Claimed[]> {
    const due = (db: Kysely<Tables>) =>
      db
        .selectFrom(TABLE)
        .select("match_id")
        .where("destination", "=", destination)
        .where("due_at", "<=", this.#timeIn(0))
        .orderBy("due_at")
        .orderBy("queued_at");
    // Most rounds find nothing, and need no lock.
    if (!(await due(this.#db).limit(1).executeTakeFirst())) return [];
    const claim = randomUUID();
    const rows = await this.#db.transaction().execute(async (db) => {
      const locked = await due(db)
        .limit(limit)
        .$if(this.#database.locksRows, (query) => query.forUpdate().skipLocked())
        .execute();
      const ids = locked.map(({ match_id }) => match_id);
      if (ids.length === 0) return [];
      return db
        .updateTable(TABLE)
        .set({ claim, due_at: this.#timeIn(leaseMs), tries: sql`tries + 1` })
        .where("destination", "=", destination)
        .where("match_id", "in", ids)
        .returning(["match_id as matchId", "tries"])
        .execute();
    });
    return rows.map((row) => ({ ...row, destination, claim }));
  }

  /** Whoever holds the row by now, the result has arrived. */
  async delivered({ matchId, destination }: Claimed): Promise<void> {
    await this.discard({ matchId, destination });
  }

  /** With a wait of null, the row is kept for an operator. Nothing changes if another has claimed it since. */
  async failed(claimed: Claimed, reason: string, waitMs: number | null): Promise<void> {
    const dueAt = waitMs === null ? null : this.#timeIn(waitMs);
    await this.#db
      .transaction()
      .execute((db) =>
        db.updateTable(TABLE).set({ claim: null, due_at: dueAt, reason }).where(isHeld(claimed)).execute(),
      );
  }

  /** Gives a row back as if it had not been tried. */
  async release(claimed: Claimed): Promise<void> {
    const untried = { claim: null, due_at: AT_ONCE, tries: claimed.tries - 1 };
    await this.#db
      .transaction()
      .execute((db) => db.updateTable(TABLE).set(untried).where(isHeld(claimed)).execute());
  }

  /** For a server that runs alone: whoever claimed a row before its start is dead. Those tries still count. */
  async expireClaims(): Promise<void> {
    await this.#db
      .transaction()
      .execute((db) =>
        db.updateTable(TABLE).set({ claim: null, due_at: AT_ONCE }).where("claim", "is not", null).execute(),
      );
  }

  /** Starts rows afresh, but for those being sent. One match's are made anew if they were delivered. Says how many. */
  requeue(destinations: readonly DestinationName[], matchId?: string): Promise<number> {
    return this.#db.transaction().execute(async (db) => {
      if (matchId !== undefined)
        await db
          .insertInto(TABLE)
          .values(destinations.map((name) => newRow(matchId, name)))
          .onConflict((conflict) => conflict.doNothing())
          .execute();
      const rows = await db
        .updateTable(TABLE)
        .set({ due_at: AT_ONCE, tries: 0, queued_at: Date.now() })
        .where(isIn({ matchId }))
        .where("destination", "in", destinations)
        .where("claim", "is", null)
        .returning("match_id")
        .execute();
      return rows.length;
    });
  }

  /** Says how many. */
  async discard(filter: Filter): Promise<number> {
    const rows = await this.#db
      .transaction()
      .execute((db) => db.deleteFrom(TABLE).where(isIn(filter)).returning("match_id").execute());
    return rows.length;
  }

  /** In the order of their matches' ids. */
  list({ after, limit, ...filter }: ListQuery): Promise<Undelivered[]> {
    let query = this.#db
      .selectFrom(TABLE)
      .select(["match_id as matchId", "destination", STATUS.as("status"), "tries", "reason"])
      .select(["queued_at as queuedAt", "due_at as dueAt"])
      .where(isIn(filter));
    if (after)
      query = query.where(sql<boolean>`(match_id, destination) > (${after.matchId}, ${after.destination})`);
    return query.orderBy("match_id").orderBy("destination").limit(limit).execute();
  }

  /** Of each destination that has rows. */
  backlog(): Promise<Backlog[]> {
    return this.#db
      .selectFrom(TABLE)
      .select([
        "destination",
        sql<number>`cast(count(due_at) as integer)`.as("waiting"),
        sql<number>`cast(count(*) - count(due_at) as integer)`.as("failed"),
        sql<number | null>`min(case when due_at is not null then queued_at end)`.as("oldestQueuedAt"),
      ])
      .groupBy("destination")
      .execute();
  }

  /** Where there can be several nodes, by the database's clock, so that none finds a lease over too soon. */
  #timeIn(ms: number): RawBuilder<number> {
    const { locksRows, leaseTime } = this.#database;
    return locksRows ? sql`${leaseTime} + ${ms}` : sql.val(Date.now() + ms);
  }
}

function newRow(
  matchId: string,
  destination: DestinationName,
): Omit<Tables[typeof TABLE], "claim" | "reason"> {
  return { match_id: matchId, destination, queued_at: Date.now(), due_at: AT_ONCE, tries: 0 };
}

function isIn({ matchId, destination, status }: Filter): RawBuilder<boolean> {
  const conditions = [sql`true`];
  if (matchId !== undefined) conditions.push(sql`match_id = ${matchId}`);
  if (destination !== undefined) conditions.push(sql`destination = ${destination}`);
  if (status !== undefined) conditions.push(sql`${STATUS} = ${status}`);
  return sql`${sql.join(conditions, sql` and `)}`;
}

function isHeld(claimed: Claimed): RawBuilder<boolean> {
  return sql`${isIn(claimed)} and claim = ${claimed.claim}`;
}
