import type { Kysely } from "kysely";
import type { Logger } from "pino";
import type { Profile } from "../../../shared/protocol/profile.ts";
import type { AccountStore } from "./account-rows.ts";
import { deleteMatch, stepsOf } from "./batch.ts";
import { dropOldTries, whoHasTried } from "./daily-tries.ts";
import { DamageProbe } from "./damage-probe.ts";
import { type Database, onPostgres, onSqlite } from "./database.ts";
import type { JournalEntry } from "./entry.ts";
import { DamageError, isCorruption, reasonOf, StoreError } from "./errors.ts";
import { expireMatches } from "./expiry.ts";
import { GroupCommit } from "./group-commit.ts";
import { putCode, takeCode } from "./handover-codes.ts";
import { entryPages, replayPages } from "./history.ts";
import type {
  Journal,
  MatchQuery,
  MatchStatus,
  MatchSummary,
  Pages,
  Position,
  ReplayTick,
  Rewrite,
  SealedTicket,
  StoredMatch,
  Write,
  WriteFence,
  WriteResult,
} from "./journal.ts";
import { LeaderboardStore } from "./leaderboard-store.ts";
import { LevelStore } from "./level-store.ts";
import { dueMatches, summaries } from "./match-queries.ts";
import { MatchResults } from "./match-results.ts";
import { migrate } from "./migrations.ts";
import { ModerationStore } from "./moderation-store.ts";
import { PlayerBackfill } from "./player-backfill.ts";
import { PlayerSearch } from "./player-search.ts";
import type { Crediting, Daily, FirstTry, ProgressKey, StoredProgress } from "./profile-data.ts";
import { dropOldLinkCodes, SqlProfileStore } from "./profile-store.ts";
import { readProfile } from "./profiles.ts";
import { creditProgress, readProgress } from "./progress.ts";
import { PushStore } from "./push-store.ts";
import { decodeMatch, fetchMatch } from "./read-match.ts";
import { ResultOutbox } from "./result-outbox.ts";
import { rewrite } from "./rewrite.ts";
import { SeatIndex } from "./seats.ts";
import { secretNamed } from "./secrets.ts";
import { sqliteFile } from "./sqlite-file.ts";
import { countStall } from "./stall-file.ts";
import { StoreClock } from "./store-clock.ts";
import type { Tables } from "./tables.ts";
import { warnIfLeftBehind } from "./tools/left-behind.ts";

export interface StoreLocation {
  /** The folder of the SQLite store. "data" by default. */
  readonly dataDir?: string | undefined;
  /** A `postgres://` address. With one, `dataDir` is not used. */
  readonly databaseUrl?: string | undefined;
}

/** Opens the store, and makes or migrates it as needed. It rejects with a `StoreError`. */
export async function openJournal(location: StoreLocation, log: Logger): Promise<Journal> {
  const { dataDir = "data", databaseUrl } = location;
  const database = databaseUrl
    ? await onPostgres(databaseUrl, log)
    : onSqlite({ file: sqliteFile(dataDir), access: "write", log });
  const { db } = database;
  try {
    await migrate(db, await database.schema());
    if (databaseUrl) await warnIfLeftBehind(sqliteFile(dataDir), db, log);
    else await countStall(db, sqliteFile(dataDir));
    return new SqlJournal(database, await StoreClock.open(db, log), log);
  } catch (error) {
    await db.destroy().catch(() => undefined);
    if (error instanceof StoreError) throw error;
    const store = databaseUrl ? "The database at DATABASE_URL" : `${sqliteFile(dataDir)}, in DATA_DIR,`;
    throw new StoreError(`${store} cannot be opened: ${reasonOf(error)}`);
  }
}

/** The journal on SQLite and on Postgres alike. */
class SqlJournal implements Journal {
  readonly seats: SeatIndex;
  readonly push: PushStore;
  readonly results: MatchResults;
  readonly resultOutbox: ResultOutbox;
  readonly leaderboards: LeaderboardStore;
  readonly accounts: AccountStore;
  readonly profiles: SqlProfileStore;
  readonly moderation: ModerationStore;
  readonly playerSearch: PlayerSearch;
  readonly #database: Database;
  readonly #db: Kysely<Tables>;
  readonly #clock: StoreClock;
  readonly #levels = new LevelStore();
  readonly #secrets = new Map<string, string>();
  readonly #players: PlayerBackfill;
  readonly #probe: DamageProbe;
  readonly #commits: GroupCommit;

