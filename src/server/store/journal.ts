/**
 * The storage interface. A match is a record, an append-only list of entries, and a snapshot that sums up the entries
 * so far, so that loading need not replay them. docs/storage.md has the whole design.
 */

import type { Standing } from "../../../shared/protocol/my-matches.ts";
import type { Profile } from "../../../shared/protocol/profile.ts";
import type { Change } from "../../../shared/protocol/replay.ts";
import type { Level } from "../engine/definition/level.ts";
import type { AccountStore } from "./account-rows.ts";
import type { Compressed } from "./compression.ts";
import type { JournalEntry } from "./entry.ts";
import type { LeaderboardStore } from "./leaderboard-store.ts";
import type { Concession, FinalState, MatchResults } from "./match-results.ts";
import type { ModerationStore } from "./moderation-store.ts";
import type { PlayerSearch } from "./player-search.ts";
import type { Crediting, Daily, FirstTry, ProfileGain, ProgressKey, StoredProgress } from "./profile-data.ts";
import type { ProfileStore } from "./profile-store.ts";
import type { PushStore } from "./push-store.ts";
import type { ResultOutbox } from "./result-outbox.ts";
import type { SeatChanges, SeatIndex } from "./seats.ts";
import type { MatchStatus, ProfileCredit } from "./tables.ts";

export type { MatchStatus, ProfileCredit };

/** What the host chose. `createSchema` says what each means. */
interface Terms {
  readonly policy: string;
  readonly bots: number;
  readonly standInSeconds: number | null;
  readonly missedTurns?: number | undefined;
  readonly onMissed?: "bot" | "forfeit" | undefined;
  readonly public: boolean;
  readonly spectators: boolean;
  readonly startsWhenFull: boolean;
}

/** One tick, from one viewpoint. */
export interface ReplayTick {
  readonly turn: number;
  readonly tick: number;
  readonly change?: Change | undefined;
  /** Of the whole match, in the viewpoint from which nothing is hidden. */
  readonly fingerprint?: string | undefined;
  /** With the fingerprint: the version of the game that played it, if the match was created under another. */
  readonly migratedTo?: number | undefined;
}

/** A viewpoint's ticks between two snapshots. */
export interface ReplayChunk {
  readonly viewpoint: string;
  readonly ticks: readonly ReplayTick[];
}

/** What is fixed when a match is created. */
export interface MatchRecord {
  readonly id: string;
  readonly invite: string;
  readonly game: string;
  /** The game's version at the time, which is the version that `level` was written for. */
  readonly gameVersion: number;
  /** The number of the revision of the engine's rules at the time, which it keeps. */
  readonly rulesRevision: number;
  /** The match's own copy, furnished. */
  readonly level: Level;
  readonly seed: string;
  /** On a daily level, the UTC date that the level was made for. */
  readonly day?: string | undefined;
  readonly capacity: number;
  readonly turnSeconds: number | null;
  readonly terms: Terms;
}

export interface Snapshot {
  readonly engineFormat: number;
  readonly gameVersion: number;
  /** JSON. */
  readonly state: Compressed;
}

/** The columns by which a match is found without loading it. */
export interface IndexedFields {
  readonly stage: MatchStatus;
  /** When it must be loaded even if no player comes: its deadline, or 0 if there is work to do now. */
  readonly dueAt: number | null;
}

/** How far a match has been written. */
export interface Position {
  /** The number of writes. */
  readonly revision: number;
  /** The number of entries. */
  readonly length: number;
}

/** After so many stalls a match is not loaded again, until an operator restores it. */
export const STALLS_TO_SET_ASIDE = 3;

export interface StoredMatch {
  readonly record: MatchRecord;
  readonly position: Position;
  readonly indexed: IndexedFields;
  /** How many processes in a row hung or crashed while its code ran. */
  readonly stalls: number;
  readonly snapshot: Snapshot | null;
  /** Those since the snapshot. */
  readonly entries: readonly JournalEntry[];
}

/** The expected revision and the fencing token. A write that does not match them is refused. */
export interface WriteFence {
  readonly record: MatchRecord;
  /** The position that the writer expects. At any other, the write is `stale`. */
  readonly after: Position;
  /** In a cluster, the epoch of the writer's claim. The write is `stale` unless the claim and its lease still hold. */
  readonly epoch?: number | undefined;
}

/** Stored whole or not at all. At revision 0, it creates the match. */
export interface Write extends WriteFence {
  /** Left out, they stay as they are, which costs less. */
  readonly indexed?: IndexedFields | undefined;
  readonly entries: readonly JournalEntry[];
  /** The state after these entries. */
  readonly snapshot?: Snapshot | undefined;
  /** With a snapshot: the entries that were written since the last one, to be compressed with this write's. */
  readonly earlierEntries?: readonly JournalEntry[] | undefined;
  /** With a snapshot. */
  readonly replayChunks?: readonly ReplayChunk[] | undefined;
  readonly seats?: SeatChanges | undefined;
  readonly credits?: readonly ProfileCredit[] | undefined;
  /** With the write that ends the match, one for a profile at most. */
  readonly gains?: readonly ProfileGain[] | undefined;
  /** With the write that ends the match. */
  readonly result?: FinalState | undefined;
  /** With the write of a kick. */
  readonly concession?: Concession | undefined;
  /** With the write that starts it. The write is `stale` if any of them is stored already. */
  readonly tries?: readonly (Daily & { readonly profile: string })[] | undefined;
}

/**
 * - `stored`: it is on disk.
 * - `failed`: nothing was changed.
 * - `unknown`: the commit was sent and no answer came. Only loading the match again can tell.
 * - `stale`: nothing was changed, because another has written or taken the match, or it has been deleted.
 */
