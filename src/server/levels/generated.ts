import { FIRST_FLOOR, type FloorRequest, type LevelSource } from "../engine/definition/level.ts";
import { Dice } from "../engine/resolving/dice.ts";
import { LevelError } from "./problems/level-error.ts";

export type GeneratedSource = Extract<LevelSource, { readonly generate: unknown }>;

/** The seed of the level that stands for a generated one where no match is at hand, as when a server starts. */
export const TRIAL_SEED = "trial";

/** What a generator makes of a seed, as a source that can be read and checked like any other. Each draw gives another. */
export function drawn(
  { generate }: GeneratedSource,
  seed: string,
  request: FloorRequest = FIRST_FLOOR,
  draw = 1,
): Extract<LevelSource, { readonly text: string } | { readonly data: unknown }> {
  try {
    const made = generate(new Dice(seed).series(`floor ${request.floor} draw ${draw}`), request);
    if (typeof made === "string") return { text: made };
    if (!made?.terrain) throw new TypeError("It must return a drawing, or an object with a `terrain`.");
    if (made.placements?.some(({ kind }) => typeof kind !== "string"))
      throw new TypeError('A placement names its kind, as in { kind: "hero", at: 0 }.');
    // A match must play the same on the level as it is made and as it is stored.
    const { terrain, placements = [], routes = {}, zones }: typeof made = JSON.parse(JSON.stringify(made));
    return { data: { terrain, placements, routes, ...(zones && { zones }) } };
  } catch (error) {
    const cause = error instanceof Error ? error.message : String(error);
    const advice =
      request.options === null
        ? "Correct the generator. Its `options` were null, as they are for a first level and in a check."
        : "Correct the generator.";
    throw new LevelError("generator-failed", `Its generator failed. ${cause.replace(/\.?$/, ".")}`, advice);
  }
}
