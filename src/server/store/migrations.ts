import { type Kysely, type Migration, Migrator, sql } from "kysely";
import { addAccounts } from "./account-format.ts";
import { reasonOf, StoreError } from "./errors.ts";
import { addModeration } from "./moderation-format.ts";
import { addDevices } from "./profile-format.ts";
import { addPush } from "./push-format.ts";
import { addResultOutbox } from "./result-outbox-format.ts";
import { addStandings } from "./standings-format.ts";
import type { Tables } from "./tables.ts";

/** Exact for whole milliseconds, and a number in both drivers, which `bigint` is not. */
const NUMBER = "double precision";

async function createFormat1({ schema }: Kysely<unknown>): Promise<void> {
  await schema
    .createTable("contents")
    .addColumn("hash", "text", (column) => column.primaryKey())
    .addColumn("data", "text", (column) => column.notNull())
    .execute();
  await schema
    .createTable("matches")
    .addColumn("id", "text", (column) => column.primaryKey())
    .addColumn("invite", "text", (column) => column.notNull().unique())
    .addColumn("game", "text", (column) => column.notNull())
    .addColumn("game_version", "integer", (column) => column.notNull())
    .addColumn("level_name", "text", (column) => column.notNull())
    .addColumn("terrain_hash", "text", (column) => column.notNull().references("contents.hash"))
    .addColumn("furniture_hash", "text", (column) => column.notNull().references("contents.hash"))
    .addColumn("seed", "text", (column) => column.notNull())
    .addColumn("capacity", "integer", (column) => column.notNull())
    .addColumn("turn_seconds", NUMBER)
    .addColumn("terms", "text", (column) => column.notNull())
    .addColumn("created_at", NUMBER, (column) => column.notNull())
    .addColumn("revision", "integer", (column) => column.notNull())
    .addColumn("length", "integer", (column) => column.notNull())
    .addColumn("stage", "text", (column) => column.notNull())
    .addColumn("due_at", NUMBER)
    .addColumn("written_at", NUMBER, (column) => column.notNull())
    .execute();
  for (const column of ["due_at", "terrain_hash", "furniture_hash"]) {
    await schema.createIndex(`matches_by_${column}`).on("matches").column(column).execute();
  }
  await schema
    .createTable("entries")
    .addColumn("match_id", "text", (column) => column.notNull().references("matches.id").onDelete("cascade"))
    .addColumn("number", "integer", (column) => column.notNull())
    .addColumn("data", "text", (column) => column.notNull())
    .addPrimaryKeyConstraint("entries_key", ["match_id", "number"])
    .execute();
  await schema
    .createTable("snapshots")
    .addColumn("match_id", "text", (column) =>
      column.primaryKey().references("matches.id").onDelete("cascade"),
    )
    .addColumn("length", "integer", (column) => column.notNull())
    .addColumn("engine_format", "integer", (column) => column.notNull())
    .addColumn("game_version", "integer", (column) => column.notNull())
    .addColumn("data", "text", (column) => column.notNull())
    .addColumn("checksum", "text", (column) => column.notNull())
    .execute();
  await schema
    .createTable("reels")
    .addColumn("match_id", "text", (column) => column.notNull().references("matches.id").onDelete("cascade"))
    .addColumn("viewpoint", "text", (column) => column.notNull())
    .addColumn("revision", "integer", (column) => column.notNull())
    .addColumn("data", "text", (column) => column.notNull())
    .addPrimaryKeyConstraint("reels_key", ["match_id", "viewpoint", "revision"])
    .execute();
  await schema
    .createTable("merits")
    .addColumn("profile", "text", (column) => column.notNull())
    .addColumn("game", "text", (column) => column.notNull())
    .addColumn("kind", "text", (column) => column.notNull())
    .addColumn("name", "text", (column) => column.notNull())
    .addColumn("amount", NUMBER, (column) => column.notNull())
    .addPrimaryKeyConstraint("merits_key", ["profile", "game", "kind", "name"])
    .execute();
}

async function addLeasesAndCodes({ schema }: Kysely<unknown>): Promise<void> {
  await schema.alterTable("matches").addColumn("owner", "text").execute();
  await schema
    .alterTable("matches")
    .addColumn("epoch", "integer", (column) => column.notNull().defaultTo(0))
    .execute();
  await schema
    .createTable("nodes")
    .addColumn("id", "text", (column) => column.primaryKey())
    .addColumn("name", "text", (column) => column.notNull().unique())
    .addColumn("matches", "integer", (column) => column.notNull())
    .addColumn("reachable", "integer", (column) => column.notNull())
    .addColumn("expires_at", NUMBER, (column) => column.notNull())
    .execute();
  await schema
    .createTable("codes")
    .addColumn("id", "text", (column) => column.primaryKey())
    .addColumn("ticket_hash", "text", (column) => column.notNull().unique())
    .addColumn("sealed", "text", (column) => column.notNull())
    .addColumn("expires_at", NUMBER, (column) => column.notNull())
    .execute();
  await schema.createIndex("codes_by_expires_at").on("codes").column("expires_at").execute();
}

