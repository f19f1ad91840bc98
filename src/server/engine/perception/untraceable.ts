import { allOffBoard, offBoardKnownTo } from "../world/off-board.ts";
import type { WorldState } from "../world/world-state.ts";
import type { Aliases } from "./aliases.ts";

/**
 * The world's ids of the things that a side has met and can no longer tell from their like: those that were shuffled,
 * and those off the board that it does not know of. If they kept their aliases, a card that is dealt face down
 * would be known by its id. It matters only for a kind that has something to hide.
 */
export function untraceable(
  real: WorldState,
  side: string,
  aliases: Aliases,
  shuffled: readonly string[],
): string[] {
  const known = new Set(offBoardKnownTo(real, side));
  const lost = allOffBoard(real).filter((record) => !known.has(record));
  return [...lost, ...real.store.records(new Set(shuffled))].flatMap((record) => {
    if (aliases.of(record.id) === undefined) return [];
    const { isActor, per, fields } = real.rules.kind(record.kind);
    const hidesFields = [...fields.values()].some(({ visibility }) => visibility !== "public");
    return hidesFields && !isActor && !per ? record.id : [];
  });
}
