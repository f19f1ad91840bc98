import type { EntityFrame, SeatFrame } from "../../../shared/protocol/frame.ts";
import type { GameInfo, Look } from "../../../shared/protocol/game-info.ts";
import { NAMED_COLOURS, PAPER, seatColour } from "./palette.ts";

const UNDECLARED: Look = { shape: "disc", colour: PAPER };

/** The look of an entity's kind, with the changes that its fields call for. */
export function lookOf(game: GameInfo, entity: EntityFrame): Look {
  const kind = game.kinds[entity.kind];
  if (!kind) return UNDECLARED;
  let look = kind.look;
  for (const [field, change] of Object.entries(kind.lookWhen)) {
    if (entity.fields[field] === true) look = { ...look, ...change };
  }
  return look;
}

/** What tells an entity from others of its kind: the 2 of "Thief 2". */
export function numberOf(entity: EntityFrame): string {
  return /\d+$/.exec(entity.name)?.[0] ?? "";
}

/** A side has the colour that it is named for, or else that of its first seat. Where all the seats are on one side, it needs none. */
export function sideColourOf(
  seats: readonly Pick<SeatFrame, "id" | "side">[],
  side: string | null,
): string | null {
  const first = seats.find((seat) => seat.side === side);
  return first && seats.some((seat) => seat.side !== side)
    ? (NAMED_COLOURS.get(first.side) ?? seatColour(first.id))
    : null;
}

/** The stock stances that change an outline. Any other shows only through the look that its kind gives it. */
export function postureOf({ fields }: EntityFrame): "upright" | "low" | "aloft" {
  if (fields.air === true) return "aloft";
  return fields.crouch === true ? "low" : "upright";
}

export function fillsDoorway(shape: Look["shape"]): boolean {
  return shape === "slab" || shape === "frame" || shape === "beam";
}

export function isThing(shape: Look["shape"]): boolean {
  return shape === "gem" || shape === "box" || shape === "disc" || shape === "cup";
}
