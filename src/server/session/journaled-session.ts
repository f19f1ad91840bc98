import { sameJson } from "../../../shared/json.ts";
import { type Reply, refuse } from "../../../shared/protocol/reply.ts";
import type { Game } from "../engine/definition/game.ts";
import type { FaultHandler } from "../engine/world/rules.ts";
import type { CpuAccount } from "../scheduling/cpu-account.ts";
import type { JournalEntry } from "../store/entry.ts";
import type {
  Journal,
  MatchStatus,
  Position,
  ProfileCredit,
  StoredMatch,
  Write,
  WriteFence,
} from "../store/journal.ts";
import { playerOf } from "../store/players.ts";
import type { SeatRow } from "../store/seats.ts";
import { firstTriesOf, mayStart, wouldStart } from "./daily.ts";
import type { MatchSession } from "./match-session.ts";
import type { SessionMetrics } from "./metrics.ts";
import type { Claim } from "./ownership.ts";
import { creditsOf, gainsOf, uncredited } from "./profile-credits.ts";
import { type Restored, restore, snapshotOf } from "./restore.ts";
import { concessionBy, resultOf } from "./result.ts";
import { checkMayTalk } from "./sanctions.ts";
import { seatChanges, standingsIn } from "./standings.ts";
import { isTalk } from "./talk.ts";

/** Loading a match applies at most this many entries to its snapshot. */
const ENTRIES_PER_SNAPSHOT = 200;

/** Beyond a journal's bound, so that the players of a match that has been ended can come back to see it. */
const SPARE_ENTRIES = 1000;

const TOO_LONG = refuse("too-long", "This match has all the entries that the server keeps for one.");
const SHARE_SPENT = refuse(
  "too-long",
  "This seat has used its share of the match's journal, and can only resign.",
);

export const UNAVAILABLE = refuse(
  "unavailable",
  "That could not be stored, so nothing was changed. Try again.",
);

/** What is in memory may differ from what is stored. The match must be loaded again before anything is sent. */
export class OutOfSyncError extends Error {
  override readonly name = "OutOfSyncError";
}

export interface JournalOptions {
  readonly journal: Journal;
  readonly account: CpuAccount;
  readonly onFault: FaultHandler;
  /** In a cluster, this node's claim on the match. */
  readonly claim: Claim | undefined;
  readonly maxEntries: number;
  readonly metrics: SessionMetrics | undefined;
}

/** What is stored with an entry, outside its match. */
type EntryEffects = Pick<Write, "tries" | "concession">;

/** A session kept in sync with its journal. Calls must not overlap. */
export class JournaledSession {
  readonly #options: JournalOptions;
  /** A copy of what the journal holds, to roll back to when the journal cannot even be read. Its snapshot is compressed. */
  #stored: StoredMatch;
  #session: MatchSession;
  #credited: readonly ProfileCredit[];
  /** As the store's index has them, once this has written. Until then, only which seats there are is sure. */
  #seats: readonly SeatRow[];
  #hasWritten = false;
  /** The `snapshotKeyOf` the stored snapshot. Undefined forces a new one. */
  #savedKey: string | undefined;
  /** The turn in which it was loaded, if stalls are counted against it. */
  #stalledIn: string | undefined;

  /** It rejects if what is stored makes no match. */
  static async open(stored: StoredMatch, game: Game, options: JournalOptions): Promise<JournaledSession> {
    const { account, onFault } = options;
    await account.nextSlice();
    return new JournaledSession(stored, await account.runSliced(restore(stored, game, onFault)), options);
  }

  private constructor(
    stored: StoredMatch,
    { session, credited, outdated }: Restored,
    options: JournalOptions,
  ) {
    this.#options = options;
    this.#stored = stored;
    this.#session = session;
    this.#credited = credited;
    this.#seats = standingsIn(session);
    this.#stalledIn = stored.stalls > 0 ? session.turnKey : undefined;
    // A turn that a crash cut off has just been played out, and the snapshot is from before it.
    const moved = outdated || !sameJson(stored.indexed, session.indexed);
    this.#savedKey = moved ? undefined : snapshotKeyOf(session);
  }

