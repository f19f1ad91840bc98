/** The index by which a profile finds its matches. A seat's row is written in the transaction that changes how it stands. */
import { type Kysely, sql } from "kysely";
import { LIMITS } from "../../../shared/protocol/limits.ts";
import type { MyMatch, Standing } from "../../../shared/protocol/my-matches.ts";
import type { Database } from "./database.ts";
import { StoreError } from "./errors.ts";
import { insertInto, type Step, statement } from "./statement.ts";
import type { Tables } from "./tables.ts";

/** A seat whose player has a profile. */
export interface SeatRow {
  readonly profile: string;
  readonly ticketHash: string;
  /** Changes with each thing that the match waits for. */
  readonly moveKey: string;
  readonly standing: Standing;
}

/** What a write does to its match's rows. */
export interface SeatChanges {
  readonly changed: readonly SeatRow[];
  /** The hashes of the tickets that open no seat any more. */
  readonly gone: readonly string[];
}

export interface OfMatch<T> {
  readonly id: string;
  readonly seats: T;
}

const COLUMNS = {
  match_id: "text",
  ticket_hash: "text",
  profile: "text",
  urgency: "integer",
  deadline: "double precision",
  move_key: "text",
  data: "text",
  changed_at: "double precision",
} as const;

/** The lowest is listed first. */
export const URGENCY = { yourMove: 0, playing: 1, lobby: 2, over: 3 } as const;

/** A row that is as it was keeps its time, which would otherwise tell when an opponent last did anything. */
const putSeats = insertInto(
  "seats",
  COLUMNS,
  `on conflict (match_id, ticket_hash) do update set urgency = excluded.urgency, deadline = excluded.deadline,
    move_key = excluded.move_key, data = excluded.data, changed_at = excluded.changed_at,
    hidden = case when excluded.urgency = ${URGENCY.yourMove} and excluded.move_key <> seats.move_key then 0 else seats.hidden end
  where seats.data <> excluded.data or seats.move_key <> excluded.move_key`,
);

const dropSeats = statement(
  { match_id: "text", ticket_hash: "text" },
  ({ using }) =>
    `delete from seats ${using} where seats.match_id = :match_id and seats.ticket_hash = :ticket_hash`,
);

/** What a running match has written meanwhile is newer. */
const addMissingSeats = insertInto("seats", COLUMNS, "on conflict do nothing");

/** A guard, since a match may be deleted while it is read. One with long turns whose clock was not running becomes due. */
const markIndexed = statement(
  { id: "text" },
  ({ from }) => `
    update matches set seats_indexed = 1,
      due_at = coalesce(due_at, case when stage = 'playing' and turn_seconds >= ${LIMITS.longTurnSeconds} then 0 end)
    ${from} where matches.id = :id`,
  { isGuard: true },
);

export function seatSteps(matches: readonly OfMatch<SeatChanges>[], now: number): Step[] {
  const gone = matches.flatMap(({ id, seats }) =>
    seats.gone.map((hash) => ({ match_id: id, ticket_hash: hash })),
  );
  return [dropSeats(gone), putSeats(matches.flatMap(({ id, seats }) => rowsOf(id, seats.changed, now)))];
}

function rowsOf(id: string, seats: readonly SeatRow[], now: number): Omit<Tables["seats"], "hidden">[] {
  return seats.map(({ profile, ticketHash, moveKey, standing }) => ({
    match_id: id,
    ticket_hash: ticketHash,
    profile,
    urgency: URGENCY[standing.yourMove ? "yourMove" : standing.stage],
    deadline: standing.deadline,
    move_key: moveKey,
    data: JSON.stringify(standing),
    changed_at: now,
  }));
}

export interface UnindexedMatch {
  readonly id: string;
  readonly writtenAt: number;
}

/** None of its queries reads a match. `profiles` are the ids that have been joined into one profile. */
export class SeatIndex {
  readonly #database: Database;
  readonly #db: Kysely<Tables>;

  constructor(database: Database) {
    this.#database = database;
    this.#db = database.db;
  }

  /** The most pressing first, and a match once for each seat. Hidden ones come only when asked for by their invite. */
  async list(profiles: readonly string[], limit: number, invite?: string): Promise<MyMatch[]> {
    const rows = await this.#db
      .selectFrom("seats")
      .innerJoin("matches", "matches.id", "seats.match_id")
      .select(["matches.id as matchId", "invite", "game", "level_name as level", "data"])
      .where("profile", "in", profiles)
      .where((where) => (invite === undefined ? where("hidden", "=", 0) : where("invite", "=", invite)))
      .orderBy("urgency")
      .orderBy(sql`deadline is null`)
      .orderBy("deadline")
      .orderBy("changed_at", "desc")
      .orderBy("matches.id")
      .limit(limit)
      .execute();
    return rows.map(({ data, ...match }) => ({ ...match, ...JSON.parse(data) }));
  }

