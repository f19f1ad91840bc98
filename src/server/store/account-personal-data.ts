import { AccountRows } from "./account-rows.ts";
import type { PersonalData } from "./personal-part.ts";

/** It is null for a guest. */
export const accountData: PersonalData = {
  async read(db, members) {
    const accounts = db.selectFrom("player_accounts").selectAll().where("profile", "in", members);
    const account = await accounts.executeTakeFirst();
    if (!account) return null;
    const query = db.selectFrom("player_sign_ins").selectAll().where("account", "=", account.id);
    const signIns = (await query.orderBy("made_at").execute()).map(({ name, data, made_at, expires_at }) => ({
      name,
      data: JSON.parse(data),
      madeAt: made_at,
      expiresAt: expires_at,
    }));
    return { issuer: account.issuer, subject: account.subject, madeAt: account.made_at, signIns };
  },

  async erase(db, members) {
    const rows = new AccountRows(db);
    const accounts = db.selectFrom("player_accounts").select("id").where("profile", "in", members);
    for (const { id } of await accounts.execute()) await rows.signOut(await rows.signInsOf(id));
    await db.deleteFrom("player_accounts").where("profile", "in", members).execute();
  },
};
