/** Ground that nobody has seen: grey dotted paper, where walls and the fog are blue and the void is black. */
import type { GroundMap } from "../../../../shared/space/terrain/ground-map.ts";
import { art, artOutline, between, edgesOf, shifted, UNIT } from "../geometry.ts";
import { groundAt } from "../known-ground.ts";
import { faded } from "../palette.ts";
import { block, fill, joined, type Pen, polygon } from "../pen.ts";

export const UNKNOWN = "#202128";
const RULING = "#4b4e5c";
/** How far the dark reaches over floor that borders on it, which shows that the floor may go on. */
const FRINGE_PIXELS = UNIT * 0.45;

/** For those of some nodes that are unknown. */
export function paintUnknown(pen: Pen, map: GroundMap, nodes: readonly number[]): void {
  if (!map.isPartial) return;
  const { base } = map;
  const unknown = nodes.filter((node) => !map.isKnown(node));
  fill(pen, joined(unknown.map((node) => polygon(artOutline(base, node, 1.01)))), UNKNOWN);
  // A dot on each corner, and none of the lines between, so that it cannot be taken for a tiled floor.
  const corners = unknown.flatMap((node) =>
    artOutline(base, node).slice(0, base.data.shape === "hex" ? 2 : 1),
  );
  for (const { x, y } of corners) block(pen, x - 2, y - 2, 4, 4, RULING);
}

/** Over those of some floors that have unknown ground beside them. */
export function paintFringe(pen: Pen, map: GroundMap, floors: readonly number[]): void {
  if (!map.isPartial) return;
  for (const node of floors) {
    for (const { from, to, outward, beyond } of edgesOf(map.base, node)) {
      if (groundAt(map, beyond) !== "unknown") continue;
      const rim = art(between(from, to, 0.5));
      const inner = shifted(rim, outward, -FRINGE_PIXELS);
      const dark = pen.createLinearGradient(rim.x, rim.y, inner.x, inner.y);
      dark.addColorStop(0, faded(UNKNOWN, 0.85));
      dark.addColorStop(1, faded(UNKNOWN, 0));
      fill(pen, polygon(artOutline(map.base, node, 1.01)), dark);
    }
  }
}

/** For a legend: a square of it, about the pen's origin. */
export function paintUnknownSample(pen: Pen, side: number): void {
  block(pen, -side / 2, -side / 2, side, side, UNKNOWN);
  for (const x of [-1, 1])
    for (const y of [-1, 1]) block(pen, (x * side) / 4 - 2, (y * side) / 4 - 2, 4, 4, RULING);
}
