import type { Logger } from "pino";
import { LIMITS } from "../../../shared/protocol/limits.ts";
import type {
  ChatRecord,
  PlayerReport,
  Sanction,
  SanctionKind,
} from "../../../shared/protocol/moderation.ts";
import { RefusedError, refuse } from "../../../shared/protocol/reply.ts";
import type { OwnerRouter } from "../lobby/owner-router.ts";
import { isSecret } from "../lobby/tickets.ts";
import { CpuAccount, NO_ADDRESS, type Thread } from "../scheduling/cpu-account.ts";
import { fromStore, refused, UNKNOWN_MATCH, unreadable } from "../session/refusals.ts";
import type { Journal } from "../store/journal.ts";
import { playerOf } from "../store/players.ts";
import type { PlayerTasks } from "./player-tasks.ts";
import { transcriptOf } from "./transcript.ts";

interface ModeratorOptions {
  readonly journal: Journal;
  readonly router: OwnerRouter;
  readonly tasks: PlayerTasks;
  readonly thread: Thread;
  readonly log: Logger;
}

const UNKNOWN_PLAYER = refuse("unknown-player", "No player has that id.");

/** What an operator can read of players, and do to them. Any node answers. Each call rejects with a `RefusedError`. */
export class Moderator {
  readonly #options: ModeratorOptions;

  constructor(options: ModeratorOptions) {
    this.#options = options;
  }

  async player(id: string): Promise<PlayerReport> {
    const { journal, log } = this.#options;
    const members = await this.#membersOf(id);
    const [player = id] = members;
    const [sanctions, matches] = await fromStore(
      Promise.all([journal.moderation.sanctionsOn(player), journal.moderation.matchesOf(members)]),
      log,
    );
    const name = await fromStore(journal.playerSearch.nameOf(player), log);
    return { player, name, sanctions, matches: matches.slice(0, LIMITS.myMatches) };
  }

  /** To every side, the oldest first. */
  async chat(id: string): Promise<ChatRecord[]> {
    const { journal, thread, log } = this.#options;
    try {
      const stored = await journal.load(id);
      if (!stored) throw refused(UNKNOWN_MATCH);
      const { lines } = await transcriptOf(journal, stored, CpuAccount.ofMatch(thread, id, NO_ADDRESS));
      return lines
        .slice(-LIMITS.chatRead)
        .map(({ by, action: { to, text } }) => ({ player: playerOf(by), name: by.name, to, text }));
    } catch (error) {
      throw error instanceof RefusedError ? error : refused(unreadable(id, error, log));
    }
  }

  async kick(id: string, player: string): Promise<void> {
    const { router, log } = this.#options;
    await router.callOwner("kick", { id, players: await this.#membersOf(player) });
    log.info({ match: id, player }, "Player kicked by the operator");
  }

  async impose(player: string, sanction: Sanction): Promise<void> {
    const { journal, tasks, log } = this.#options;
    await this.#membersOf(player);
    const ordered = await fromStore(journal.moderation.impose(player, sanction), log);
    log.info({ player, kind: sanction.kind, until: sanction.until }, "Sanction imposed by the operator");
    await tasks.run(ordered);
  }

  async lift(player: string, kind: SanctionKind): Promise<void> {
    const { journal, log } = this.#options;
    await this.#membersOf(player);
    await fromStore(journal.moderation.lift(player, kind), log);
    log.info({ player, kind }, "Sanction lifted by the operator");
  }

  async erase(player: string): Promise<void> {
    const { journal, tasks, log } = this.#options;
    await this.#membersOf(player);
    const ordered = await fromStore(journal.moderation.erase(player, "operator"), log);
    log.info({ matches: ordered.length }, "Player erased by the operator");
    await tasks.run(ordered);
  }

  /** A mistyped id is refused, or the operator would believe that somebody had been banned. */
  async #membersOf(player: string): Promise<string[]> {
    const { journal, log } = this.#options;
    const members = isSecret(player) ? await fromStore(journal.moderation.membersOf(player), log) : [];
    if (members.length > 0 && (await fromStore(journal.moderation.knows(members), log))) return members;
    throw refused(UNKNOWN_PLAYER);
  }
}
