/** What a batch of writes does to the tables. */

import { type Kysely, sql } from "kysely";
import { addTries } from "./daily-tries.ts";
import type { Write, WriteFence } from "./journal.ts";
import type { LevelStore } from "./level-store.ts";
import { resultSteps } from "./match-results.ts";
import { POSTGRES_NOW_SQL } from "./nodes.ts";
import { joinsIn, playerSteps } from "./players.ts";
import { addGains } from "./progress.ts";
import { notificationStep } from "./push-causes.ts";
import type { ResultOutbox } from "./result-outbox.ts";
import { seatSteps } from "./seats.ts";
import { segmentOf } from "./segment.ts";
import { insertInto, type Step, statement } from "./statement.ts";
import type { Tables } from "./tables.ts";

const IS_HELD = `owner in (select nodes.id from nodes where expires_at > ${POSTGRES_NOW_SQL})`;

const addContents = insertInto("contents", { hash: "text", data: "text" }, "on conflict do nothing");

const addMatches = insertInto(
  "matches",
  {
    id: "text",
    invite: "text",
    game: "text",
    game_version: "integer",
    level_name: "text",
    terrain_hash: "text",
    furniture_hash: "text",
    seed: "text",
    capacity: "integer",
    turn_seconds: "double precision",
    terms: "text",
    created_at: "double precision",
    revision: "integer",
    length: "integer",
    stage: "text",
    written_at: "double precision",
    players_indexed: "integer",
    seats_indexed: "integer",
  },
  "on conflict (id) do nothing",
);

const MOVE = { id: "text", revision: "integer", length: "integer", now: "double precision" } as const;

/**
 * A compare-and-swap of a match's revision. It also locks the row until the commit, so that no node can take the match
 * in between.
 */
const compareAndSwap = (from: string): string => `
  update matches set revision = :revision + 1, length = :length, written_at = :now ${from}
  where matches.id = :id and matches.revision = :revision`;

const advance = statement(MOVE, ({ from }) => compareAndSwap(from), { isGuard: true });

const advanceFenced = statement(
  { ...MOVE, epoch: "integer" },
  ({ from }) => `${compareAndSwap(from)} and matches.epoch = :epoch and ${IS_HELD}`,
  { isGuard: true },
);

/** Apart from the compare-and-swap, since SQLite rewrites the index of a column that is set, even to the same value. */
const reindex = statement(
  { id: "text", stage: "text", due_at: "double precision" },
  ({ from }) => `update matches set stage = :stage, due_at = :due_at ${from} where matches.id = :id`,
);

const addEntries = insertInto("entries", { match_id: "text", number: "integer", data: "text" });

const dropEntries = statement(
  { match_id: "text", first_entry: "integer" },
  ({ using }) => `delete from entries ${using} where entries.match_id = :match_id and number >= :first_entry`,
);

const addSegments = insertInto("segments", {
  match_id: "text",
  revision: "integer",
  first_entry: "integer",
  compressed: "bytea",
  checksum: "text",
});

const putSnapshots = insertInto(
  "snapshots",
  {
    match_id: "text",
    length: "integer",
    engine_format: "integer",
    game_version: "integer",
    data: "text",
    compressed: "bytea",
    checksum: "text",
  },
  `on conflict (match_id) do update set length = excluded.length, engine_format = excluded.engine_format,
    game_version = excluded.game_version, data = excluded.data, compressed = excluded.compressed,
    checksum = excluded.checksum`,
);

const addCredits = insertInto(
  "merits",
  { profile: "text", game: "text", kind: "text", name: "text", amount: "double precision" },
  "on conflict (profile, game, kind, name) do update set amount = merits.amount + excluded.amount",
);

/**
 * The transaction for writes of different matches, which ends in a conflict if any of them is stale. However many rooms
 * only append, it has two steps. The database is read only if a write creates its match.
 */
