/**
 * A beam search over one seat's plans, on a draft. A draft holds only what the seat knows and rolls no dice, so the search
 * cannot cheat. It is run again for each command, and only the first of the best plan is queued.
 */
import { Queue } from "mnemonist";
import type { Coroutine } from "../../../../shared/coroutine.ts";
import type { CommandData } from "../../../../shared/protocol/frame.ts";
import type { BotSeat, Move, Score, ScratchDraft } from "./bot.ts";

export const STRENGTHS = ["easy", "normal", "hard"] as const;

interface SearchLimits {
  /** How many commands it may try on the draft, for each one that it queues. */
  readonly nodes: number;
  /** How many commands it plans ahead. */
  readonly depth: number;
  /** How many plans of each length it goes on from. */
  readonly width: number;
}

const LIMITS: Record<(typeof STRENGTHS)[number], SearchLimits> = {
  easy: { nodes: 24, depth: 1, width: 1 },
  normal: { nodes: 400, depth: 2, width: 6 },
  hard: { nodes: 2400, depth: 3, width: 16 },
};

/** A smaller gain is rounding. */
const LEAST_GAIN = 1e-9;

interface Plan {
  readonly commands: readonly CommandData[];
  /** Of the draft after it, where every roll has succeeded. */
  readonly score: number;
  readonly odds: number;
  /** What it adds to the score, with each command's part weighed by the odds up to there. */
  readonly gain: number;
}

/** A bot that plays for the best `score`: at a stock strength, or within limits of its own. */
export function searchBot(
  score: Score,
  strength: keyof typeof LIMITS | SearchLimits = "normal",
): (seat: BotSeat) => Coroutine<Move> {
  const limits = typeof strength === "string" ? LIMITS[strength] : strength;
  if (![limits?.nodes, limits?.depth, limits?.width].every((limit) => Number.isInteger(limit) && limit >= 1))
    throw new RangeError(
      `A search takes one of ${STRENGTHS.join(", ")}, or whole nodes, depth and width from 1 up.`,
    );
  return function* ({ scratchDraft, canCommit, random }) {
    if (!scratchDraft) throw new Error("A search needs the very seat that the engine hands to a bot.");
    const draft = scratchDraft();
    // What comes next depends on how the roll turns out.
    if (canCommit && draft.queued.some(({ odds }) => odds < 1)) return "commit";
    const best = yield* new Search(draft, score, random).run(limits);
    return best.commands[0] ?? (canCommit ? "commit" : "endTurn");
  };
}

class Search {
  readonly #draft: ScratchDraft;
  readonly #score: Score;
  readonly #random: () => number;
  #tried = 0;

  constructor(draft: ScratchDraft, score: Score, random: () => number) {
    this.#draft = draft;
    this.#score = score;
    this.#random = random;
  }

  /** Of equal plans, the shorter wins. Each depth gets half of the nodes that are left, and the last gets all. */
  *run({ nodes, depth, width }: SearchLimits): Coroutine<Plan> {
    let best: Plan = { commands: [], score: this.#draft.score(this.#score)?.score ?? 0, odds: 1, gain: 0 };
    let beam = [best];
    for (let length = 1; length <= depth; length++) {
      const until = length === depth ? nodes : (this.#tried + nodes) / 2;
      const longer: Plan[] = [];
      for (const [index, plan] of beam.entries()) {
        const share = Math.ceil((until - this.#tried) / (beam.length - index));
        longer.push(...(yield* this.#extend(plan, Math.min(share, nodes - this.#tried))));
      }
      beam = longer.sort((a, b) => b.gain - a.gain).slice(0, width);
      if (beam[0] && beam[0].gain > best.gain + LEAST_GAIN) best = beam[0];
    }
    return best;
  }

  /**
   * The plan with each next command, as far as the nodes go. The actor that has just acted goes on, if it can: another's
   * commands will be found just as well by the next search.
   */
  *#extend(plan: Plan, nodes: number): Coroutine<Plan[]> {
    this.#draft.show(plan.commands);
    const until = this.#tried + nodes;
    const actor = plan.commands.at(-1)?.actor;
    const own = yield* this.#tryEach(plan, this.#draft.untried(this.#random, actor), until);
    if (own.length > 0 || actor === undefined) return own;
    return yield* this.#tryEach(plan, this.#draft.untried(this.#random), until);
  }

  /** The sources take turns, so that the many places to walk to do not crowd out the one enemy to hit. */
  *#tryEach(plan: Plan, sources: Iterator<CommandData | undefined>[], until: number): Coroutine<Plan[]> {
    const plans: Plan[] = [];
    const turns = Queue.from(sources);
    for (let source = turns.dequeue(); source && this.#tried < until; source = turns.dequeue()) {
      yield;
      const { done, value: command } = source.next();
      if (done) continue;
      turns.enqueue(source);
      this.#tried += 1;
      const result = command && this.#draft.score(this.#score, command);
      if (!result) continue;
      const odds = plan.odds * result.odds;
      const gain = plan.gain + odds * (result.score - plan.score);
      plans.push({ commands: [...plan.commands, command], score: result.score, odds, gain });
    }
    return plans;
  }
}
