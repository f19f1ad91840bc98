import type { Kysely } from "kysely";
import type { Settings } from "../../../shared/protocol/devices.ts";
import { AccountRows } from "./account-rows.ts";
import { hasRecord } from "./known-players.ts";
import { joinProfiles, profileOf } from "./profile-joins.ts";
import { sanctionsOn } from "./sanctions.ts";
import type { Tables } from "./tables.ts";

/** Whose a key is. */
export interface Identity {
  /** The id to write under. */
  readonly profile: string;
  /** The ids to read under: the profile's own, and those of all that have been joined into it. */
  readonly members: readonly string[];
  /** The id of the key itself. */
  readonly device: string;
  /** For a player who is signed in. `data` is not yet checked against what any one game declares. */
  readonly account?: { readonly id: string; readonly data: Readonly<Record<string, unknown>> };
}

export type DeviceRow = Omit<Tables["profile_devices"], "profile">;
export type CodeRow = Tables["profile_codes"];
type CodeKind = CodeRow["kind"];

/** The tables of devices, codes and settings, on a connection or in a transaction. lobby/profiles.ts has the rules. */
export class ProfileRows {
  readonly accounts: AccountRows;
  readonly #db: Kysely<Tables>;

  constructor(db: Kysely<Tables>) {
    this.#db = db;
    this.accounts = new AccountRows(db);
  }

  /** Undefined if the device was revoked. One that has no row is a profile by itself. */
  async identify(device: string): Promise<Identity | undefined> {
    const rows = await this.#db
      .selectFrom("profile_devices as devices")
      .leftJoin("profile_joins as joins", "joins.profile", "devices.profile")
      .select(["devices.profile", "joins.member"])
      .where("devices.id", "=", device)
      .execute();
    const profile = rows[0] ? rows[0].profile : device;
    if (profile === null) return undefined;
    return { profile, members: [profile, ...rows.flatMap(({ member }) => member ?? [])], device };
  }

  /** The id that a member's profile is written under now. */
  profileOf(member: string): Promise<string> {
    return profileOf(this.#db, member);
  }

  /** The profile's own id, and those that have been joined into it. */
  async members(profile: string): Promise<string[]> {
    const joins = this.#db.selectFrom("profile_joins").select("member").where("profile", "=", profile);
    return [profile, ...(await joins.execute()).map(({ member }) => member)];
  }

  /** The ids of the devices that open a member's profile now. */
  async devicesOf(member: string): Promise<string[]> {
    const rows = await this.deviceRows(await this.profileOf(member));
    if (rows.length > 0) return rows.map(({ id }) => id);
    return (await this.identify(member)) ? [member] : [];
  }

  /** The oldest first. A profile that is one key and nothing more has none. */
  deviceRows(profile: string): Promise<DeviceRow[]> {
    return this.#db
      .selectFrom("profile_devices")
      .select(["id", "label", "added_at"])
      .where("profile", "=", profile)
      .orderBy("added_at")
      .orderBy("id")
      .execute();
  }

  /** Whether a key is or was a device, or has a record of its own. */
  async isUsed(id: string): Promise<boolean> {
    const device = this.#db.selectFrom("profile_devices").select("id").where("id", "=", id);
    return (await device.executeTakeFirst()) !== undefined || hasRecord(this.#db, [id]);
  }

  /** Whether joining these would bring a mute, a ban or an imposed name on a profile that has played without it. */
  async wouldPassOnSanction(from: string, into: string): Promise<boolean> {
    return (await sanctionsOn(this.#db, from)).length > 0 && hasRecord(this.#db, await this.members(into));
  }

  /** A device that has a row keeps it. */
  async addDevice(profile: string, device: DeviceRow): Promise<void> {
    await this.#db
      .insertInto("profile_devices")
      .values({ ...device, profile })
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }

  /** The row stays for good, as a key without one would open the record that is stored under its hash. */
  async revoke(device: string): Promise<void> {
    const revoked = { profile: null, label: "" };
    await this.#db
      .insertInto("profile_devices")
      .values({ id: device, added_at: Date.now(), ...revoked })
      .onConflict((conflict) => conflict.column("id").doUpdateSet(revoked))
      .execute();
    await this.#db.deleteFrom("push_subscriptions").where("device", "=", device).execute();
  }

  join(from: string, into: string): Promise<void> {
    return joinProfiles(this.#db, from, into);
  }

  code(id: string): Promise<CodeRow | undefined> {
    return this.#db.selectFrom("profile_codes").selectAll().where("id", "=", id).executeTakeFirst();
  }

  /** Null if it has no recovery key. */
  async recoveryKeyMadeAt(profile: string): Promise<number | null> {
    const latest = await this.#db
      .selectFrom("profile_codes")
      .select("made_at")
      .where("profile", "=", profile)
      .where("kind", "=", "recovery")
      .orderBy("made_at", "desc")
      .executeTakeFirst();
    return latest?.made_at ?? null;
  }

  /** It takes the place of the profile's others of that kind. */
  async putCode(code: CodeRow): Promise<void> {
    await this.dropCodes(code.profile, code.kind);
    await this.#db.insertInto("profile_codes").values(code).execute();
  }

  async dropCode(id: string): Promise<void> {
    await this.#db.deleteFrom("profile_codes").where("id", "=", id).execute();
  }

  async dropCodes(profile: string, kind: CodeKind): Promise<void> {
    await this.#db
      .deleteFrom("profile_codes")
      .where("profile", "=", profile)
      .where("kind", "=", kind)
      .execute();
  }

  /** Null if the profile keeps none. */
  async settings(profile: string): Promise<Settings | null> {
    const query = this.#db.selectFrom("profile_settings").select("data").where("profile", "=", profile);
    const row = await query.executeTakeFirst();
    return row ? JSON.parse(row.data) : null;
  }

  async putSettings(profile: string, settings: Settings): Promise<void> {
    const data = JSON.stringify(settings);
    await this.#db
      .insertInto("profile_settings")
      .values({ profile, data })
      .onConflict((conflict) => conflict.column("profile").doUpdateSet({ data }))
      .execute();
  }
}
