/** From the real ground to what an observer knows of it. Sides and brains learn it by the same rules. */
import { Grid } from "../../../../shared/space/graphs/grid.ts";
import type { Graph } from "../../../../shared/space/index.ts";
import { type Cell, isSameCell } from "../../../../shared/space/terrain/cells.ts";
import type { GroundMap } from "../../../../shared/space/terrain/ground-map.ts";
import { type AnnouncedEvent, REVEAL_GROUND } from "../world/announcement.ts";

/** Far enough for a diagonal, and not for a second ring of hexes. */
const ARMS_LENGTH = 1.5;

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

/** What an actor feels when a step fails. Without that, it would walk for ever at a wall behind it, or at void, which is never seen. */
export function withinTouch(graph: Graph, node: number): number[] {
  return graph instanceof Grid && node >= 0 ? graph.around(node, ARMS_LENGTH) : [];
}

export function groundRevealedBy(events: readonly AnnouncedEvent[]): number[] {
  return events.flatMap(({ type, at }) => (type === REVEAL_GROUND ? (at ?? []) : []));
}
