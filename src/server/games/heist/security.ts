import { sight } from "takeback";
import { cameraKind, dogKind } from "./alarms.ts";
import { TICKS_PER_TURN } from "./clock.ts";
import { guardKind } from "./guard.ts";
import { freeThief } from "./kinds.ts";

export const GUARD_SIGHT = 5;

export const guard = guardKind("guard", {
  symbol: "G",
  quarry: freeThief,
  eyes: sight({ range: GUARD_SIGHT, loseRange: GUARD_SIGHT + 2, coneDegrees: 90, noticeTicks: 3 }),
  ticksPerTurn: TICKS_PER_TURN,
  // Four steps a turn on his round, and seven in a chase, to a thief's six, or nine at a run.
  points: 7,
});

export const dog = dogKind(freeThief);

export const camera = cameraKind(freeThief, sight({ range: 6, coneDegrees: 60, noticeTicks: 2 }));
