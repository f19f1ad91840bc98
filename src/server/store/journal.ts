import type { Intent } from "../../../shared/protocol/requests.ts";
import type { Level } from "../engine/level.ts";

/** What is fixed when a match is created. */
export interface MatchRecord {
  readonly id: string;
  readonly invite: string;
  readonly game: string;
  /** The match's own copy, furnished. */
  readonly level: Level;
  readonly seed: string;
  readonly capacity: number;
  readonly turnSeconds: number | null;
}

/** Something that moved a match. The record and its entries, in order, are the whole match. */
export type JournalEntry =
  | { readonly type: "join"; readonly name: string; readonly ticketHash: string }
  | { readonly type: "intent"; readonly seat: number; readonly intent: Intent }
  | { readonly type: "deadline"; readonly at: number }
  | { readonly type: "timeUp" }
  /** In real time only. Otherwise ticks follow from the intents, and no intent can come between them. */
  | { readonly type: "tick" };

export interface StoredMatch {
  readonly record: MatchRecord;
  readonly snapshot: string | null;
  /** Those since the snapshot. */
  readonly entries: readonly JournalEntry[];
}

/** Where matches are kept. A room awaits each write before it tells anyone of the result. */
export interface Journal {
  create(record: MatchRecord): Promise<void>;
  append(id: string, entry: JournalEntry): Promise<void>;
  /** Stores the state after all entries so far, so that loading need not replay them. */
  checkpoint(id: string, snapshot: string): Promise<void>;
  load(id: string): Promise<StoredMatch | undefined>;
  /** The id of the match that an invite is for. */
  findInvite(invite: string): Promise<string | undefined>;
}
