import type { Kysely } from "kysely";
import { profileOf } from "./profile-joins.ts";
import type { Tables } from "./tables.ts";

export type AccountRow = Tables["player_accounts"];
export type SignInRow = Tables["player_sign_ins"];

/** What can be asked outside a transaction. Changes go through `ProfileStore.change`. */
export type AccountStore = Pick<AccountRows, "byId" | "ofProfile" | "signIn" | "expiredSignIns">;

/** The tables of accounts and their sign-ins. accounts/accounts.ts has the rules. */
export class AccountRows {
  readonly #db: Kysely<Tables>;

  constructor(db: Kysely<Tables>) {
    this.#db = db;
  }

  byId(id: string): Promise<AccountRow | undefined> {
    return this.#db.selectFrom("player_accounts").selectAll().where("id", "=", id).executeTakeFirst();
  }

  /** Undefined for a guest. An account's profile is never joined into another. */
  async ofProfile(member: string): Promise<AccountRow | undefined> {
    const profile = await profileOf(this.#db, member);
    return this.#db
      .selectFrom("player_accounts")
      .selectAll()
      .where("profile", "=", profile)
      .executeTakeFirst();
  }

  async add(account: AccountRow): Promise<void> {
    await this.#db.insertInto("player_accounts").values(account).execute();
  }

  /** With its account's profile. Undefined once it has expired. */
  signIn(id: string): Promise<(SignInRow & { profile: string }) | undefined> {
    return this.#db
      .selectFrom("player_sign_ins as sign_ins")
      .innerJoin("player_accounts as accounts", "accounts.id", "sign_ins.account")
      .selectAll("sign_ins")
      .select("accounts.profile")
      .where("sign_ins.id", "=", id)
      .where("sign_ins.expires_at", ">", Date.now())
      .executeTakeFirst();
  }

  /** Their ids, the latest first. */
  async signInsOf(account: string): Promise<string[]> {
    const query = this.#db.selectFrom("player_sign_ins").select("id").where("account", "=", account);
    return (await query.orderBy("made_at", "desc").execute()).map(({ id }) => id);
  }

  /** The ids of some of them. */
  async expiredSignIns(): Promise<string[]> {
    const query = this.#db.selectFrom("player_sign_ins").select("id").where("expires_at", "<=", Date.now());
    return (await query.limit(1000).execute()).map(({ id }) => id);
  }

  async addSignIn(signIn: SignInRow): Promise<void> {
    await this.#db.insertInto("player_sign_ins").values(signIn).execute();
  }

  /** Forgets signed-in browsers: the sign-in, the device and the push subscription of each id. */
  async signOut(devices: readonly string[]): Promise<void> {
    if (devices.length === 0) return;
    await this.#db.deleteFrom("push_subscriptions").where("device", "in", devices).execute();
    for (const table of ["player_sign_ins", "profile_devices"] as const)
      await this.#db.deleteFrom(table).where("id", "in", devices).execute();
  }
}
