import type { Logger } from "pino";
import { LIMITS } from "../../../shared/protocol/limits.ts";
import type { ChatRecord } from "../../../shared/protocol/moderation.ts";
import type { Profiles } from "../lobby/profiles.ts";
import { CpuAccount, type Thread } from "../scheduling/cpu-account.ts";
import { KeyedLimit } from "../scheduling/keyed-limit.ts";
import { fromStore } from "../session/refusals.ts";
import { DamageError } from "../store/errors.ts";
import type { Journal } from "../store/journal.ts";
import { playerOf } from "../store/players.ts";
import type { PlayerTasks } from "./player-tasks.ts";
import { transcriptOf } from "./transcript.ts";

interface OwnDataOptions {
  readonly journal: Journal;
  readonly profiles: Profiles;
  readonly tasks: PlayerTasks;
  readonly thread: Thread;
  readonly log: Logger;
}

type Line = Pick<ChatRecord, "to" | "text">;

/** A player's download of all that is kept of them, and their erasure of it. */
export class OwnData {
  readonly #options: OwnDataOptions;
  readonly #downloads = new KeyedLimit(1);

  constructor(options: OwnDataOptions) {
    this.#options = options;
  }

  async download(key: string, address: string): Promise<object> {
    const { profiles, thread, log } = this.#options;
    const { members } = await profiles.identify(key);
    const account = CpuAccount.ofRequest(thread, address);
    return this.#downloads.run(address, () => fromStore(this.#dataOf(members, account), log));
  }

  async erase(key: string): Promise<void> {
    const { journal, profiles, tasks, log } = this.#options;
    const { profile } = await profiles.identify(key);
    const ordered = await fromStore(journal.moderation.erase(profile, "player"), log);
    log.info({ matches: ordered.length }, "Player erased at their own request");
    await tasks.run(ordered);
  }

  async #dataOf(members: readonly string[], account: CpuAccount): Promise<object> {
    const { moderation } = this.#options.journal;
    const matches: object[] = [];
    let linesLeft: number = LIMITS.chatRead;
    for (const match of await moderation.matchesOf(members)) {
      const said = await this.#linesIn(match.matchId, members, account);
      const lines = said?.slice(Math.max(0, said.length - linesLeft)) ?? [];
      linesLeft -= lines.length;
      matches.push({ ...match, lines, ...(lines.length !== said?.length && { lacksLines: true }) });
    }
    return { ...(await moderation.dataOf(members)), matches };
  }

  /** Undefined if the match is damaged, or has just expired. */
  async #linesIn(id: string, members: readonly string[], account: CpuAccount): Promise<Line[] | undefined> {
    const { journal } = this.#options;
    try {
      const stored = await journal.load(id);
      const transcript = stored && (await transcriptOf(journal, stored, account));
      return transcript?.lines
        .filter(({ by }) => members.includes(playerOf(by) ?? ""))
        .map(({ action: { to, text } }) => ({ to, text }));
    } catch (error) {
      if (error instanceof DamageError) return undefined;
      throw error;
    }
  }
}
