/** From the real ground to what an observer knows of it. Sides and brains learn it by the same rules. */
import { type Cell, isSameCell } from "../../../../shared/space/terrain/cells.ts";
import type { GroundMap } from "../../../../shared/space/terrain/ground-map.ts";
import type { AnnouncedEvent } from "../world/announcement.ts";

/** What was known, with the real cells of these areas. The very same map if none of them is news. */
export function learnt(known: GroundMap, real: GroundMap, areas: readonly Iterable<number>[]): GroundMap {
  if (known === real) return known;
  const news: [number, Cell][] = [];
  for (const area of areas) {
    for (const node of area) {
      if (!known.isPartial && !known.has(node) && !real.has(node)) continue;
      const cell = real.cellAt(node);
      if (!known.isKnown(node) || !isSameCell(cell, known.cellAt(node))) news.push([node, cell]);
    }
  }
  return known.with(news);
}

export function groundRevealedBy(events: readonly AnnouncedEvent[]): (readonly number[])[] {
  return events.flatMap(({ nodes }) => (nodes ? [nodes] : []));
}
