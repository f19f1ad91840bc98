/**
 * Changes what a match has stored about who played it. It needs no rules and no owner. It raises the match's revision, so
 * a room that has the former names in memory can write nothing more, and is loaded again.
 */
import type { Kysely } from "kysely";
import { compress, decompress } from "./compression.ts";
import type { Rewrite, Summaries } from "./journal.ts";
import { nameHashOf } from "./players.ts";
import { decodeSnapshot } from "./read-match.ts";
import { withEntries } from "./segment.ts";
import type { Tables } from "./tables.ts";

/** False if the match is gone, or has changed. */
export async function rewrite(db: Kysely<Tables>, id: string, change: Rewrite): Promise<boolean> {
  const {
    entries,
    after: { rewrites, length },
    summaries,
  } = change;
  const locked = await db
    .updateTable("matches")
    .set((set) => ({ revision: set("revision", "+", 1), rewrites: rewrites + 1 }))
    .where((where) => where.and({ id, rewrites, ...(length !== undefined && { length }) }))
    .returning("id")
    .execute();
  if (locked.length === 0) return false;
  await replaceEntries(db, id, entries);
  if (summaries) {
    await replaceSnapshot(db, id, summaries);
    await replaceIndexes(db, id, summaries);
  }
  return true;
}

async function replaceEntries(db: Kysely<Tables>, id: string, entries: Rewrite["entries"]): Promise<void> {
  const segments = db.selectFrom("segments").where("match_id", "=", id);
  const revisions = new Set<number>();
  for (const [number, entry] of entries) {
    const rows = await db
      .updateTable("entries")
      .set({ data: JSON.stringify(entry) })
      .where((where) => where.and({ match_id: id, number }))
      .returning("number")
      .execute();
    if (rows.length > 0) continue;
    const holder = segments.select("revision").where("first_entry", "<=", number).orderBy("revision", "desc");
    revisions.add((await holder.limit(1).executeTakeFirstOrThrow()).revision);
  }
  for (const revision of revisions) {
    const segment = await segments.selectAll().where("revision", "=", revision).executeTakeFirstOrThrow();
    const { bytes, checksum } = withEntries(segment, entries);
    await db
      .updateTable("segments")
      .set({ compressed: bytes, checksum })
      .where((where) => where.and({ match_id: id, revision }))
      .execute();
  }
}

async function replaceSnapshot(db: Kysely<Tables>, id: string, { snapshot }: Summaries): Promise<void> {
  const row = await db.selectFrom("snapshots").selectAll().where("match_id", "=", id).executeTakeFirst();
  if (!row) return;
  const { bytes, checksum } = compress(snapshot(decompress(decodeSnapshot(row).state)));
  await db
    .updateTable("snapshots")
    .set({ data: "", compressed: bytes, checksum })
    .where("match_id", "=", id)
    .execute();
}

async function replaceIndexes(db: Kysely<Tables>, id: string, summaries: Summaries): Promise<void> {
  const { standing, names, result, voidTickets } = summaries;
  for (const seat_hash of voidTickets)
    await db
      .deleteFrom("seat_tickets")
      .where((where) => where.and({ match_id: id, seat_hash }))
      .execute();
  const seats = await db
    .selectFrom("seats")
    .select(["ticket_hash", "data"])
    .where("match_id", "=", id)
    .execute();
  for (const { ticket_hash, data } of seats)
    await db
      .updateTable("seats")
      .set({ data: JSON.stringify(standing(JSON.parse(data))) })
      .where((where) => where.and({ match_id: id, ticket_hash }))
      .execute();
  // One who has no profile is not found there in any other way.
  for (const seat of result.seats)
    await db
      .updateTable("match_result_seats")
      .set({ name: result.name })
      .where((where) => where.and({ match_id: id, seat }))
      .execute();
  await db.deleteFrom("players").where("match_id", "=", id).execute();
  const rows = [...new Set(names.map(nameHashOf))].map((name_hash) => ({ match_id: id, name_hash }));
  if (rows.length > 0) await db.insertInto("players").values(rows).execute();
}