  constructor(database: Database, clock: StoreClock, log: Logger) {
    const { db, transact } = database;
    this.#database = database;
    this.#db = db;
    this.seats = new SeatIndex(database);
    this.push = new PushStore(database);
    this.resultOutbox = new ResultOutbox(database);
    this.results = new MatchResults(db);
    this.#clock = clock;
    this.profiles = new SqlProfileStore(database);
    this.accounts = this.profiles.accounts;
    this.#players = new PlayerBackfill(database);
    this.leaderboards = new LeaderboardStore(db, this.profiles);
    this.moderation = new ModerationStore(database, this.profiles, this.#players);
    this.playerSearch = new PlayerSearch(db, this.#players);
    this.#probe = new DamageProbe(db, log);
    this.#commits = new GroupCommit(
      (writes) => stepsOf(db, this.#levels, writes, clock.stamp(), this.resultOutbox),
      transact,
      log,
    );
  }

  write(write: Write): Promise<WriteResult> {
    const written = this.#commits.write(write);
    if (write.result) void written.then(() => this.resultOutbox.notify());
    return written;
  }

  async load(id: string): Promise<StoredMatch | undefined> {
    const rows = await this.#db
      .transaction()
      .execute((db) => fetchMatch(db, this.#levels, { id, locksRows: this.#database.locksRows }))
      .catch((error: unknown) => {
        // So that the log tells of a damaged store even if nobody asks whether it is ready.
        if (isCorruption(error)) void this.#probe.isSound();
        return rethrowAsDamage(error);
      });
    return rows && decodeMatch(rows);
  }

  entries(id: string, upTo: Position): Pages<JournalEntry> {
    return reportingDamage(entryPages(this.#db, id, upTo));
  }

  replayTicks(id: string, viewpoint: string, upTo: Position): Pages<ReplayTick> {
    return reportingDamage(replayPages(this.#db, id, viewpoint, upTo));
  }

  async findInvite(invite: string): Promise<string | undefined> {
    const query = this.#db.selectFrom("matches").select("id").where("invite", "=", invite);
    return (await query.executeTakeFirst())?.id;
  }

  async listMatches(query: MatchQuery): Promise<MatchSummary[]> {
    if (query.player !== undefined) await this.#players.finish();
    return summaries(this.#database, query);
  }

  due(now: number, leaseId?: string): Promise<string[]> {
    return dueMatches(this.#database, now, leaseId);
  }

  expiryTime(): Promise<number> {
    return this.#clock.save();
  }

  expire(
    stage: MatchStatus,
    before: number,
    spare: (id: string) => boolean,
    signal?: AbortSignal,
  ): Promise<number> {
    return expireMatches(this.#database, this.#levels, { stage, before, spare, signal });
  }

  async maintain(signal?: AbortSignal): Promise<void> {
    await dropOldTries(this.#database.transact);
    await this.push.dropUnrenewed(this.#clock.stamp());
    await dropOldLinkCodes(this.#database.transact);
    const expired = await this.accounts.expiredSignIns();
    if (expired.length > 0) await this.profiles.change(({ accounts }) => accounts.signOut(expired));
    await this.moderation.dropOld(this.#clock.stamp());
    await this.#database.eraseDeleted(signal);
    await this.#players.finish(signal);
  }

  delete(fence: WriteFence): Promise<boolean> {
    return this.#db.transaction().execute((db) => deleteMatch(db, fence));
  }

  rewrite(id: string, change: Rewrite): Promise<boolean> {
    return this.#db.transaction().execute((db) => rewrite(db, id, change));
  }

  async clearStalls(id: string): Promise<void> {
    await this.#db
      .transaction()
      .execute((db) => db.updateTable("matches").set({ stalls: 0 }).where("id", "=", id).execute());
  }

  putCode(code: SealedTicket): Promise<void> {
    return this.#db.transaction().execute((db) => putCode(db, code));
  }

  takeCode(id: string): Promise<SealedTicket | undefined> {
    return this.#db.transaction().execute((db) => takeCode(db, id));
  }

  profile(id: string): Promise<Profile> {
    return readProfile(this.#db, id);
  }

  progress(key: ProgressKey, version: number): Promise<StoredProgress> {
    return readProgress(this.#db, key, version);
  }

  creditProgress(crediting: Crediting): Promise<boolean> {
    return creditProgress(this.#database, crediting);
  }

  whoHasTried(daily: Daily, profiles: readonly string[]): Promise<FirstTry[]> {
    return whoHasTried(this.#db, daily, profiles);
  }

  async secret(name: string): Promise<string> {
    const value = this.#secrets.get(name) ?? (await secretNamed(this.#db, name));
    this.#secrets.set(name, value);
    return value;
  }

  sizeBytes(): Promise<number> {
    return this.#database.sizeBytes();
  }

  async isHealthy(): Promise<boolean> {
    const isInReach = await this.listMatches({ id: "", limit: 1 }).then(() => true, isCorruption);
    return isInReach && (await this.#probe.isSound()) && !this.#commits.hasJustFailed;
  }

  async close(): Promise<void> {
    await this.#commits.idle();
    await this.#db.destroy();
  }
}

async function* reportingDamage<T>(pages: Pages<T>): Pages<T> {
  try {
    yield* pages;
  } catch (error) {
    rethrowAsDamage(error);
  }
}

/** A torn page is one match's trouble, and not a store that is out of reach. */
function rethrowAsDamage(error: unknown): never {
  throw isCorruption(error) ? new DamageError("The database reports its pages as corrupt.") : error;
}
