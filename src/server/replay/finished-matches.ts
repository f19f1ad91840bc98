import { createHmac, timingSafeEqual } from "node:crypto";
import type { Logger } from "pino";
import type { RecordingHead } from "../../../shared/protocol/recording.ts";
import type { TurnReplay } from "../../../shared/protocol/replay.ts";
import { REVEALED } from "../../../shared/protocol/replay.ts";
import { type Answer, RefusedError, refuse } from "../../../shared/protocol/reply.ts";
import type { ReplayRequest } from "../../../shared/protocol/requests.ts";
import type { Game } from "../engine/definition/game.ts";
import { CpuAccount, type Thread } from "../scheduling/cpu-account.ts";
import { KeyedLimit } from "../scheduling/keyed-limit.ts";
import { checkDayIsOver } from "../session/daily.ts";
import { NOT_OVER } from "../session/match-session.ts";
import { fromStore, refused, UNKNOWN_TICKET, unreadable } from "../session/refusals.ts";
import type { Journal, MatchRecord, StoredMatch } from "../store/journal.ts";
import type { ReplayReader } from "./replay-reader.ts";
import { playedOf, recordingHeadOf } from "./stored-recording.ts";

interface FinishedMatchesOptions {
  readonly journal: Journal;
  readonly replays: ReplayReader;
  readonly gameNamed: (name: string) => Game | undefined;
  readonly thread: Thread;
  readonly log: Logger;
}

const UNKNOWN_LINK = refuse(
  "unknown-link",
  "This server has no such replay. Check that the link was copied whole.",
);
const EXPIRED = refuse("expired", "This match has expired: the server no longer keeps it.");

/** 132 bits. */
const SIGNATURE_LENGTH = 22;
/** Each holds a snapshot in memory. An address's further ones wait. */
const READS_PER_ADDRESS = 4;

/**
 * Finished matches, straight from the store and on any node. A link's key is a match's id and its signature under a secret
 * of the server's. So nothing is stored for it, and the key of a match that has expired can be told from a wrong one.
 */
export class FinishedMatches {
  readonly #options: FinishedMatchesOptions;
  readonly #reads = new KeyedLimit(READS_PER_ADDRESS);

  constructor(options: FinishedMatchesOptions) {
    this.#options = options;
  }

  /** Undefined unless the store has the match as over. It rejects if the ticket has no seat in that. */
  recordFor(id: string, ticketHash: string, address: string): Promise<MatchRecord | undefined> {
    return this.#read(id, address, async (stored, account) => {
      if (stored?.indexed.stage !== "over") return undefined;
      const played = account.run(() => playedOf(stored));
      if (played?.players.some((player) => player.ticketHash === ticketHash)) return stored.record;
      throw refused(UNKNOWN_TICKET);
    });
  }

  async keyOf(id: string): Promise<string> {
    const { journal, log } = this.#options;
    const secret = await fromStore(journal.secret("replay-links"), log);
    return `${id}.${createHmac("sha256", secret).update(id).digest("base64url").slice(0, SIGNATURE_LENGTH)}`;
  }

  async head(key: string, address: string): Promise<RecordingHead> {
    const { journal, gameNamed } = this.#options;
    return this.#read(await this.#idIn(key), address, async (stored, account) => {
      checkWatchable(stored);
      const head = await recordingHeadOf(journal, stored, gameNamed(stored.record.game), account);
      if (!head?.outcome) throw refused(NOT_OVER);
      return head;
    });
  }

  async turn(
    key: string,
    { viewpoint = REVEALED, turn }: ReplayRequest,
    sender: { readonly address: string; readonly isGone: () => boolean },
  ): Promise<Answer<TurnReplay>> {
    const matchId = await this.#idIn(key);
    const position = await this.#read(matchId, sender.address, async (stored) => {
      checkWatchable(stored);
      return stored.position;
    });
    return this.#options.replays.turn({ matchId, viewpoint, turn, position, unstored: [] }, sender);
  }

  async #idIn(key: string): Promise<string> {
    const [id = ""] = key.split(".");
    const [given, expected] = [Buffer.from(key), Buffer.from(await this.keyOf(id))];
    if (given.length === expected.length && timingSafeEqual(given, expected)) return id;
    throw refused(UNKNOWN_LINK);
  }

  #read<T>(
    id: string,
    address: string,
    use: (stored: StoredMatch | undefined, account: CpuAccount) => Promise<T>,
  ): Promise<T> {
    const { journal, thread, log } = this.#options;
    return this.#reads.run(address, async () => {
      const account = CpuAccount.ofRequest(thread, address);
      try {
        await account.nextSlice();
        const stored = await journal.load(id);
        await account.nextSlice();
        return await use(stored, account);
      } catch (error) {
        throw error instanceof RefusedError ? error : refused(unreadable(id, error, log));
      }
    });
  }
}

/** A link shows the whole level, which others have yet to play. */
export function checkMayBeShared(record: MatchRecord): void {
  const verdict = checkDayIsOver(record);
  const message = `A daily match can be shared and watched once its day, ${record.day}, has ended in UTC.`;
  if (!verdict.ok) throw refused({ ...verdict, message });
}

/** Asked at each reading, as a restored backup can take a match back to before its end. */
function checkWatchable(stored: StoredMatch | undefined): asserts stored is StoredMatch {
  if (!stored) throw refused(EXPIRED);
  if (stored.indexed.stage !== "over") throw refused(NOT_OVER);
  checkMayBeShared(stored.record);
}
