import type { CommandData, Preview } from "../../../../shared/protocol/frame.ts";
import { type Answer, RefusedError } from "../../../../shared/protocol/reply.ts";
import type { NextInput, Reason, Subject, Usable } from "../../../../shared/protocol/usable.ts";
import type { Player } from "../../connection/index.ts";
import { canPlan } from "./draft.ts";

export type Asker = Pick<
  Player,
  "view" | "status" | "usable" | "offers" | "candidates" | "preview" | "whyNot"
>;

type Offers = Awaited<ReturnType<Player["offers"]>>;

const NOTHING_USABLE: Usable = { types: [], nodes: [] };
const NO_OFFERS: Offers = { commands: [], cut: false };
export const NO_INPUT: NextInput = { input: null, values: [], choices: [], cut: false };

/** These refuse the question, and say nothing of the command. */
const OVER_LIMIT: ReadonlySet<string> = new Set(["too-fast", "too-many"]);

/** A card may be for an actor who cannot be commanded just now. That is no fault, and `whyNot` has the words for it. */
const OUT_OF_TURN: ReadonlySet<string> = new Set(["not-its-turn", "taken-over", "not-your-actor"]);

/** Asks the server each question once, for as long as its answer cannot have changed. */
export class AnswerCache {
  readonly #player: Asker;
  readonly #onRefused: (message: string) => void;
  readonly #usable = new Map<string, Promise<Usable>>();
  readonly #offers = new Map<string, Promise<Offers>>();
  readonly #candidates = new Map<string, Promise<NextInput>>();
  readonly #previews = new Map<string, Promise<Answer<Preview>>>();
  readonly #reasons = new Map<string, Promise<Answer<{ readonly reason: Reason | null }>>>();
  #basis = "";

  constructor(player: Asker, onRefused: (message: string) => void) {
    this.#player = player;
    this.#onRefused = onRefused;
  }

  /** To be called on each change of view or status. Returns whether the answers have been dropped. */
  expire(): boolean {
    const basis = basisOf(this.#player);
    if (basis === this.#basis) return false;
    this.#basis = basis;
    for (const answers of [this.#usable, this.#offers, this.#candidates, this.#previews, this.#reasons])
      answers.clear();
    return true;
  }

  usable(actor: string, on?: string): Promise<Usable> {
    return this.#once(this.#usable, [actor, on], () => this.#player.usable(actor, on), NOTHING_USABLE);
  }

  offers(actor: string, type: string): Promise<Offers> {
    return this.#once(this.#offers, [actor, type], () => this.#player.offers(actor, type), NO_OFFERS);
  }

  candidates(command: CommandData): Promise<NextInput> {
    return this.#once(this.#candidates, command, () => this.#player.candidates(command), NO_INPUT);
  }

  preview(command: CommandData): Promise<Answer<Preview>> {
    return answered(this.#previews, command, () => this.#player.preview(command));
  }

  whyNot(actor: string, subject: Subject): Promise<Answer<{ readonly reason: Reason | null }>> {
    return answered(this.#reasons, [actor, subject], () => this.#player.whyNot(actor, subject));
  }

  /** A question that is refused is reported, answered with `nothing`, and not remembered. */
  #once<T>(
    answers: Map<string, Promise<T>>,
    question: unknown,
    ask: () => Promise<T>,
    nothing: T,
  ): Promise<T> {
    const key = JSON.stringify(question);
    const pending =
      answers.get(key) ??
      ask().catch((error: unknown) => {
        if (!(error instanceof RefusedError)) throw error;
        answers.delete(key);
        if (!OUT_OF_TURN.has(error.code)) this.#onRefused(error.message);
        return nothing;
      });
    answers.set(key, pending);
    return pending;
  }
}

/** For a question whose refusal is an answer too. */
async function answered<T>(
  answers: Map<string, Promise<Answer<T>>>,
  question: unknown,
  ask: () => Promise<Answer<T>>,
): Promise<Answer<T>> {
  const key = JSON.stringify(question);
  const pending = answers.get(key) ?? ask();
  answers.set(key, pending);
  const answer = await pending;
  if (!answer.ok && OVER_LIMIT.has(answer.code)) answers.delete(key);
  return answer;
}

/** All that an answer depends on. The status is in it since a server may come back with other rules. */
function basisOf({ view, status }: Asker): string {
  const entries = view.entries.map(({ id, sent }) => [id, sent]);
  const { phase, gamePhase, order, turn, tick } = view;
  return JSON.stringify([status, phase, gamePhase, order?.active, turn, tick, canPlan(view), entries]);
}
