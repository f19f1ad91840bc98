/**
 * A segment is what happened in a match between two snapshots: its entries, and what each viewpoint saw. They repeat each
 * other, so they are compressed together. The text has the entries on its first line and then a line for each viewpoint,
 * so that a reader parses only the line that it wants.
 */
import { type Compressed, compress, decompress, readCompressed } from "./compression.ts";
import { entrySchema, type JournalEntry } from "./entry.ts";
import type { ReplayChunk, ReplayTick } from "./journal.ts";
import type { Tables } from "./tables.ts";

export type SegmentRow = Tables["segments"];

export function segmentOf(entries: readonly JournalEntry[], chunks: readonly ReplayChunk[]): Compressed {
  const lines = chunks.map(({ viewpoint, ticks }) => labelOf(viewpoint) + JSON.stringify(ticks));
  return compress([JSON.stringify(entries), ...lines].join("\n"), "small");
}

export function ticksIn(row: SegmentRow, viewpoint: string): ReplayTick[] {
  const label = labelOf(viewpoint);
  const line = linesOf(row).find((each) => each.startsWith(label));
  return line ? JSON.parse(line.slice(label.length)) : [];
}

/** Each with its number in the match. One that cannot be read is undefined. */
export function entriesIn(row: SegmentRow): [number, JournalEntry | undefined][] {
  const entries: unknown[] = JSON.parse(linesOf(row)[0] ?? "[]");
  return entries.map((entry, index) => [row.first_entry + index, entrySchema.safeParse(entry).data]);
}

/** The same segment, with others in the place of some of its entries. These are by their numbers in the match. */
export function withEntries(row: SegmentRow, changed: ReadonlyMap<number, JournalEntry>): Compressed {
  const [first = "[]", ...ticks] = linesOf(row);
  const stored: unknown[] = JSON.parse(first);
  const entries = stored.map((entry, index) => changed.get(row.first_entry + index) ?? entry);
  return compress([JSON.stringify(entries), ...ticks].join("\n"), "small");
}

function labelOf(viewpoint: string): string {
  return `${JSON.stringify(viewpoint)}:`;
}

function linesOf({ compressed, checksum, revision }: SegmentRow): string[] {
  return decompress(readCompressed(compressed, checksum, `Its segment ${revision}`)).split("\n");
}
