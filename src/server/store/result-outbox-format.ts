import type { Kysely } from "kysely";

/** A format of the store, which must never change once it is released. */
export async function addResultOutbox({ schema }: Kysely<unknown>): Promise<void> {
  // `match_id` is no foreign key, since a result may still be waiting when its match expires.
  await schema
    .createTable("match_result_outbox")
    .addColumn("match_id", "text", (column) => column.notNull())
    .addColumn("destination", "text", (column) => column.notNull())
    .addColumn("queued_at", "double precision", (column) => column.notNull())
    .addColumn("due_at", "double precision")
    .addColumn("tries", "integer", (column) => column.notNull())
    .addColumn("claim", "text")
    .addColumn("reason", "text")
    .addPrimaryKeyConstraint("match_result_outbox_key", ["match_id", "destination"])
    .execute();
  await schema
    .createIndex("match_result_outbox_by_due_at")
    .on("match_result_outbox")
    .columns(["destination", "due_at", "queued_at"])
    .execute();
}
