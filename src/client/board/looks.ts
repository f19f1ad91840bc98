import type { EntityFrame, SeatFrame } from "../../../shared/protocol/frame.ts";
import type { EffectInfo, GameInfo, Look } from "../../../shared/protocol/game-info.ts";
import { grain, NAMED_COLOURS, PAPER, seatColour } from "./palette.ts";

const UNDECLARED: Look = { shape: "disc", colour: PAPER };
const EMBLEMS = ["●", "▲", "■", "◆", "★", "✚"] as const;

/** The look of an entity's kind, with the changes that its fields call for. */
export function lookOf(game: GameInfo, entity: EntityFrame): Look {
  const kind = game.kinds[entity.kind];
  if (!kind) return UNDECLARED;
  let look = kind.look;
  for (const [field, change] of Object.entries(kind.lookWhen)) {
    if (entity.fields[field] === true) look = { ...look, ...change };
  }
  // Shades are worked out from the digits, and a canvas throws at some colours that it cannot read.
  return /^#[\da-f]{6}$/i.test(look.colour) ? look : { ...look, colour: PAPER };
}

/** The reading of the meter that an entity's look has, if its field is known. */
export function meterOf({ meter }: Look, { fields }: EntityFrame): { value: number; max: number } | null {
  const value = meter && fields[meter.field];
  const max = meter?.maxField === undefined ? undefined : fields[meter.maxField];
  return meter && typeof value === "number"
    ? { value, max: typeof max === "number" ? max : meter.max }
    : null;
}

export interface Affliction extends EffectInfo {
  readonly lastTurn: number;
}

/** Those of the game's own effects that an entity is under. */
export function afflictionsOf({ effects = {} }: GameInfo, { fields }: EntityFrame): Affliction[] {
  return Object.entries(effects).flatMap(([name, info]) => {
    const lastTurn = fields[name];
    return typeof lastTurn === "number" ? { ...info, lastTurn } : [];
  });
}

/** Whether an icon is a sign to draw as text. Anything longer names a picture, and means nothing if that is missing. */
export function isSign(icon: string): boolean {
  return icon !== "" && !/^[\w -]{3,}$/.test(icon);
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

/** A sign that tells a side from its rivals without its colour; "" where it has none. */
export function emblemOf(seats: readonly Pick<SeatFrame, "side">[], side: string | null): string {
  const sides = [...new Set(seats.map((seat) => seat.side))];
  return sides.length > 1 && side !== null ? (EMBLEMS[sides.indexOf(side)] ?? "") : "";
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

/** Those that walk about. */
export function isCreature(shape: Look["shape"]): boolean {
  return shape === "figure" || shape === "beast";
}

/** What a player steers by. It stays bright out of sight, and large from afar. */
export function isLandmark(shape: Look["shape"]): boolean {
  return shape === "gem" || shape === "pad" || shape === "flag" || shape === "fire";
}

/** From 0 up to 1, and the same for a name every time: what makes one figure's face differ from the next. */
export function varietyOf(name: string): number {
  return grain([...name].reduce((sum, letter) => sum + letter.charCodeAt(0), 0));
}
