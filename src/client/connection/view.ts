import type { CommandData, Frame } from "../../../shared/protocol/frame.ts";

/** A side's frame as one seat reads it. Plain JSON; each change brings a new object. */
export interface View extends Frame {
  readonly seat: number;
  readonly side: string;
  readonly turn: number;
  /** The ids of this seat's actors. */
  readonly actors: readonly string[];
  /** This seat's queued commands, oldest first. `entries` has their details, and the teammates' too. */
  readonly plan: readonly CommandData[];
}

export function viewOf(frame: Frame, seat: number): View {
  const own = frame.seats[seat];
  if (!own) throw new Error(`The server sent a frame without seat ${seat}.`);
  return {
    ...frame,
    seat,
    side: own.side,
    turn: own.turn,
    actors: frame.entities.filter((entity) => entity.seat === seat).map((entity) => entity.id),
    plan: frame.entries.filter((entry) => entry.seat === seat).map((entry) => entry.command),
  };
}
