import { differences, sameJson } from "../../../../shared/json.ts";
import { Match, type MatchContext } from "../../engine/match.ts";
import { feed, type Input, seatFramesOf } from "../inputs.ts";
import { BrokenPromiseError, demand } from "./broken-promise.ts";

/**
 * Promises 3 and 4. A twin gets a match's inputs, and is stored and loaded between them. The match itself never is.
 * Every other time, the twin is loaded into the plain engine, in which nothing is cached and no brain sleeps.
 */
export class ReloadedTwin {
  readonly #context: MatchContext;
  #twin: Match;
  #reloads = 0;

  /** `twin` is the same match, started a second time. */
  constructor(context: MatchContext, twin: Match) {
    this.#context = context;
    this.#twin = twin;
  }

  /** For each input that the match has accepted. */
  follow(input: Input): void {
    const canTake = input !== "tick" || this.#twin.running;
    demand(
      canTake && feed(this.#twin, input),
      "determinism",
      `${JSON.stringify(input)} was refused on replay.`,
    );
  }

  /** Equal texts have equal hashes, and are quicker to compare. */
  reload(match: Match): void {
    const text = JSON.stringify(this.#twin);
    if (text !== JSON.stringify(match)) {
      const parts = Object.keys(
        differences(this.#twin.toJSON(), match.toJSON()) ?? { "the order of keys": true },
      );
      throw new BrokenPromiseError(
        "determinism",
        `a twin with the same inputs differs in ${parts.join(", ")}, in turn ${match.turns.turn}.`,
      );
    }
    const isPlain = this.#reloads++ % 2 === 0;
    const loaded = new Match({ ...this.#context, isPlain }, JSON.parse(text));
    const isWhole = JSON.stringify(loaded) === text && sameJson(seatFramesOf(loaded), seatFramesOf(match));
    demand(isWhole, "stored", "the match came back from JSON changed.");
    this.#twin = loaded;
  }
}
