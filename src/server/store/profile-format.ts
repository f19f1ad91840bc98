import type { Kysely } from "kysely";

/** A format of the store, which must never change once it is released. */
export async function addDevices({ schema }: Kysely<unknown>): Promise<void> {
  await schema
    .createTable("profile_devices")
    .addColumn("id", "text", (column) => column.primaryKey())
    .addColumn("profile", "text")
    .addColumn("label", "text", (column) => column.notNull())
    .addColumn("added_at", "double precision", (column) => column.notNull())
    .execute();
  await schema
    .createTable("profile_joins")
    .addColumn("member", "text", (column) => column.primaryKey())
    .addColumn("profile", "text", (column) => column.notNull())
    .execute();
  await schema
    .createTable("profile_codes")
    .addColumn("id", "text", (column) => column.primaryKey())
    .addColumn("kind", "text", (column) => column.notNull())
    .addColumn("profile", "text", (column) => column.notNull())
    .addColumn("device", "text", (column) => column.notNull())
    .addColumn("details", "text", (column) => column.notNull())
    .addColumn("made_at", "double precision", (column) => column.notNull())
    .execute();
  await schema
    .createTable("profile_settings")
    .addColumn("profile", "text", (column) => column.primaryKey())
    .addColumn("data", "text", (column) => column.notNull())
    .execute();
  for (const table of ["profile_devices", "profile_joins", "profile_codes"])
    await schema.createIndex(`${table}_by_profile`).on(table).column("profile").execute();
  await schema.createIndex("profile_codes_by_age").on("profile_codes").columns(["kind", "made_at"]).execute();
}
