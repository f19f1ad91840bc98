import type { Tone } from "../../../../shared/protocol/marks.ts";

/** The type of the event that has an actor drop its queue. */
export const INTERRUPTED = "interrupted";

/** The type of the event that shows an entity to its audience. It is in no log. */
export const REVEAL = "takeback: reveal";

/** The same for the ground of some nodes. */
export const REVEAL_GROUND = "takeback: reveal ground";

/** The type of the event by which sides lose track of an entity. It is told to nobody. */
export const SHUFFLED = "takeback: shuffled";

export type Audience =
  | "nobody"
  | "everyone"
  /** Those who see the place. */
  | "witnesses"
  | { readonly side: string }
  /**
   * One actor's brain, which also learns the place and the entity concerned. Its side's log too, unless `logged` is
   * false.
   */
  | { readonly actor: { readonly id: string }; readonly logged?: boolean }
  /** Those whom a sound of this range reaches. They learn the place. */
  | { readonly earshot: number };

/** Something that happened in the world. Each side and brain in its audience is told its own version. */
export interface AnnouncedEvent {
  readonly type: string;
  /** `{name}` stands for the entity concerned, or for "Someone" to a side that does not see it. */
  readonly text: string;
  readonly tone: Tone;
  readonly audience: Audience;
  readonly about: string | null;
  readonly at: number | null;
  /** Those whose ground it reveals. */
  readonly nodes?: readonly number[] | undefined;
  /** An actor who passes on what it knows of enemies, to the brains of its side in the audience. */
  readonly teller: string | null;
  /** The side of the actor whose step caused it. */
  readonly cause: string | null;
}

/** A game's code is run with no check of its types, and a wrong audience would just hear nothing. */
export function checkAudience(to: Audience): void {
  if (typeof to === "object" && "seat" in to && !("side" in to))
    throw new TypeError(
      "A seat is no audience, as a side shares its log. To tell one seat alone, use its panel or a prompt.",
    );
}

/** The id of the actor that an event tells to stop, if it is such an event. */
export function interruptedBy(event: AnnouncedEvent): string | undefined {
  return event.type === INTERRUPTED ? addresseeOf(event) : undefined;
}

export function earshotOf({ audience }: AnnouncedEvent): number | undefined {
  return typeof audience === "object" && "earshot" in audience ? audience.earshot : undefined;
}

export function addresseeOf({ audience }: AnnouncedEvent): string | undefined {
  return typeof audience === "object" && "actor" in audience ? audience.actor.id : undefined;
}

export function isReveal({ type }: AnnouncedEvent): boolean {
  return type === REVEAL || type === REVEAL_GROUND;
}

export function isLogged(event: AnnouncedEvent): boolean {
  const { audience } = event;
  if (isReveal(event)) return false;
  return typeof audience === "string" || !("actor" in audience) || audience.logged !== false;
}
