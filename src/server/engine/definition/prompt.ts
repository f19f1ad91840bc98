import type { Json } from "../../../../shared/json.ts";
import type { Entity } from "../world/entity.ts";
import type { World } from "../world/world.ts";
import type { Choices } from "./choice.ts";
import { variable } from "./variable.ts";

/** What a prompt is about. It is stored while the prompt waits, and so is plain data and entities. */
export type PromptDetails = { readonly [name: string]: Json | Entity };

interface Derived<Details, T> {
  from(world: World, details: Details): T;
}

/** Fixed, or worked out on the real world when the prompt comes up. Its seat is shown the result. */
type Given<Details, T> = T | Derived<Details, T>["from"];

export interface PromptDefinition<Details extends PromptDetails = PromptDetails> {
  readonly text: Given<Details, string>;
  /** With only one, nobody is asked. With none, the prompt is dropped. */
  readonly choices: Given<Details, Choices>;
  /** What a bot answers, and a seat whose time is up. The first choice, unless this is among them. */
  readonly default?: Given<Details, string>;
  /** How long the seat has. By default the match's time for a turn, or 30 in real time. */
  readonly seconds?: number;
  /** Runs as a handler does, before the next tick. */
  answered(world: World, answer: string, details: Details): void;
}

export function definePrompt<Details extends PromptDetails = Record<never, never>>(
  definition: PromptDefinition<Details>,
): PromptDefinition<Details> {
  return Object.freeze(definition);
}

/** A prompt that waits for its answer. */
export type AskedPrompt = {
  /** Its key in the game's `prompts`. */
  readonly name: string;
  readonly side: string | null;
  /** With none, it is for any seat of the side. */
  readonly seat: number | null;
  readonly values: { readonly [name: string]: Json };
  /** The details that are entities, as their ids. */
  readonly entities: { readonly [name: string]: string };
};

/** Oldest first. As a variable, it is stored with the match, and rolled back with a step that fails. */
export const askedPrompts = variable<readonly AskedPrompt[]>("takeback: prompts", []);
