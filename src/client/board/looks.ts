import type { EntityFrame } from "../../../shared/protocol/frame.ts";
import type { GameInfo, Look } from "../../../shared/protocol/game-info.ts";
import { PAPER } from "./palette.ts";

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

export function fillsDoorway(shape: Look["shape"]): boolean {
  return shape === "slab" || shape === "frame";
}

export function isThing(shape: Look["shape"]): boolean {
  return shape === "gem" || shape === "box" || shape === "disc";
}
