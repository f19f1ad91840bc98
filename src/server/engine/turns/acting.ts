/** Whose turn it is, entity by entity: that of whole sides, or under `initiative` that of one actor. */
import type { Entity } from "../world/entity.ts";
import type { Clock } from "../world/world-state.ts";

/** Those who have a tick. */
export interface Acting {
  readonly sides: readonly string[];
  /** If set, only this actor does, and whatever its seat has off the board. */
  readonly only?: Slot | undefined;
}

/** A place in the order of initiative. */
export interface Slot {
  readonly id: string;
  readonly side: string;
  /** Null for an actor in the hands of a brain. */
  readonly seat: number | null;
}

export interface Initiative {
  readonly order: readonly string[];
  /** Of the last actor whose turn has begun in this round; -1 before the first. */
  readonly index: number;
  /** Null between two actors' turns. */
  readonly active: Slot | null;
  /** How many turns seats have been given. It is public, as the number that brains have had is not. */
  readonly seatTurns: number;
}

export const NOBODY_ACTS: Acting = { sides: [] };

export function isActing({ sides, only }: Acting, entity: Entity): boolean {
  const { side } = entity;
  if (side === null || !sides.includes(side)) return false;
  return !only || entity.id === only.id || (entity.kind.per === "seat" && entity.seat === only.seat);
}

/** Where an entity's turn falls in this round. One that takes none has its turn as the round begins. */
export function turnOf(
  { sides, current, initiative }: Clock,
  { id, side }: Entity,
): "past" | "now" | "ahead" {
  const compared = (place: number, present: number): ReturnType<typeof turnOf> =>
    place === present ? "now" : place < present ? "past" : "ahead";
  if (initiative) return compared(initiative.order.indexOf(id), initiative.index);
  const place = Math.max(0, sides.indexOf(side ?? ""));
  return current.includes(sides[place] ?? "") ? "now" : compared(place, sides.indexOf(current[0] ?? ""));
}