/** Rows that exist stay as they are, so that this takes no longer for a large store. SQLite stores `bytea` as it is given. */
async function addCompression({ schema }: Kysely<unknown>): Promise<void> {
  await schema.alterTable("snapshots").addColumn("compressed", "bytea").execute();
  await schema
    .createTable("segments")
    .addColumn("match_id", "text", (column) => column.notNull().references("matches.id").onDelete("cascade"))
    .addColumn("revision", "integer", (column) => column.notNull())
    .addColumn("first_entry", "integer", (column) => column.notNull())
    .addColumn("compressed", "bytea", (column) => column.notNull())
    .addColumn("checksum", "text", (column) => column.notNull())
    .addPrimaryKeyConstraint("segments_key", ["match_id", "revision"])
    .execute();
}

async function addStallsAndPlacement({ schema }: Kysely<unknown>): Promise<void> {
  const counters = [
    ["matches", "stalls"],
    ["nodes", "busy"],
  ] as const;
  for (const [table, name] of counters) {
    await schema
      .alterTable(table)
      .addColumn(name, "integer", (column) => column.notNull().defaultTo(0))
      .execute();
  }
  await schema
    .alterTable("nodes")
    .addColumn("games", "text", (column) => column.notNull().defaultTo("{}"))
    .execute();
}

async function addPlayers({ schema }: Kysely<unknown>): Promise<void> {
  await schema
    .createTable("players")
    .addColumn("match_id", "text", (column) => column.notNull().references("matches.id").onDelete("cascade"))
    .addColumn("name_hash", "text", (column) => column.notNull())
    .addPrimaryKeyConstraint("players_key", ["match_id", "name_hash"])
    .execute();
  await schema.createIndex("players_by_name").on("players").columns(["name_hash", "match_id"]).execute();
  await schema
    .alterTable("matches")
    .addColumn("players_indexed", "integer", (column) => column.notNull().defaultTo(0))
    .execute();
  await schema
    .createIndex("matches_to_index")
    .on("matches")
    .column("id")
    .where(sql.ref("players_indexed"), "=", 0)
    .execute();
}

/** It starts at the last time that the store knows of, since the system's clock may be wrong just now. */
async function addClock(db: Kysely<unknown>): Promise<void> {
  await db.schema
    .createTable("clock")
    .addColumn("time", NUMBER, (column) => column.notNull())
    .addColumn("offset_ms", NUMBER, (column) => column.notNull())
    .addColumn("held_ms", NUMBER, (column) => column.notNull())
    .execute();
  const { rows } = await sql<{ written: number | null; made: string }>`
    select (select max(written_at) from matches) as written, timestamp as made from formats
    where name = '0001'`.execute(db);
  const time = Math.max(...rows.flatMap(({ written, made }) => [written ?? 0, Date.parse(made)]));
  await sql`insert into clock values (${time}, 0, 0)`.execute(db);
}

async function createFormat4(db: Kysely<unknown>): Promise<void> {
  for (const add of [addStallsAndPlacement, addPlayers, addClock]) await add(db);
}

/** The names are long, as the schema may hold another program's tables, which an upgrade must not run into. */
async function addProgressAndSecrets({ schema }: Kysely<unknown>): Promise<void> {
  await schema
    .createTable("profile_progress")
    .addColumn("profile", "text", (column) => column.notNull())
    .addColumn("game", "text", (column) => column.notNull())
    .addColumn("revision", "integer", (column) => column.notNull())
    .addColumn("version", "integer", (column) => column.notNull())
    .addColumn("data", "text", (column) => column.notNull())
    .addPrimaryKeyConstraint("profile_progress_key", ["profile", "game"])
    .execute();
  await schema
    .createTable("profile_gains")
    .addColumn("profile", "text", (column) => column.notNull())
    .addColumn("game", "text", (column) => column.notNull())
    .addColumn("match_id", "text", (column) => column.notNull())
    .addColumn("version", "integer", (column) => column.notNull())
    .addColumn("data", "text", (column) => column.notNull())
    .addColumn("earned_at", NUMBER, (column) => column.notNull())
    .addColumn("failed_at", NUMBER, (column) => column.notNull().defaultTo(0))
    .addPrimaryKeyConstraint("profile_gains_key", ["profile", "game", "match_id"])
    .execute();
  await schema
    .createIndex("profile_gains_in_order")
    .on("profile_gains")
    .columns(["profile", "game", "failed_at", "earned_at"])
    .execute();
  await schema
    .createTable("daily_tries")
    .addColumn("day", "text", (column) => column.notNull())
    .addColumn("game", "text", (column) => column.notNull())
    .addColumn("level_name", "text", (column) => column.notNull())
    .addColumn("profile", "text", (column) => column.notNull())
    .addPrimaryKeyConstraint("daily_tries_key", ["day", "game", "level_name", "profile"])
    .execute();
  await schema
    .createTable("server_secrets")
    .addColumn("name", "text", (column) => column.primaryKey())
    .addColumn("value", "text", (column) => column.notNull())
    .execute();
}

