/** Ground that a plan would change. It is drawn over the ground as it is, so an undo repaints nothing. */
import type { PlannedCell } from "../../../../shared/protocol/ground.ts";
import type { Terrain } from "../../../../shared/space/index.ts";
import { artOutline } from "../geometry.ts";
import { faded, INK } from "../palette.ts";
import { fill, outlinedLine, polygon } from "../pen.ts";
import type { DrawFn, Drawing } from "./drawing.ts";

const FILLS = { floor: "#6b7998", wall: "#1b2346", void: INK } as const;

/** The cell to come shows the present one through it, within a dashed line. */
export function plannedCell(
  terrain: Terrain,
  { at, ground, surface }: PlannedCell,
  { colour }: Drawing,
): DrawFn {
  const look = terrain.data.legend?.surfaces.find(({ name }) => name === surface);
  const [whole, inset] = [polygon(artOutline(terrain, at)), polygon(artOutline(terrain, at, 0.86))];
  return (pen) => {
    fill(pen, whole, faded(look?.colour ?? FILLS[ground], 0.75));
    outlinedLine(pen, inset, colour, 3, [7, 9]);
  };
}
