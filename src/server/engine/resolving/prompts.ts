/**
 * The prompts that rules have asked, one at a time and oldest first. Only what was asked is stored. The words and the
 * choices are worked out from the world, which stands still while a prompt is open.
 */
import type { PromptFrame } from "../../../../shared/protocol/frame.ts";
import { ok, type Reply, refuse } from "../../../../shared/protocol/reply.ts";
import { choicesOf } from "../definition/choice.ts";
import {
  type AskedPrompt,
  askedPrompts,
  type PromptDefinition,
  type PromptDetails,
} from "../definition/prompt.ts";
import { readVariable } from "../definition/variable.ts";
import type { Simulation } from "../simulation.ts";
import type { Turns } from "../turns/turns.ts";
import { purposeOf } from "./bus.ts";

/** So many prompts in a row count as endless, as when a default asks again. */
const MAX_IN_ROW = 1000;

interface Posed {
  readonly name: string;
  readonly definition: PromptDefinition;
  readonly details: PromptDetails;
  readonly question: NonNullable<PromptFrame["question"]>;
}

export interface OpenPrompt extends Posed {
  readonly id: number;
  readonly seat: number;
}

export class Prompts {
  readonly #simulation: Simulation;
  readonly #turns: Turns;
  #open: OpenPrompt | undefined;

  constructor(simulation: Simulation, turns: Turns) {
    this.#simulation = simulation;
    this.#turns = turns;
  }

  get open(): OpenPrompt | undefined {
    return this.#simulation.outcome ? undefined : this.#open;
  }

  /** Gives their defaults to the prompts that need no seat, up to the first that does. */
  settle(): void {
    const { state } = this.#simulation;
    if (state.rules.game.prompts.size === 0) return;
    this.#open = undefined;
    const { data } = this.#turns;
    for (let [asked] = this.#waiting; asked && !this.#simulation.outcome; [asked] = this.#waiting) {
      const count = (data.promptsInRow ?? 0) + 1;
      if (count === MAX_IN_ROW)
        state.rules.onFault(new Error(`An endless chain of prompts was cut off at "${asked.name}".`));
      const posed = count < MAX_IN_ROW ? this.#pose(asked) : undefined;
      const seat = this.#seatFor(asked);
      if (posed && seat !== undefined && posed.question.choices.length > 1) {
        this.#open = { ...posed, seat, id: (data.answers ?? 0) + 1 };
        return;
      }
      this.#close(posed, posed?.question.default);
    }
    data.promptsInRow = undefined;
  }

  answer(seat: number, id: number, value: string): Reply {
    const { open } = this;
    if (open?.id !== id || open.seat !== seat)
      return refuse("not-asked", "That question is not open to you.");
    if (!open.question.choices.some((choice) => choice.value === value))
      return refuse("invalid", "That is not one of the choices.");
    this.#turns.data.answers = id;
    this.#open = undefined;
    this.#close(open, value);
    return ok;
  }

  /** That somebody is asked is public. Who it is shows only to that side, and the question only to that seat. */
  frameFor(side: string, seat: number): PromptFrame | undefined {
    const { open } = this;
    if (!open) return undefined;
    const { id, question } = open;
    if (open.seat === seat) return { id, seat, question };
    return { id, seat: this.#turns.seat(open.seat).side === side ? open.seat : null };
  }

  get #waiting(): readonly AskedPrompt[] {
    return readVariable(this.#simulation.state.transactions.variables, askedPrompts);
  }

  /** A teammate answers for a seat that has resigned. */
  #seatFor({ side, seat }: AskedPrompt): number | undefined {
    const able = this.#turns.data.seats.flatMap((each, index) =>
      each.side === side && !each.resigned ? index : [],
    );
    return able.find((each) => each === seat) ?? able[0];
  }

  /** Undefined if it has no choices, or something that it is about is gone. */
  #pose({ name, values, entities }: AskedPrompt): Posed | undefined {
    const { rules, handles, secrets, world } = this.#simulation.state;
    const definition = rules.game.prompts.get(name);
    const about = Object.entries(entities).map(([key, id]) => [key, handles.get(id)] as const);
    if (!definition || about.some(([, entity]) => !entity)) return undefined;
    const details: PromptDetails = {
      ...values,
      ...Object.fromEntries(about.map(([key, entity]) => [key, entity ?? null])),
    };
    try {
      return secrets.openFor(() => {
        const { text, choices: listed, default: usual } = definition;
        const choices = choicesOf(typeof listed === "function" ? listed(world, details) : listed);
        const wanted = typeof usual === "function" ? usual(world, details) : usual;
        const fallback = choices.find(({ value }) => value === wanted) ?? choices[0];
        if (typeof usual === "string" && typeof listed !== "function" && fallback?.value !== usual)
          rules.onFault(
            new Error(`The default of the prompt "${name}" is "${usual}", which is none of its choices.`),
          );
        const words = typeof text === "function" ? text(world, details) : text;
        return (
          fallback && {
            name,
            definition,
            details,
            question: { text: words, choices, default: fallback.value },
          }
        );
      });
    } catch (error) {
      rules.onFault(error);
      return undefined;
    }
  }

  /** It is taken off first and on its own, so that an answer whose code throws is not asked for again. */
  #close(posed: Posed | undefined, value: string | undefined): void {
    const simulation = this.#simulation;
    const { state } = simulation;
    this.#turns.data.promptsInRow = (this.#turns.data.promptsInRow ?? 0) + 1;
    state.transactions.run(undefined, () => state.world.set(askedPrompts, this.#waiting.slice(1)));
    if (!posed || value === undefined) return;
    const { name, definition, details } = posed;
    const done = state.attempt(
      () => definition.answered(state.world, value, details),
      () => purposeOf(`prompt ${name}`, details),
    );
    simulation.needsPerceiving(done && state.answer([done]));
    simulation.perceive();
  }
}