  get session(): MatchSession {
    return this.#session;
  }

  get position(): Position {
    return this.#stored.position;
  }

  get storedStage(): MatchStatus {
    return this.#stored.indexed.stage;
  }

  get isFull(): boolean {
    return this.#stored.position.length >= this.#options.maxEntries;
  }

  /** The store fences writes, but a node that wakes from a pause could still answer from stale memory. */
  checkClaim(): void {
    if (this.#options.claim?.isHeld() === false) throw new OutOfSyncError("The lease has run out.");
  }

  /** Applies an entry and stores it, or does neither. `isConnected` is for a kick, whose cost depends on it. */
  async record(entry: JournalEntry, isConnected = (_seat: number): boolean => false): Promise<Reply> {
    const spent = this.#stored.position.length >= this.#options.maxEntries + SPARE_ENTRIES;
    if (spent && entry.type !== "end") return TOO_LONG;
    if (this.#exceedsShare(entry)) return SHARE_SPENT;
    if (entry.type === "intent" && isTalk(entry.intent)) {
      const verdict = await this.#checkMayTalk(entry.seat);
      if (!verdict.ok) return this.#refuse(entry, verdict);
    }
    const { match, record, roster, vacancies } = this.#session;
    if (record.day === undefined || match || !mayStart(entry) || !wouldStart(entry, record, vacancies))
      return this.#applyAndWrite(entry, { concession: concessionBy(this.#session, entry, isConnected) });
    const players = entry.type === "join" ? [...roster.all, entry] : roster.all;
    const first = await firstTriesOf(this.#options.journal, record, players).catch(() => undefined);
    await this.#options.account.nextSlice(true);
    if (!first?.ok) return this.#refuse(entry, first ?? UNAVAILABLE);
    return this.#applyAndWrite({ ...entry, firstTries: first.seats }, { tries: first.tries });
  }

  async catchUp(): Promise<void> {
    if (this.#session.resolving) await this.#options.account.runSliced(this.#session.catchUp());
  }

  /** Stores a snapshot if ticks have made one due. If that fails, the entries still hold the match. */
  async checkpoint(): Promise<void> {
    const moved = !sameJson(this.#stored.indexed, this.#session.indexed);
    // The write that created the match had no session to ask how its host stands.
    const isUnlisted = this.position.revision === 1 && this.#seats.length > 0;
    if (moved || isUnlisted || this.#needsSnapshot) await this.#write([], true);
  }

  /** Leaves no entry to replay, so that a later version of the game starts from just what the players saw. */
  async unload(): Promise<void> {
    await this.catchUp();
    if (this.#stored.entries.length > 0) this.#savedKey = undefined;
    await this.checkpoint();
  }

  /** False if the store could not do it. */
  async delete(): Promise<boolean> {
    const deleted = await this.#options.journal.delete(this.#fence).catch(() => undefined);
    if (deleted === false) throw new OutOfSyncError("A deletion was stale.");
    return deleted === true;
  }

  /** Stores the ticks that have been recorded since the last snapshot. False if the store could not do it. */
  async storeReplay(): Promise<boolean> {
    return this.#session.recorder.chunks.length === 0 || this.#write([], true);
  }

  get #fence(): WriteFence {
    return { record: this.#stored.record, after: this.#stored.position, epoch: this.#options.claim?.epoch };
  }

  /** `tries` are used up only if the entry starts the match. */
  async #applyAndWrite(entry: JournalEntry, { tries, concession }: EntryEffects): Promise<Reply> {
    const { account, onFault } = this.#options;
    if (this.#session.followsResolve(entry)) await this.catchUp();
    const reply = account.run(() => this.#session.apply(entry));
    const effects = { tries: this.#session.match && tries, concession };
    if (!reply.ok || (await this.#write([entry], this.#needsSnapshot, effects))) return reply;
    this.#session = (await account.runSliced(restore(this.#stored, this.#session.game, onFault))).session;
    return this.#refuse(entry, UNAVAILABLE);
  }

  #refuse(entry: JournalEntry, refusal: Reply): Reply {
    if (entry.type === "intent") this.#session.roster.at(entry.seat).receipts.keep(entry.intent.id, refusal);
    return refusal;
  }

  /** The store is asked for each line, so that a mute holds at once, in every match and on every node. */
  async #checkMayTalk(seat: number): Promise<Reply> {
    const { journal, account } = this.#options;
    const player = playerOf(this.#session.roster.at(seat)) ?? "";
    const verdict = await journal.moderation.sanctionsOn(player).then(checkMayTalk, () => UNAVAILABLE);
    await account.nextSlice(true);
    return verdict;
  }

  /** So that no one player can fill the journal, and so end the match for all. */
  #exceedsShare(entry: JournalEntry): boolean {
    if (entry.type !== "intent" && entry.type !== "resume") return false;
    const { entries = 0 } = this.#session.roster.at(entry.seat);
    const share = this.#options.maxEntries / this.#stored.record.capacity;
    if (entry.type === "resume") return entries >= share + SPARE_ENTRIES;
    return entries >= share && entry.intent.action.type !== "resign";
  }

  get #needsSnapshot(): boolean {
    return (
      this.#savedKey !== snapshotKeyOf(this.#session) || this.#stored.entries.length >= ENTRIES_PER_SNAPSHOT
    );
  }

  async #write(
    entries: readonly JournalEntry[],
    withSnapshot: boolean,
    effects: EntryEffects = {},
  ): Promise<boolean> {
    const session = this.#session;
    const { position } = this.#stored;
    const { indexed } = session;
    // Profiles are credited together with the snapshot that says so, and therefore once.
    const earned = withSnapshot ? creditsOf(session) : this.#credited;
    const snapshot = withSnapshot ? this.#options.account.run(() => snapshotOf(session, earned)) : undefined;
    const credits = withSnapshot ? uncredited(earned, this.#credited) : undefined;
    // One write alone takes the stored match to its end, so this too happens once.
    const ends = indexed.stage === "over" && this.storedStage !== "over";
    const gains = ends ? gainsOf(session) : undefined;
    const seats = standingsIn(session);
    const start = performance.now();
    const result = await this.#options.journal.write({
      ...this.#fence,
      indexed: sameJson(indexed, this.#stored.indexed) ? undefined : indexed,
      entries,
      snapshot,
      seats: seatChanges(this.#seats, seats, !this.#hasWritten),
      credits,
      gains,
      result: ends ? this.#options.account.run(() => resultOf(session)) : undefined,
      ...effects,
      earlierEntries: snapshot && this.#stored.entries,
      replayChunks: snapshot && session.recorder.chunks,
    });
    this.#options.metrics?.write(result, (performance.now() - start) / 1000);
    // One commit answers many matches at once, and what each does next must wait its turn.
    await this.#options.account.nextSlice(true);
    if (result === "failed") return false;
    if (result !== "stored") throw new OutOfSyncError(`A write was ${result}.`);
    this.#credited = earned;
    this.#seats = seats;
    this.#hasWritten = true;
    if (snapshot) {
      await this.#forgiveStalls();
      this.#savedKey = snapshotKeyOf(session);
      session.recorder.clear();
    }
    this.#stored = {
      ...this.#stored,
      position: { revision: position.revision + 1, length: position.length + entries.length },
      indexed,
      snapshot: snapshot ?? this.#stored.snapshot,
      entries: snapshot ? [] : [...this.#stored.entries, ...entries],
    };
    return true;
  }

  /** Stalls count in a row until the match has finished the turn in which it was loaded. */
  async #forgiveStalls(): Promise<void> {
    if (this.#stalledIn === undefined || this.#stalledIn === this.#session.turnKey) return;
    this.#stalledIn = undefined;
    await this.#options.journal.clearStalls(this.#stored.record.id).catch(() => undefined);
  }
}

/** A snapshot is due whenever this changes: at every turn, and at the end. */
function snapshotKeyOf({ turnKey, indexed }: MatchSession): string {
  return `${indexed.stage} ${turnKey}`;
}
