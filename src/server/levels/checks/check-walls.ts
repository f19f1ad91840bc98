import { countOf } from "../io/text.ts";
import type { ParsedLevel } from "../parsed-level.ts";
import type { Fault } from "../problems/level-error.ts";

/** Real maps have up to nine walls in ten cells, where a cave is cut from a rectangle of rock. */
const NEARLY_ALL = 0.95;

/** A grid with no walls, or with next to nothing else, was more likely misread than meant. */
export function implausibleWalls({ level: { terrain }, wallReport }: ParsedLevel): Fault | undefined {
  if (!wallReport || terrain.shape === "waypoints") return undefined;
  const walls = countOf("#", terrain.cells);
  const cells = walls + countOf(".", terrain.cells);
  // Open country has surfaces in their place.
  if (walls === 0 && !terrain.surfaces)
    return { code: "no-walls", fault: "No walls were found.", remedy: wallReport.ifNone };
  if (walls < cells * NEARLY_ALL) return undefined;
  const fault = `Nearly all cells are walls: ${walls} of ${cells}.`;
  return { code: "all-walls", fault, remedy: wallReport.ifNearlyAll };
}
