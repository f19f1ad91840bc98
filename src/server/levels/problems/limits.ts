import { LevelError } from "./level-error.ts";

const MEBI = 1024 * 1024;
const MOST_CELLS = 4_000_000;

/** A small file can ask for a lot, through compression, templates or large shapes. These bound what it gets. */
const LEVEL_LIMITS = {
  "bytes in its file": 64 * MEBI,
  "XML tags, besides cells": 1_000_000,
  objects: 10_000,
  layers: 1000,
  "groups within groups": 32,
  tilesets: 1000,
  "cells in all its layers": 16 * MOST_CELLS,
  "corners and properties in all its objects": 500_000,
  "cells in all its zones and shapes": 2 * MOST_CELLS,
  "cells times corners in all its zones and shapes": 32 * MOST_CELLS,
} as const;

type Limit = keyof typeof LEVEL_LIMITS;

export function checkLimit(limit: Limit, amount: number): void {
  if (amount <= LEVEL_LIMITS[limit]) return;
  const fault = `A level has at most ${LEVEL_LIMITS[limit].toLocaleString("en")} ${limit}, and this one has more.`;
  throw new LevelError("too-large", fault, "Make it smaller, or split it.");
}

/** Any shape will do. A side of 0 counts as 1, since a reader may still loop over the other. */
export function checkSize(width: number, height: number, subject = "The map"): void {
  if (Math.max(1, width) * Math.max(1, height) <= MOST_CELLS) return;
  const fault = `${subject} is ${width}x${height} cells, and the most is ${MOST_CELLS.toLocaleString("en")} in all.`;
  throw new LevelError("too-large", fault, "Make it smaller, or split it.");
}

/** Counts what one level uses of its limits, before the work is done. */
export class Budget {
  readonly #spent = new Map<Limit, number>();

  spend(limit: Limit, amount = 1): void {
    const spent = (this.#spent.get(limit) ?? 0) + amount;
    this.#spent.set(limit, spent);
    checkLimit(limit, spent);
  }
}