export async function stepsOf(
  db: Kysely<Tables>,
  levels: LevelStore,
  writes: readonly Write[],
  now = Date.now(),
  outbox?: ResultOutbox,
): Promise<Step[]> {
  const creating = writes.filter(({ after }) => after.revision === 0);
  const steps = creating.length > 0 ? await creationSteps(db, levels, creating, now) : [];
  const moves = writes.map((write) => ({
    id: write.record.id,
    revision: write.after.revision,
    length: lengthAfter(write),
    now,
    epoch: write.epoch ?? null,
  }));
  const reindexed = writes.flatMap(({ record, indexed }) =>
    indexed ? { id: record.id, stage: indexed.stage, due_at: indexed.dueAt } : [],
  );
  const segments = writes.flatMap(segmentRows);
  steps.push(
    // In a cluster, only the write that creates a match comes without an epoch.
    advance(moves.filter(({ epoch }) => epoch === null)),
    advanceFenced(moves.filter(({ epoch }) => epoch !== null)),
    reindex(reindexed),
    addEntries(writes.flatMap(entryRows)),
    putSnapshots(writes.flatMap(snapshotRows)),
    dropEntries(segments),
    addSegments(segments),
    ...playerSteps(writes.flatMap(({ record, entries }) => joinsIn(record.id, entries))),
    notificationStep(writes),
    ...seatSteps(
      writes.flatMap(({ record, seats }) => (seats ? { id: record.id, seats } : [])),
      now,
    ),
    addTries(
      writes.flatMap(({ record, tries = [] }) => tries.map((each) => ({ ...each, match_id: record.id }))),
    ),
    addGains(writes.flatMap((write) => gainRows(write, now))),
    ...resultSteps(writes, now),
  );
  if (outbox) steps.push(outbox.stepFor(writes.flatMap(({ record, result }) => (result ? record.id : []))));
  // Two matches may credit one profile, and a statement of Postgres's cannot change a row twice.
  for (const { credits } of writes) if (credits) steps.push(addCredits(credits));
  return steps.filter(({ rows }) => rows.length > 0);
}

/** Fenced as a write is, or a former owner could delete a lobby that has since become a match. */
export async function deleteMatch(
  db: Kysely<Tables>,
  { record, after, epoch }: WriteFence,
): Promise<boolean> {
  const deleted = await db
    .deleteFrom("matches")
    .where("id", "=", record.id)
    .where("revision", "=", after.revision)
    .$if(epoch !== undefined, (query) => query.where(sql<boolean>`epoch = ${epoch} and ${sql.raw(IS_HELD)}`))
    .returning("id")
    .execute();
  return deleted.length > 0;
}

async function creationSteps(
  db: Kysely<Tables>,
  levels: LevelStore,
  writes: readonly Write[],
  now: number,
): Promise<Step[]> {
  const created = writes.map(({ record }) => ({ record, ...levels.split(record.level) }));
  const contents = created.flatMap(({ terrain, furniture }) => [terrain, furniture]);
  const rows = created.map(({ record, terrain, furniture }) => ({
    id: record.id,
    invite: record.invite,
    game: record.game,
    game_version: record.gameVersion,
    level_name: record.level.name,
    terrain_hash: terrain.hash,
    furniture_hash: furniture.hash,
    seed: record.seed,
    capacity: record.capacity,
    turn_seconds: record.turnSeconds,
    terms: JSON.stringify({ ...record.terms, rulesRevision: record.rulesRevision, day: record.day }),
    created_at: now,
    revision: 0,
    length: 0,
    stage: "lobby",
    written_at: now,
    players_indexed: 1,
    seats_indexed: 1,
  }));
  return [addContents(await levels.missing(db, contents)), addMatches(rows)];
}

function lengthAfter({ after, entries }: Write): number {
  return after.length + entries.length;
}

/** The entries of a write with a snapshot go straight into its segment. */
function entryRows({ record, after, entries, snapshot }: Write): Tables["entries"][] {
  if (snapshot) return [];
  return entries.map((entry, index) => ({
    match_id: record.id,
    number: after.length + index + 1,
    data: JSON.stringify(entry),
  }));
}

function gainRows({ record, gains = [] }: Write, now: number): Omit<Tables["profile_gains"], "failed_at">[] {
  return gains.map(({ profile, version, data }) => ({
    profile,
    game: record.game,
    match_id: record.id,
    version,
    data: JSON.stringify(data),
    earned_at: now,
  }));
}

function snapshotRows(write: Write): Tables["snapshots"][] {
  if (!write.snapshot) return [];
  const { engineFormat, gameVersion, state } = write.snapshot;
  return [
    {
      match_id: write.record.id,
      length: lengthAfter(write),
      engine_format: engineFormat,
      game_version: gameVersion,
      data: "",
      compressed: state.bytes,
      checksum: state.checksum,
    },
  ];
}

function segmentRows(write: Write): Tables["segments"][] {
  const { record, after, snapshot, entries, earlierEntries = [], replayChunks = [] } = write;
  if (!snapshot || earlierEntries.length + entries.length + replayChunks.length === 0) return [];
  const { bytes, checksum } = segmentOf([...earlierEntries, ...entries], replayChunks);
  return [
    {
      match_id: record.id,
      revision: after.revision,
      first_entry: after.length - earlierEntries.length + 1,
      compressed: bytes,
      checksum,
    },
  ];
}
