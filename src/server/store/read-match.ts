/** Reading one match: its rows are fetched in a transaction, and decoded after it, when they hold up no write. */
import type { Kysely, Selectable } from "kysely";
import type { Level } from "../engine/definition/level.ts";
import { FIRST_REVISION } from "../engine/revision.ts";
import { compress, readCompressed } from "./compression.ts";
import { type JournalEntry, readEntry } from "./entry.ts";
import { DamageError } from "./errors.ts";
import { hashOf } from "./hash.ts";
import type { MatchRecord, Snapshot, StoredMatch } from "./journal.ts";
import type { LevelStore } from "./level-store.ts";
import { entriesIn } from "./segment.ts";
import type { Tables } from "./tables.ts";

interface MatchRows {
  readonly match: Selectable<Tables["matches"]>;
  readonly level: Level;
  readonly snapshot: Tables["snapshots"] | undefined;
  readonly segments: readonly Tables["segments"][];
  readonly entries: readonly Omit<Tables["entries"], "match_id">[];
}

export async function fetchMatch(
  db: Kysely<Tables>,
  levels: LevelStore,
  { id, locksRows }: { id: string; locksRows: boolean },
): Promise<MatchRows | undefined> {
  const query = db.selectFrom("matches").selectAll().where("id", "=", id);
  // The lock waits for a commit whose answer was lost, so that what is read settles its outcome.
  const match = await (locksRows ? query.forShare() : query).executeTakeFirst();
  if (!match) return undefined;
  const snapshot = await db.selectFrom("snapshots").selectAll().where("match_id", "=", id).executeTakeFirst();
  const entries = await db
    .selectFrom("entries")
    .select(["number", "data"])
    .where("match_id", "=", id)
    .where("number", ">", snapshot?.length ?? 0)
    .execute();
  const segments = snapshot ? [] : await fetchSegments(db, id);
  return { match, level: await levels.load(db, match), snapshot, segments, entries };
}

export function decodeMatch(rows: MatchRows): StoredMatch {
  const { match, level, snapshot } = rows;
  return {
    record: {
      id: match.id,
      invite: match.invite,
      game: match.game,
      gameVersion: match.game_version,
      level,
      seed: match.seed,
      capacity: match.capacity,
      turnSeconds: match.turn_seconds,
      ...decodeTerms(match.terms),
    },
    position: { revision: match.revision, length: match.length },
    indexed: { stage: match.stage, dueAt: match.due_at },
    stalls: match.stalls,
    snapshot: snapshot ? decodeSnapshot(snapshot) : null,
    entries: decodeEntries(rows),
  };
}

function fetchSegments(db: Kysely<Tables>, id: string): Promise<Tables["segments"][]> {
  return db.selectFrom("segments").selectAll().where("match_id", "=", id).orderBy("revision").execute();
}

/** The column holds the revision of the rules and the day too, so that `matches` needs no more columns. */
function decodeTerms(text: string): Pick<MatchRecord, "terms" | "rulesRevision" | "day"> {
  try {
    const { rulesRevision = FIRST_REVISION, day, ...terms } = JSON.parse(text);
    return { terms, rulesRevision, ...(day !== undefined && { day }) };
  } catch {
    throw new DamageError("Its terms cannot be read.");
  }
}

export function decodeSnapshot(row: Tables["snapshots"]): Snapshot {
  const { data, compressed, checksum } = row;
  if (data !== "" && hashOf(data) !== checksum) throw new DamageError("Its snapshot has been altered.");
  const state = data === "" ? readCompressed(compressed, checksum, "Its snapshot") : compress(data);
  return { engineFormat: row.engine_format, gameVersion: row.game_version, state };
}

/** An entry is in a segment, or has a row of its own. */
function decodeEntries({ match, snapshot, segments, entries }: MatchRows): JournalEntry[] {
  const byNumber = new Map(entries.map(({ number, data }) => [number, readEntry(data)]));
  for (const [number, entry] of segments.flatMap(entriesIn)) byNumber.set(number, entry);
  const after = snapshot?.length ?? 0;
  if (after + byNumber.size !== match.length)
    throw new DamageError(`It should have ${match.length} entries, and has ${after + byNumber.size}.`);
  return Array.from({ length: byNumber.size }, (_, index) => {
    const entry = byNumber.get(after + index + 1);
    if (!entry) throw new DamageError(`Its entry ${after + index + 1} cannot be read.`);
    return entry;
  });
}
