import type { Match } from "../../engine/match.ts";
import { demand } from "./broken-promise.ts";

/** Far beyond what any policy needs. */
const LIMIT = { turns: 400, ticks: 500_000, prompts: 2000 };

/** Promise 7. A match always comes to its end or to a seat that can plan, since the server plays that far in one go. */
export class ResolveWatchdog {
  #since: { readonly turn: number; ticks: number } | undefined;

  /** To be called after each input. */
  check(match: Match): void {
    const { turn, seats, planning } = match.turns;
    if (match.outcome || seats.some((_, seat) => match.mayPlan(seat)) || (planning && match.running)) {
      this.#since = undefined;
      return;
    }
    demand(
      match.running || match.prompt !== undefined,
      "isolation",
      `in turn ${turn}, no seat can plan and no tick is due.`,
    );
    this.#since ??= { turn, ticks: 0 };
    // Each answer is an entry in the journal, so far fewer of those are endless.
    this.#since.ticks += match.prompt ? LIMIT.ticks / LIMIT.prompts : 1;
    demand(
      turn - this.#since.turn <= LIMIT.turns && this.#since.ticks <= LIMIT.ticks,
      "isolation",
      `the resolve that began in turn ${this.#since.turn} does not end.`,
    );
  }
}
