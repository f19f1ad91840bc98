/** The difference between two views. The board animates it, and the speaker plays its sounds. */
import type { Cue, EntityFrame, Notice } from "../../../shared/protocol/frame.ts";
import type { GameInfo } from "../../../shared/protocol/game-info.ts";
import type { View } from "../connection/view.ts";
import { lookOf } from "./looks.ts";

export interface EntityChange {
  readonly before: EntityFrame;
  readonly after: EntityFrame;
}

export interface ViewDiff {
  readonly cues: readonly Cue[];
  readonly notices: readonly Notice[];
  /** The entities that were in sight in both, and have changed. */
  readonly changes: readonly EntityChange[];
  /** Those that were in sight, and are no more. */
  readonly departed: readonly EntityFrame[];
}

const NO_DIFF: ViewDiff = { cues: [], notices: [], changes: [], departed: [] };

/** More than this at once is a jump in time, as after a reconnection or on a scrubber, and not worth replaying. */
const MOST_AT_ONCE = 12;

/** A first view has none: all that is in it is past. */
export function diffViews(before: View | undefined, after: View): ViewDiff {
  if (!before || before === after) return NO_DIFF;
  const former = new Map(before.entities.map((entity) => [entity.id, entity]));
  const changes = after.entities.flatMap((entity) => {
    const old = former.get(entity.id);
    return old && old !== entity && !old.remembered && !entity.remembered
      ? [{ before: old, after: entity }]
      : [];
  });
  const present = new Set(after.entities.map(({ id }) => id));
  const departed = before.entities.filter(({ id, remembered }) => !remembered && !present.has(id));
  const [cues, notices] = [since(before.cues, after.cues), since(before.log, after.log)];
  return { cues, notices, changes, departed: departed.length > MOST_AT_ONCE ? [] : departed };
}

/** By how much an entity's meter fell. 0 if it did not, or the side does not know. */
export function lossOf(game: GameInfo, { before, after }: EntityChange): number {
  const { meter } = lookOf(game, after);
  const loss = meter ? Number(before.fields[meter.field]) - Number(after.fields[meter.field]) : 0;
  return Math.max(0, loss || 0);
}

function since<Item extends { readonly id: number }>(
  before: readonly Item[],
  after: readonly Item[],
): Item[] {
  const last = before.at(-1)?.id ?? -1;
  const fresh = after.filter(({ id }) => id > last);
  return fresh.length > MOST_AT_ONCE ? [] : fresh;
}
