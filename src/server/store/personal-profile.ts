/** The parts of a player's data that make up their profile. */
import type { PersonalData } from "./personal-part.ts";
import { ProfileRows } from "./profile-rows.ts";
import { readProfile } from "./profiles.ts";

export const recordData: PersonalData = {
  async read(db, members) {
    const rowsOf = async (table: "profile_progress" | "profile_gains"): Promise<object[]> => {
      const query = db.selectFrom(table).select(["game", "version", "data"]).where("profile", "in", members);
      return (await query.execute()).map((row) => ({ ...row, data: JSON.parse(row.data) }));
    };
    const tries = db.selectFrom("daily_tries").select(["day", "game", "level_name as level"]);
    return {
      ...(await readProfile(db, members[0] ?? "")),
      progress: await rowsOf("profile_progress"),
      gains: await rowsOf("profile_gains"),
      dailyTries: await tries.where("profile", "in", members).execute(),
    };
  },
  async erase(db, members) {
    // In the order of a match's write, or the two could deadlock.
    for (const table of ["seats", "daily_tries", "profile_gains", "profile_progress", "merits"] as const)
      await db.deleteFrom(table).where("profile", "in", members).execute();
  },
};

export const deviceData: PersonalData = {
  async read(db, [profile = ""]) {
    const rows = new ProfileRows(db);
    const subscriptions = db.selectFrom("push_subscriptions").select(["endpoint", "renewed_at as renewedAt"]);
    return {
      devices: (await rows.deviceRows(profile)).map(({ label, added_at }) => ({ label, addedAt: added_at })),
      recoveryKeyMadeAt: await rows.recoveryKeyMadeAt(profile),
      settings: await rows.settings(profile),
      notifications: await subscriptions
        .where("device", "in", [profile, ...(await rows.devicesOf(profile))])
        .execute(),
    };
  },
  /** The keys stay on record as revoked, and lead to nothing. Otherwise a tab left open would go on under the same id. */
  async erase(db, members) {
    const rows = new ProfileRows(db);
    const linked = await db
      .selectFrom("profile_devices")
      .select("id")
      .where("profile", "in", members)
      .execute();
    const devices = [...new Set([...members, ...linked.map(({ id }) => id)])];
    for (const device of devices) await rows.revoke(device);
    await db.deleteFrom("push_outbox").where("device", "in", devices).execute();
    for (const table of ["profile_joins", "profile_codes", "profile_settings"] as const)
      await db.deleteFrom(table).where("profile", "in", members).execute();
  },
};
