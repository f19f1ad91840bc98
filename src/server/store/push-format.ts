import { type Kysely, sql } from "kysely";

/** A format of the store, which must never change once it is released. */
export async function addPush({ schema }: Kysely<unknown>): Promise<void> {
  await schema
    .createTable("push_subscriptions")
    .addColumn("device", "text", (column) => column.primaryKey())
    .addColumn("endpoint", "text", (column) => column.notNull())
    .addColumn("p256dh", "text", (column) => column.notNull())
    .addColumn("auth", "text", (column) => column.notNull())
    .addColumn("service", "text", (column) => column.notNull())
    .addColumn("site", "text")
    .addColumn("renewed_at", "double precision", (column) => column.notNull())
    .addColumn("paused_until", "double precision", (column) => column.notNull())
    .execute();
  for (const column of ["endpoint", "renewed_at"])
    await schema
      .createIndex(`push_subscriptions_by_${column}`)
      .on("push_subscriptions")
      .column(column)
      .execute();
  // `device` is no foreign key, or a subscription that is deleted meanwhile would fail a match's write.
  await schema
    .createTable("push_outbox")
    .addColumn("match_id", "text", (column) => column.notNull().references("matches.id").onDelete("cascade"))
    .addColumn("ticket_hash", "text", (column) => column.notNull())
    .addColumn("device", "text", (column) => column.notNull())
    .addColumn("kind", "text", (column) => column.notNull())
    .addColumn("move_key", "text", (column) => column.notNull())
    .addColumn("due_at", "double precision")
    .addColumn("tries", "integer", (column) => column.notNull())
    .addPrimaryKeyConstraint("push_outbox_key", ["match_id", "ticket_hash", "device", "kind"])
    .execute();
  await schema
    .createIndex("push_outbox_by_due_at")
    .on("push_outbox")
    .column("due_at")
    .where(sql.ref("due_at"), "is not", null)
    .execute();
}
