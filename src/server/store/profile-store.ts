import { type Kysely, sql } from "kysely";
import { LIMITS } from "../../../shared/protocol/limits.ts";
import type { AccountStore } from "./account-rows.ts";
import type { Database } from "./database.ts";
import { ProfileRows } from "./profile-rows.ts";
import { statement, type Transact } from "./statement.ts";
import type { Tables } from "./tables.ts";

type Reads =
  | "identify"
  | "isUsed"
  | "wouldPassOnSanction"
  | "members"
  | "profileOf"
  | "devicesOf"
  | "deviceRows"
  | "code"
  | "recoveryKeyMadeAt"
  | "settings";

/** Which keys open which profile, and the profiles' settings. Each call rejects if the store fails. */
export interface ProfileStore extends Pick<ProfileRows, Reads> {
  readonly accounts: AccountStore;
  /** Runs the work in a transaction, while no other runs on any node. If it throws, nothing is changed. */
  change<T>(work: (rows: ProfileRows) => Promise<T>): Promise<T>;
}

/** Any number will do that no other user of the database locks. */
const CHANGING_PROFILES = 0x74616b70;

/** One lock serves all profiles: changes are rare, and which profiles one touches is known only under the lock. */
export class SqlProfileStore extends ProfileRows implements ProfileStore {
  readonly #database: Database;
  /** Changes wait here, since those that waited for the lock would hold the connections that matches need. */
  #lastChange: Promise<unknown> = Promise.resolve();

  constructor(database: Database) {
    super(database.db);
    this.#database = database;
  }

  change<T>(work: (rows: ProfileRows) => Promise<T>): Promise<T> {
    return this.locked((db) => work(new ProfileRows(db)));
  }

  /** The same, for work on other tables that must see a profile's members as they are. */
  locked<T>(work: (db: Kysely<Tables>) => Promise<T>): Promise<T> {
    const { db, locksRows } = this.#database;
    const change = this.#lastChange.then(() =>
      db.transaction().execute(async (transaction) => {
        if (locksRows)
          await sql`select pg_advisory_xact_lock(${sql.lit(CHANGING_PROFILES)})`.execute(transaction);
        return work(transaction);
      }),
    );
    this.#lastChange = change.catch(() => undefined);
    return change;
  }
}

const dropLinkCodes = statement(
  { before: "double precision" },
  ({ using }) => `delete from profile_codes ${using} where kind = 'link' and made_at < :before`,
);

/** Never rejects: what is left goes the next time. */
export async function dropOldLinkCodes(transact: Transact): Promise<void> {
  await transact([dropLinkCodes([{ before: Date.now() - LIMITS.codeSeconds * 1000 }])]);
}