  /** The seat that a ticket opens, its own or a further one. Null if the match has no such row, undefined if there is no match. */
  async seatOf(
    id: string,
    ticketHash: string,
  ): Promise<{ profile: string; match: MyMatch } | null | undefined> {
    const further = this.#db
      .selectFrom("seat_tickets")
      .select("seat_hash")
      .where("seat_tickets.match_id", "=", id)
      .where("seat_tickets.ticket_hash", "=", ticketHash);
    const row = await this.#db
      .selectFrom("matches")
      .leftJoin("seats", (join) =>
        join
          .onRef("seats.match_id", "=", "matches.id")
          .on("seats.ticket_hash", "=", sql<string>`coalesce(${further}, ${ticketHash})`),
      )
      .select(["matches.id as matchId", "invite", "game", "level_name as level", "data", "profile"])
      .where("matches.id", "=", id)
      .executeTakeFirst();
    if (!row) return undefined;
    const { data, profile, ...match } = row;
    return data === null || profile === null ? null : { profile, match: { ...match, ...JSON.parse(data) } };
  }

  /** Their seats in one match, hidden or not, the most pressing first. */
  async seatsIn(
    id: string,
    profiles: readonly string[],
  ): Promise<Pick<SeatRow, "ticketHash" | "standing">[]> {
    const rows = await this.#db
      .selectFrom("seats")
      .select(["ticket_hash", "urgency", "data"])
      .where("match_id", "=", id)
      .where("profile", "in", profiles)
      .execute();
    return rows
      .map(({ ticket_hash, urgency, data }) => ({
        ticketHash: ticket_hash,
        urgency,
        standing: JSON.parse(data),
      }))
      .sort((a, b) => a.urgency - b.urgency || a.standing.seat - b.standing.seat);
  }

  /** False if they have no seat in the match. */
  async setHidden(id: string, profiles: readonly string[], isHidden: boolean): Promise<boolean> {
    const rows = await this.#db.transaction().execute((db) =>
      db
        .updateTable("seats")
        .set({ hidden: Number(isHidden) })
        .where("match_id", "=", id)
        .where("profile", "in", profiles)
        .returning("match_id")
        .execute(),
    );
    return rows.length > 0;
  }

  /** Has a further ticket stand for a seat's own, of which the store has only the hash. */
  async addTicket(id: string, ticketHash: string, seatHash: string): Promise<void> {
    const row = { match_id: id, ticket_hash: ticketHash, seat_hash: seatHash };
    await this.#db.transaction().execute((db) =>
      db
        .insertInto("seat_tickets")
        .values(row)
        .onConflict((conflict) => conflict.doNothing())
        .execute(),
    );
  }

  /** The hash of the ticket that a further one stands for. */
  async seatHashOf(id: string, ticketHash: string): Promise<string | undefined> {
    const row = await this.#db
      .selectFrom("seat_tickets")
      .select("seat_hash")
      .where((where) => where.and({ match_id: id, ticket_hash: ticketHash }))
      .executeTakeFirst();
    return row?.seat_hash;
  }

  /** Some of the matches that an earlier release stored and that have no rows yet. Those that are being played come first. */
  unindexed(limit: number): Promise<UnindexedMatch[]> {
    return (
      this.#db
        .selectFrom("matches")
        .select(["id", "written_at as writtenAt"])
        // Not a parameter, or the partial index would not apply.
        .where("seats_indexed", "=", sql.lit(0))
        .orderBy("stage", "desc")
        .orderBy("id", "desc")
        .limit(limit)
        .execute()
    );
  }

  /** Does nothing if one of the matches has been deleted since it was read. */
  async backfill(matches: readonly (UnindexedMatch & OfMatch<readonly SeatRow[]>)[]): Promise<void> {
    const rows = matches.flatMap(({ id, seats, writtenAt }) => rowsOf(id, seats, writtenAt));
    const steps = [markIndexed(matches), addMissingSeats(rows)].filter((step) => step.rows.length > 0);
    const outcome = await this.#database.transact(steps);
    if (typeof outcome === "object") throw new StoreError(`Seats could not be indexed: ${outcome.reason}`);
  }
}
