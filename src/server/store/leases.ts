/**
 * Who owns which match, among the nodes of a cluster. A node holds one lease, however many matches it has, and a match
 * is its own while that lasts. Each change of owner raises the match's epoch, which every write must name.
 * All times are Postgres's, so the nodes' clocks need not agree.
 */
import { Kysely, sql } from "kysely";
import type { Logger } from "pino";
import { postgresDialect } from "./postgres.ts";
import type { Tables } from "./tables.ts";

/** After so long without a renewal, a node's matches are anyone's. */
export const LEASE_MS = 6000;

export const POSTGRES_NOW = sql<number>`cast(extract(epoch from statement_timestamp()) * 1000 as double precision)`;

export interface Owner {
  /** Of the lease. A node that has lost its lease takes one with a new id. */
  readonly id: string;
  readonly epoch: number;
  readonly remainingMs: number;
}

export class Leases {
  /** A connection of its own, so that no crowd of other queries can cost a node its lease. */
  readonly #renewals: Kysely<Tables>;
  /** One connection too, so that each placement counts the one before, and no claim overtakes a release. */
  readonly #db: Kysely<Tables>;

  private constructor(renewals: Kysely<Tables>, db: Kysely<Tables>) {
    this.#renewals = renewals;
    this.#db = db;
  }

  static async open(url: string, log: Logger): Promise<Leases> {
    const connection = async (): Promise<Kysely<Tables>> =>
      new Kysely({ dialect: await postgresDialect(url, log, 1) });
    return new Leases(await connection(), await connection());
  }

  /** False if another process holds a lease under that name. */
  async take(id: string, name: string): Promise<boolean> {
    await this.#renewals.deleteFrom("nodes").where("expires_at", "<=", POSTGRES_NOW).execute();
    const taken = await this.#renewals
      .insertInto("nodes")
      .values({ id, name, matches: 0, reachable: 1, expires_at: sql`${POSTGRES_NOW} + ${LEASE_MS}` })
      .onConflict((conflict) => conflict.doNothing())
      .returning("id")
      .execute();
    return taken.length > 0;
  }

  /** False if it has run out, which is for good. */
  async renew(id: string, reachable: boolean): Promise<boolean> {
    const { numUpdatedRows } = await this.#renewals
      .updateTable("nodes")
      .set({ reachable: Number(reachable), expires_at: sql`${POSTGRES_NOW} + ${LEASE_MS}` })
      .where("id", "=", id)
      .where("expires_at", ">", POSTGRES_NOW)
      .executeTakeFirstOrThrow();
    return numUpdatedRows > 0;
  }

  /** Frees all of a node's matches at once. */
  async surrender(id: string): Promise<void> {
    await this.#renewals.deleteFrom("nodes").where("id", "=", id).execute();
  }

  /** The ids of the leases that are held. */
  async live(): Promise<string[]> {
    const query = this.#db.selectFrom("nodes").select("id").where("expires_at", ">", POSTGRES_NOW);
    return (await query.orderBy("name").execute()).map(({ id }) => id);
  }

  /**
   * The match's owner. A match that has none goes to the node given, or else to the one with the fewest.
   * Undefined if there is no such match, and null if there is no such node.
   */
  async assign(match: string, node?: string): Promise<Owner | null | undefined> {
    // One statement, so that a node which is paused halfway holds no lock on another's lease.
    await sql`
      with chosen as (
        select id from nodes
        where expires_at > ${POSTGRES_NOW} and id = coalesce(${node ?? null}, id)
        order by reachable desc, matches, random() limit 1
      ), seen as (
        select epoch from matches
        where id = ${match}
          and not exists (select from nodes where nodes.id = owner and expires_at > ${POSTGRES_NOW})
      ), taken as (
        update matches set owner = chosen.id, epoch = seen.epoch + 1
        from chosen, seen where matches.id = ${match} and matches.epoch = seen.epoch
        returning owner
      )
      update nodes set matches = matches + 1 from taken where nodes.id = taken.owner`.execute(this.#db);
    const row = await this.#db
      .selectFrom("matches")
      .leftJoin("nodes", "nodes.id", "matches.owner")
      .select(["nodes.id", "epoch", sql<number>`expires_at - ${POSTGRES_NOW}`.as("remainingMs")])
      .where("matches.id", "=", match)
      .executeTakeFirst();
    if (!row) return undefined;
    const { id, epoch, remainingMs } = row;
    return id !== null && remainingMs > 0 ? { id, epoch, remainingMs } : null;
  }

  /** The node counts one fewer also if the match has been deleted meanwhile. */
  async release(match: string, { id, epoch }: Owner): Promise<void> {
    await sql`
      with freed as (update matches set owner = null, epoch = epoch + 1 where id = ${match} and epoch = ${epoch})
      update nodes set matches = matches - 1 where id = ${id}`.execute(this.#db);
  }

  async close(): Promise<void> {
    await Promise.all([this.#renewals.destroy(), this.#db.destroy()]);
  }
}
