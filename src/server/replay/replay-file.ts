/**
 * A finished match as one file: its seed and inputs, and a fingerprint of each tick as it was first played. Its `frames`
 * are for watching, and are not read here.
 */
import { z } from "zod";
import { parse } from "../../../shared/protocol/parse.ts";
import { REPLAY_FILE_KIND as KIND } from "../../../shared/protocol/recording.ts";
import type { Level } from "../engine/definition/level.ts";
import { ENGINE_FORMAT } from "../engine/migration.ts";
import { FIRST_REVISION } from "../engine/revision.ts";
import { entrySchema, type JournalEntry } from "../store/entry.ts";
import type { StoredMatch } from "../store/journal.ts";

const FORMAT = 1;

/** The message says what is wrong with the file. */
export class ReplayError extends Error {
  override readonly name = "ReplayError";
}

const headSchema = z.object({ kind: z.literal(KIND), format: z.int() });
const fileSchema = headSchema.extend({
  engineFormat: z.int(),
  game: z.string(),
  gameVersion: z.int(),
  rulesRevision: z.int().default(FIRST_REVISION),
  /** Each later version of the game under which the match went on, and the index of its first tick. */
  migrations: z.array(z.object({ version: z.int(), from: z.int().nonnegative() })).optional(),
  seed: z.string(),
  /** Of a daily level. */
  day: z.string().optional(),
  capacity: z.int(),
  policy: z.string(),
  bots: z.int().min(0).max(1000),
  startsWhenFull: z.boolean(),
  /** Exported by an operator while it was still being played. */
  unfinished: z.boolean().optional(),
  level: z.custom<Level>((value) => value instanceof Object && "terrain" in value),
  entries: z.array(entrySchema),
  ticks: z.array(z.tuple([z.int(), z.int(), z.string()])).min(1),
});

export type ReplayFile = z.infer<typeof fileSchema>;

/** All of a file but its long lists, and what follows from those. */
export function headOf({
  record,
  indexed,
}: StoredMatch): Omit<ReplayFile, "entries" | "ticks" | "migrations"> {
  const { game, gameVersion, rulesRevision, seed, day, capacity, level } = record;
  const { policy, bots, startsWhenFull } = record.terms;
  return {
    kind: KIND,
    format: FORMAT,
    engineFormat: ENGINE_FORMAT,
    ...{ game, gameVersion, rulesRevision, seed, day, capacity, policy, bots, startsWhenFull, level },
    ...(indexed.stage !== "over" && { unfinished: true }),
  };
}

/** Leaves out what was said, and whatever leads to a seat, a profile or another match. */
export function shareable(entry: JournalEntry): JournalEntry[] {
  if (entry.type === "join")
    return [
      { ...entry, ticketHash: "", guest: entry.guest && { ...entry.guest, profile: "", locks: undefined } },
    ];
  if (entry.type === "intent")
    return ["say", "ping", "rematch"].includes(entry.intent.action.type) ? [] : [entry];
  return entry.type === "resume" || entry.type === "deadline" ? [] : [entry];
}

export function readReplayFile(text: string): ReplayFile {
  const value = jsonOf(text);
  const head = headSchema.safeParse(value);
  if (!head.success) throw new ReplayError("It is not a Takeback replay.");
  if (head.data.format !== FORMAT)
    throw new ReplayError(`It has format ${head.data.format}, and this release reads format ${FORMAT}.`);
  const file = parse(fileSchema, value);
  if (!file.ok) throw new ReplayError(`It is damaged. ${file.message}`);
  return file.value;
}

function jsonOf(text: string): unknown {
  try {
    return JSON.parse(text.replace(/^\uFEFF/, ""));
  } catch {
    if (text.slice(0, 100).includes(KIND)) throw new ReplayError("It is cut short or damaged.");
    return undefined;
  }
}
