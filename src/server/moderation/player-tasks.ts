import { setTimeout as sleep } from "node:timers/promises";
import type { Logger } from "pino";
import { RefusedError } from "../../../shared/protocol/reply.ts";
import type { OwnerRouter } from "../lobby/owner-router.ts";
import { CpuAccount, NO_ADDRESS, type Thread } from "../scheduling/cpu-account.ts";
import { DamageError, reasonOf } from "../store/errors.ts";
import type { Journal, MatchSummary } from "../store/journal.ts";
import type { PlayerTask } from "../store/moderation-store.ts";
import { Renaming } from "./renaming.ts";
import { transcriptOf } from "./transcript.ts";

interface PlayerTasksOptions {
  readonly journal: Journal;
  readonly router: OwnerRouter;
  /** Whether a match is in this process's memory. */
  readonly isLoaded: (id: string) => boolean;
  readonly thread: Thread;
  readonly log: Logger;
}

/** A request waits so long for its tasks. The rest are done after it has been answered. */
const WAIT_MS = 10_000;
const TAKEN_AT_ONCE = 20;
/** While a match is read, others may talk in it, or be renamed too. */
const REWRITE_TRIES = 5;
/** The player has no seat to lose, or the match is gone or cannot be loaded. */
const NO_KICK_NEEDED = ["unknown-seat", "over", "unknown-match", "stopped"];

/** Does in each of a player's matches what the operator, or their own erasure, has ordered. Each task is safe to repeat. */
export class PlayerTasks {
  readonly #options: PlayerTasksOptions;
  readonly #running = new Set<Promise<void>>();
  #isClosed = false;

  constructor(options: PlayerTasksOptions) {
    this.#options = options;
  }

  /** Never rejects: a task that fails stays in the store, and `runDue` tries it again. */
  async run(tasks: readonly PlayerTask[]): Promise<void> {
    await Promise.race([this.#start(tasks), sleep(WAIT_MS, undefined, { ref: false })]);
  }

  /** Those that a crash or a failure has left. */
  async runDue(): Promise<void> {
    while (this.#running.size === 0 && !this.#isClosed) {
      const tasks = await this.#options.journal.moderation.takeTasks(TAKEN_AT_ONCE);
      if (tasks.length === 0) return;
      await this.#start(tasks);
    }
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await Promise.all(this.#running);
  }

  #start(tasks: readonly PlayerTask[]): Promise<void> {
    const running = this.#runEach(tasks).finally(() => this.#running.delete(running));
    this.#running.add(running);
    return running;
  }

  async #runEach(tasks: readonly PlayerTask[]): Promise<void> {
    const { journal, log } = this.#options;
    for (const task of tasks) {
      if (this.#isClosed) return;
      const about = { match: task.match_id, task: task.kind };
      try {
        await this.#do(task).catch((error: unknown) => {
          if (!(error instanceof DamageError)) throw error;
          log.error(
            { ...about, reason: reasonOf(error) },
            "A damaged match keeps its names until it expires",
          );
        });
        await journal.moderation.finishTask(task);
      } catch (error) {
        log.warn({ ...about, reason: reasonOf(error) }, "A change to a player's match will be tried again");
      }
    }
  }

  async #do(task: PlayerTask): Promise<void> {
    const { router, isLoaded } = this.#options;
    const { match_id: id, player, kind } = task;
    try {
      if (kind !== "rename" && (await this.#summaryOf(id))?.stage !== "over")
        await unlessRefused(NO_KICK_NEEDED, router.callOwner("kick", { id, players: [player] }));
    } catch (error) {
      // The name need not wait for a server that is too full to load the match.
      if (kind === "erase") await this.#rewrite(task, { mayGrow: false });
      throw error;
    }
    if (kind === "kick") return;
    await this.#rewrite(task, { mayGrow: true });
    // A room that is open still shows the former name.
    if (isLoaded(id) || (await this.#summaryOf(id))?.node)
      await unlessRefused(["stopped"], router.callOwner("unload", { id }));
  }

  /** While a match is played no seat moves, so it may grow meanwhile, once a player who is being erased can add nothing. */
  async #rewrite(task: PlayerTask, { mayGrow }: { mayGrow: boolean }): Promise<void> {
    const { journal, thread } = this.#options;
    const id = task.match_id;
    for (let tries = 0; tries < REWRITE_TRIES; tries++) {
      let rewrites = await journal.moderation.rewritesOf(id);
      const stored = await journal.load(id);
      if (!stored) return;
      const transcript = await transcriptOf(journal, stored, CpuAccount.ofMatch(thread, id, NO_ADDRESS));
      const length = mayGrow && stored.indexed.stage === "playing" ? undefined : stored.position.length;
      let isStored = true;
      for (const rewrite of new Renaming(transcript, task).rewrites())
        isStored &&= await journal.rewrite(id, { ...rewrite, after: { rewrites: rewrites++, length } });
      if (isStored) return;
    }
    throw new Error("The match kept changing.");
  }

  async #summaryOf(id: string): Promise<MatchSummary | undefined> {
    const [summary] = await this.#options.journal.listMatches({ id, limit: 1 });
    return summary;
  }
}

async function unlessRefused(codes: readonly string[], call: Promise<unknown>): Promise<void> {
  await call.catch((error: unknown) => {
    if (!(error instanceof RefusedError && codes.includes(error.code))) throw error;
  });
}
