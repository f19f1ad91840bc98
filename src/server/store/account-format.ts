import type { Kysely } from "kysely";

/** A format of the store, which must never change once it is released. */
export async function addAccounts({ schema }: Kysely<unknown>): Promise<void> {
  await schema
    .createTable("player_accounts")
    .addColumn("id", "text", (column) => column.primaryKey())
    .addColumn("issuer", "text", (column) => column.notNull())
    .addColumn("subject", "text", (column) => column.notNull())
    .addColumn("profile", "text", (column) => column.notNull().unique())
    .addColumn("made_at", "double precision", (column) => column.notNull())
    .execute();
  await schema
    .createTable("player_sign_ins")
    .addColumn("id", "text", (column) => column.primaryKey())
    .addColumn("account", "text", (column) =>
      column.notNull().references("player_accounts.id").onDelete("cascade"),
    )
    .addColumn("name", "text")
    .addColumn("data", "text", (column) => column.notNull())
    .addColumn("made_at", "double precision", (column) => column.notNull())
    .addColumn("expires_at", "double precision", (column) => column.notNull())
    .execute();
  for (const column of ["account", "expires_at"])
    await schema.createIndex(`player_sign_ins_by_${column}`).on("player_sign_ins").column(column).execute();
}
