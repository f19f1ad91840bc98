import type { Logger } from "pino";
import { forEach } from "../../../shared/coroutine.ts";
import type { TurnReplay } from "../../../shared/protocol/replay.ts";
import type { Answer } from "../../../shared/protocol/reply.ts";
import { TurnCollector } from "../../../shared/protocol/turn-collector.ts";
import type { Game } from "../engine/definition/game.ts";
import { CpuAccount, type Thread } from "../scheduling/cpu-account.ts";
import { KeyedLimit } from "../scheduling/keyed-limit.ts";
import type { Sender } from "../session/match-queue.ts";
import type { ReplayExtent } from "../session/match-runner.ts";
import { ABANDONED, refused, UNKNOWN_MATCH, unreadable } from "../session/refusals.ts";
import type { Journal } from "../store/journal.ts";
import { replayFileText } from "./replay-file-text.ts";

interface ReplayReaderOptions {
  readonly journal: Journal;
  /** For its looks. */
  readonly gameNamed: (name: string) => Game | undefined;
  readonly thread: Thread;
  readonly log: Logger;
}

interface TurnRequest extends ReplayExtent {
  readonly matchId: string;
  readonly viewpoint: string;
  readonly turn: number | undefined;
}

/** Each holds a page in memory. An address's further ones wait. */
const READS_PER_ADDRESS = { turns: 4, exports: 2 };

/** Reads through whole matches in the store, a page at a time, at the cost of the address that asks and of no match. */
export class ReplayReader {
  readonly #options: ReplayReaderOptions;
  readonly #turns = new KeyedLimit(READS_PER_ADDRESS.turns);
  readonly #exports = new KeyedLimit(READS_PER_ADDRESS.exports);

  constructor(options: ReplayReaderOptions) {
    this.#options = options;
  }

  /** One turn, as a viewpoint saw it. */
  turn(request: TurnRequest, { address, isGone }: Omit<Sender, "ticketHash">): Promise<Answer<TurnReplay>> {
    const { journal, thread, log } = this.#options;
    const { matchId, viewpoint, position, unstored } = request;
    return this.#turns.run(address, async () => {
      const account = CpuAccount.ofRequest(thread, address);
      const collector = new TurnCollector(request.turn);
      await account.nextSlice();
      try {
        for await (const page of journal.replayTicks(matchId, viewpoint, position)) {
          if (isGone?.()) return ABANDONED;
          await account.runSliced(forEach(page, (tick) => collector.add(tick)));
        }
      } catch (error) {
        return unreadable(matchId, error, log);
      }
      await account.runSliced(forEach(unstored, (tick) => collector.add(tick)));
      return { ok: true, ...collector.replay };
    });
  }

  /** Hands `send` the parts of a match's file, which throw a `RefusedError` if the store cannot give them. */
  export(
    matchId: string,
    address: string,
    send: (parts: AsyncIterable<string>) => Promise<void>,
  ): Promise<void> {
    return this.#exports.run(address, () => send(this.#fileOf(matchId, address)));
  }

  async *#fileOf(matchId: string, address: string): AsyncGenerator<string> {
    const { journal, gameNamed, thread, log } = this.#options;
    const account = CpuAccount.ofRequest(thread, address);
    try {
      const stored = await journal.load(matchId);
      if (stored) return yield* replayFileText(journal, stored, gameNamed(stored.record.game), account);
    } catch (error) {
      throw refused(unreadable(matchId, error, log));
    }
    throw refused(UNKNOWN_MATCH);
  }
}