async function addSeats({ schema }: Kysely<unknown>): Promise<void> {
  await schema
    .createTable("seats")
    .addColumn("match_id", "text", (column) => column.notNull().references("matches.id").onDelete("cascade"))
    .addColumn("ticket_hash", "text", (column) => column.notNull())
    .addColumn("profile", "text", (column) => column.notNull())
    .addColumn("urgency", "integer", (column) => column.notNull())
    .addColumn("deadline", NUMBER)
    .addColumn("move_key", "text", (column) => column.notNull())
    .addColumn("data", "text", (column) => column.notNull())
    .addColumn("changed_at", NUMBER, (column) => column.notNull())
    .addColumn("hidden", "integer", (column) => column.notNull().defaultTo(0))
    .addPrimaryKeyConstraint("seats_key", ["match_id", "ticket_hash"])
    .execute();
  await schema.createIndex("seats_by_profile").on("seats").column("profile").execute();
  await schema
    .createTable("seat_tickets")
    .addColumn("match_id", "text", (column) => column.notNull().references("matches.id").onDelete("cascade"))
    .addColumn("ticket_hash", "text", (column) => column.notNull())
    .addColumn("seat_hash", "text", (column) => column.notNull())
    .addPrimaryKeyConstraint("seat_tickets_key", ["match_id", "ticket_hash"])
    .execute();
  await schema
    .alterTable("matches")
    .addColumn("seats_indexed", "integer", (column) => column.notNull().defaultTo(0))
    .execute();
  await schema
    .createIndex("matches_without_seats")
    .on("matches")
    .columns(["stage", "id"])
    .where(sql.ref("seats_indexed"), "=", 0)
    .execute();
}

/** With no reference, since a try stays used when its match is deleted. */
async function addMatchesOfTries({ schema }: Kysely<unknown>): Promise<void> {
  await schema.alterTable("daily_tries").addColumn("match_id", "text").execute();
}

/** The first format with the tables of progress. */
export const FORMAT_WITH_PROGRESS = 5;
/** The first with those of devices. */
export const FORMAT_WITH_DEVICES = 7;

/** A store's format is the last of these that it has run. Add to the list, and never change what is in it. */
const FORMATS: Readonly<Record<string, Migration>> = {
  "0001": { up: createFormat1 },
  "0002": { up: addLeasesAndCodes },
  "0003": { up: addCompression },
  "0004": { up: createFormat4 },
  "0005": { up: addProgressAndSecrets },
  "0006": { up: addSeats },
  "0007": { up: addDevices },
  "0008": { up: addPush },
  "0009": { up: addMatchesOfTries },
  "0010": { up: addStandings },
  "0011": { up: addAccounts },
  "0012": { up: addResultOutbox },
  "0013": { up: addModeration },
};

/** Brings a store to the present format, in one transaction. */
export async function migrate(db: Kysely<Tables>, schema: string | undefined): Promise<void> {
  const { error } = await new Migrator({
    db,
    provider: { getMigrations: async () => FORMATS },
    // Without it, a table of that name in any schema is taken for the store's.
    migrationTableSchema: schema,
    migrationTableName: "formats",
    migrationLockTableName: "formats_lock",
  }).migrateToLatest();
  if (error === undefined) return;
  const [, format] = /executed migration (\d+) is missing/.exec(reasonOf(error)) ?? [];
  if (format === undefined) throw error;
  throw laterFormat(Number(format));
}

/** For a command that reads a store as it is. Throws if this release cannot. */
export async function formatOf(db: Kysely<Tables>): Promise<number> {
  const { rows } = await sql<{ name: string | null }>`select max(name) as name from formats`.execute(db);
  const format = Number(rows[0]?.name);
  if (format > Object.keys(FORMATS).length) throw laterFormat(format);
  return format;
}

function laterFormat(format: number): StoreError {
  return new StoreError(
    `The store has format ${format}, from a later release of Takeback. ` +
      `This one reads up to format ${Object.keys(FORMATS).length}.`,
  );
}