export type WriteResult = "stored" | "failed" | "unknown" | "stale";

/** One transaction that changes what a match has stored about who played it. */
export interface Rewrite {
  /** By their numbers. Each takes the place of the one that is stored. */
  readonly entries: ReadonlyMap<number, JournalEntry>;
  /** Nothing is changed unless the match has been rewritten just so often, and has so many entries if that is given. */
  readonly after: { readonly rewrites: number; readonly length?: number | undefined };
  readonly summaries?: Summaries | undefined;
}

/** For what has been derived from the entries. */
export interface Summaries {
  /** From JSON to JSON. */
  snapshot(state: string): string;
  standing(standing: Standing): Standing;
  /** Of all who have joined, for the index of names. */
  readonly names: readonly string[];
  /** The seats that the player holds, and their name in the match's result, which is null after erasure. */
  readonly result: { readonly seats: readonly number[]; readonly name: string | null };
  /** The hashes of tickets that open nothing any more. */
  readonly voidTickets: readonly string[];
}

/** A ticket, encrypted with the code that moves its seat to another device. */
export interface SealedTicket {
  /** Derived from the code. */
  readonly id: string;
  readonly ticketHash: string;
  readonly sealed: string;
  readonly expiresAt: number;
}

/** Which matches to list. They come in the order of their ids. */
export interface MatchQuery {
  readonly id?: string | undefined;
  readonly invite?: string | undefined;
  /** The whole name of anyone who has joined, in any case. */
  readonly player?: string | undefined;
  readonly stage?: MatchStatus | undefined;
  readonly game?: string | undefined;
  readonly setAside?: boolean | undefined;
  /** The last id of the page before. */
  readonly after?: string | undefined;
  readonly limit: number;
}

export interface MatchSummary {
  readonly id: string;
  readonly invite: string;
  readonly game: string;
  readonly level: string;
  readonly stage: MatchStatus;
  readonly entries: number;
  readonly createdAt: number;
  readonly writtenAt: number;
  /** In a cluster, the name of the node that holds it. */
  readonly node: string | null;
  readonly setAside: boolean;
}

/**
 * Items that are fetched a page at a time. A page is decoded while it is iterated, which must end before the next is asked
 * for. Either throws a `DamageError` if a part is missing or altered.
 */
export type Pages<T> = AsyncIterable<Iterable<T>>;

/** Where matches are kept. A room awaits each write before it tells anyone of the result. */
export interface Journal {
  readonly seats: SeatIndex;
  readonly push: PushStore;
  readonly results: MatchResults;
  readonly resultOutbox: ResultOutbox;
  readonly leaderboards: LeaderboardStore;
  readonly profiles: ProfileStore;
  readonly accounts: AccountStore;
  readonly moderation: ModerationStore;
  readonly playerSearch: PlayerSearch;
  /** Never rejects. A match may have one write under way at a time. */
  write(write: Write): Promise<WriteResult>;
  /** Rejects with a `DamageError` if what is stored is no match. */
  load(id: string): Promise<StoredMatch | undefined>;
  /** Every entry from the match's creation up to a position. */
  entries(id: string, upTo: Position): Pages<JournalEntry>;
  /** All that had been stored of a viewpoint at a position, in order. */
  replayTicks(id: string, viewpoint: string, upTo: Position): Pages<ReplayTick>;
  /** The id of the match that an invite is for. */
  findInvite(invite: string): Promise<string | undefined>;
  listMatches(query: MatchQuery): Promise<MatchSummary[]>;
  /** The ids of the matches whose `dueAt` has come, but for those set aside or held under another lease than this. */
  due(now: number, leaseId?: string): Promise<string[]>;
  /** The time to measure matches' ages from, which a jump of the clock does not move. Ask every few minutes. */
  expiryTime(): Promise<number>;
  /** Deletes the matches of a stage that were last written before a time and that no node holds. Says how many. */
  expire(
    stage: MatchStatus,
    before: number,
    spare: (id: string) => boolean,
    signal?: AbortSignal,
  ): Promise<number>;
  /** Gives free space back, erases what has been deleted, indexes the players of earlier releases, and drops old tries. */
  maintain(signal?: AbortSignal): Promise<void>;
  /** False where a write would be `stale`. */
  delete(fence: WriteFence): Promise<boolean>;
  /** Changes stored entries, for a player who is renamed or erased. False if the match is gone, or has changed. */
  rewrite(id: string, change: Rewrite): Promise<boolean>;
  /** Restores a match that was set aside. */
  clearStalls(id: string): Promise<void>;
  putCode(code: SealedTicket): Promise<void>;
  /** A code can be taken once, and not after its time. */
  takeCode(id: string): Promise<SealedTicket | undefined>;
  /** With all that have been joined into it, and without the games' progress. */
  profile(id: string): Promise<Profile>;
  /** With the first of the gains that wait, of this version or an earlier one. */
  progress(key: ProgressKey, version: number): Promise<StoredProgress>;
  /** False if another has credited the profile since it was read. */
  creditProgress(crediting: Crediting): Promise<boolean>;
  /** Those of the profiles, of which there must be some, that have had their first try under any member. */
  whoHasTried(daily: Daily, profiles: readonly string[]): Promise<FirstTry[]>;
  /** A random secret of the server's, the same on every node and after every restart. Never send or log it. */
  secret(name: string): Promise<string>;
  /** What the store takes on disk. It reads no rows. */
  sizeBytes(): Promise<number>;
  /** Whether most matches can be read, and writes have not just failed. Never rejects. */
  isHealthy(): Promise<boolean>;
  /** Finishes the writes under way first. */
  close(): Promise<void>;
}
