/**
 * Who joined a match and who said what, read from its journal alone. No rule runs, so it also works for a match whose
 * game is broken or no longer served. Its plain twin is the `Roster` of a `MatchSession`.
 */
import { forEach } from "../../../shared/coroutine.ts";
import type { RoomAction } from "../../../shared/protocol/requests.ts";
import type { CpuAccount } from "../scheduling/cpu-account.ts";
import { readSnapshot } from "../session/restore.ts";
import type { JoinEntry, JournalEntry } from "../store/entry.ts";
import type { Journal, MatchRecord, StoredMatch } from "../store/journal.ts";

type IntentEntry = Extract<JournalEntry, { type: "intent" }>;

export interface Joined {
  /** In the journal. */
  readonly number: number;
  readonly entry: JoinEntry;
}

export interface Said {
  readonly number: number;
  readonly entry: IntentEntry;
  readonly action: Extract<RoomAction, { type: "say" }>;
  readonly by: JoinEntry;
}

export class Transcript {
  readonly joins: Joined[] = [];
  readonly lines: Said[] = [];
  /** By seat. Null for a bot. Bots that the start adds are left out, as no seat comes after theirs. */
  readonly seats: (JoinEntry | null)[] = [];
  hasStarted = false;
  readonly #record: MatchRecord;
  #number = 0;

  constructor(record: MatchRecord) {
    this.#record = record;
  }

  /** Takes each entry in its order. A journal holds only what was accepted, so nothing is checked. */
  add(entry: JournalEntry): void {
    this.#number += 1;
    if (entry.type === "join") {
      this.joins.push({ number: this.#number, entry });
      this.#seat(
        entry,
        ...Array.from({ length: this.seats.length === 0 ? this.#record.terms.bots : 0 }, () => null),
      );
    }
    if (entry.type === "leave" || entry.type === "kick") this.#vacate(entry.seat);
    if (entry.type === "intent") this.#addIntent(entry);
  }

  #addIntent(entry: IntentEntry): void {
    const { action } = entry.intent;
    const by = this.seats[entry.seat];
    if (action.type === "say" && by) this.lines.push({ number: this.#number, entry, action, by });
    if (action.type === "kick") this.#vacate(action.seat);
    if (action.type === "addBot") this.#seat(null);
    if (action.type === "start") this.hasStarted = true;
  }

  #seat(...newcomers: (JoinEntry | null)[]): void {
    const { terms, capacity } = this.#record;
    this.hasStarted ||= this.seats.push(...newcomers) === capacity && terms.startsWhenFull;
  }

  #vacate(seat: number): void {
    if (this.hasStarted) this.seats[seat] = null;
    else this.seats.splice(seat, 1);
  }
}

/** It rejects with a `DamageError` if the journal cannot be read. */
export async function transcriptOf(
  journal: Journal,
  stored: StoredMatch,
  account: CpuAccount,
): Promise<Transcript> {
  const transcript = new Transcript(stored.record);
  await account.nextSlice();
  const isQuiet = account.run(() => isQuietAfterStart(stored));
  for await (const page of journal.entries(stored.record.id, stored.position)) {
    await account.runSliced(forEach(page, (entry) => transcript.add(entry)));
    if (isQuiet && transcript.hasStarted) break;
  }
  return transcript;
}

/** In most matches nobody talks or is kicked, and then no more than the first page has anything to tell. */
function isQuietAfterStart({ snapshot, entries }: StoredMatch): boolean {
  if (!snapshot || entries.length > 0) return false;
  const { talk, players } = readSnapshot(snapshot);
  return talk.length === 0 && !players.some(({ inherited }) => inherited);
}
