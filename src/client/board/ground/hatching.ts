/** Marks walls that a level's own art does not show. */
import type { Terrain } from "../../../../shared/space/index.ts";
import { art, artCentre, artOutline, edgesOf, UNIT } from "../geometry.ts";
import { faded, INK, PAPER } from "../palette.ts";
import { fill, isolated, joined, type Pen, polygon, polyline, stroke } from "../pen.ts";

const STRIPE_PIXELS = UNIT / 4;

/** Dark stripes, and a rim towards the floor that shows on light and dark ground alike. */
export function paintHatching(pen: Pen, terrain: Terrain, walls: readonly number[]): void {
  if (walls.length === 0) return;
  const area = joined(walls.map((node) => polygon(artOutline(terrain, node))));
  const rims = joined(
    walls
      .flatMap((node) => edgesOf(terrain, node))
      .filter(({ beyond }) => beyond !== null && terrain.ground(beyond) === "floor")
      .map(({ from, to }) => polyline([art(from), art(to)])),
  );
  isolated(pen, () => {
    pen.clip(area);
    fill(pen, area, faded(INK, 0.22));
    stroke(pen, joined(walls.flatMap((node) => stripesOver(terrain, node))), faded(INK, 0.3), 3);
    stroke(pen, rims, faded(PAPER, 0.45), 9);
    stroke(pen, rims, faded(INK, 0.75), 5);
  });
}

/** They lie on lines that are the same for all cells, so that those of neighbours join. */
function stripesOver(terrain: Terrain, node: number): Path2D[] {
  const { x, y } = artCentre(terrain, node);
  const first = Math.floor((x + y - UNIT) / STRIPE_PIXELS);
  return Array.from({ length: (2 * UNIT) / STRIPE_PIXELS + 1 }, (_, index) => {
    const line = (first + index) * STRIPE_PIXELS;
    return polyline([x - UNIT, x + UNIT].map((across) => ({ x: across, y: line - across })));
  });
}
