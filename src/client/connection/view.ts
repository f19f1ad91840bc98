import type { CommandData, Frame } from "../../../shared/protocol/frame.ts";

/** A side's frame as one seat reads it. Plain JSON; each change brings a new object. */
export interface View extends Frame {
  /** `NO_SEAT` for a spectator. */
  readonly seat: number;
  /** "" for a spectator who sees no side's view. */
  readonly side: string;
  readonly turn: number;
  /** The ids of this seat's actors. */
  readonly actors: readonly string[];
  /** This seat's queued commands, oldest first. `entries` has their details, and the teammates' too. */
  readonly plan: readonly CommandData[];
}

export function viewOf(frame: Frame, { seat, side }: Pick<View, "seat" | "side">): View {
  return {
    ...frame,
    seat,
    side,
    turn: frame.seats[seat]?.turn ?? Math.max(...frame.seats.map(({ turn }) => turn)),
    actors: frame.entities.filter((entity) => entity.seat === seat).map((entity) => entity.id),
    plan: frame.entries.filter((entry) => entry.seat === seat).map((entry) => entry.command),
  };
}
