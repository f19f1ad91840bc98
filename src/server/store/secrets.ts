import { randomBytes } from "node:crypto";
import type { Kysely } from "kysely";
import type { Tables } from "./tables.ts";

const SECRET_BYTES = 32;

/** The first to ask makes it. Nodes that race all get the one that was stored. */
export async function secretNamed(db: Kysely<Tables>, name: string): Promise<string> {
  const query = db.selectFrom("server_secrets").select("value").where("name", "=", name);
  const stored = await query.executeTakeFirst();
  if (stored) return stored.value;
  await db.transaction().execute((transaction) =>
    transaction
      .insertInto("server_secrets")
      .values({ name, value: randomBytes(SECRET_BYTES).toString("base64url") })
      .onConflict((conflict) => conflict.doNothing())
      .execute(),
  );
  return (await query.executeTakeFirstOrThrow()).value;
}
