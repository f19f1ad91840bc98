import { LRUMap } from "mnemonist";
import { LIMITS } from "../../../shared/protocol/limits.ts";
import type { Journal, JournalEntry, MatchRecord, StoredMatch } from "./journal.ts";

interface Shelf {
  readonly record: MatchRecord;
  snapshot: string | null;
  entries: JournalEntry[];
}

/** Keeps matches for as long as the process lives. When full, it forgets the one longest untouched. */
export class MemoryJournal implements Journal {
  readonly #shelves = new LRUMap<string, Shelf>(LIMITS.matches);
  readonly #invites = new Map<string, string>();

  async create(record: MatchRecord): Promise<void> {
    const displaced = this.#shelves.setpop(record.id, { record, snapshot: null, entries: [] });
    if (displaced) this.#invites.delete(displaced.value.record.invite);
    this.#invites.set(record.invite, record.id);
  }

  async append(id: string, entry: JournalEntry): Promise<void> {
    this.#shelf(id).entries.push(entry);
  }

  async checkpoint(id: string, snapshot: string): Promise<void> {
    const shelf = this.#shelf(id);
    shelf.snapshot = snapshot;
    shelf.entries = [];
  }

  async load(id: string): Promise<StoredMatch | undefined> {
    const shelf = this.#shelves.get(id);
    return shelf && { ...shelf, entries: [...shelf.entries] };
  }

  async findInvite(invite: string): Promise<string | undefined> {
    return this.#invites.get(invite);
  }

  #shelf(id: string): Shelf {
    const shelf = this.#shelves.get(id);
    if (!shelf) throw new Error(`The match ${id} is not in the journal.`);
    return shelf;
  }
}
