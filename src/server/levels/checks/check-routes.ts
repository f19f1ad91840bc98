/** Whether each patrol can get to its route, and round it. */
import { surfaceAt, type Terrain } from "../../../../shared/space/index.ts";
import type { Level, Placement, Route } from "../../engine/definition/level.ts";
import { quoted } from "../problems/level-error.ts";
import type { Problems } from "../problems/problems.ts";
import { unknownName } from "../problems/spelling.ts";
import type { Reachability } from "./connected-components.ts";
import type { Ways } from "./ways.ts";

/** The problems of a placement or a route, at one of its nodes. */
export type ProblemsAt = (culprit: Placement | Route, node: number) => Problems;

const OPEN_A_WAY = "Move it, or open a way.";

export function groundFault(terrain: Terrain, node: number): { code: string; where: string } | undefined {
  const ground = terrain.ground(node);
  if (ground === "floor") return undefined;
  return ground === "wall"
    ? { code: "in-wall", where: "in a wall" }
    : { code: "in-void", where: "where there is no tile" };
}

/** For floor that a kind's costs keep it off. */
export function barredGround(ways: Ways, kind: string, node: number): string | undefined {
  if (ways.of(kind).ignoringLocks.isOpen(node)) return undefined;
  return `on ${surfaceAt(ways.terrain, node) ?? "plain floor"}, which is barred to the kind ${quoted(kind)}`;
}

export function checkRoutes({ placements, routes }: Level, ways: Ways, problemsAt: ProblemsAt): void {
  const walkers = placements.filter(({ route }) => route !== undefined);
  const walked = new Map<string | undefined, Set<string>>();
  for (const { route, kind } of walkers)
    walked.set(route, (walked.get(route) ?? new Set<string>()).add(kind));
  for (const [name, route] of Object.entries(routes)) {
    // A route that nobody walks is no more than a line, and its faults are warnings.
    const severity = walked.has(name) ? "error" : "warning";
    const kinds = [...(walked.get(name) ?? [""])];
    for (const [index, { at }] of route.waypoints.entries()) {
      const corner = `Corner ${index + 1} of the route ${quoted(name)}`;
      const before = route.waypoints[index - 1]?.at ?? at;
      const faultFor = (kind: string): string | undefined =>
        barredGround(ways, kind, at) ?? gapIn(ways.of(kind).ignoringLocks, before, at);
      const where = groundFault(ways.terrain, at)?.where ?? kinds.map(faultFor).find(Boolean);
      if (where !== undefined) {
        const remedy = "Move it to a floor that can be walked to, and back from.";
        problemsAt(route, at).add(severity, {
          code: "broken-route",
          fault: `${corner} is ${where}.`,
          remedy,
        });
      } else if (walked.has(name) && kinds.some((kind) => gapIn(ways.of(kind).onFoot, before, at))) {
        problemsAt(route, at).warn("obstructed", `${corner} is behind a lock or an obstacle.`, OPEN_A_WAY);
      }
    }
  }
  for (const walker of walkers) {
    const { route: name = "", at } = walker;
    const [first] = Object.hasOwn(routes, name) ? (routes[name]?.waypoints ?? []) : [];
    const { ignoringLocks, onFoot } = ways.of(walker.kind);
    const isCutOff = (own: Reachability): boolean =>
      first !== undefined && own.isOpen(at) && own.isOpen(first.at) && !own.canReach(at, [first.at]);
    const here = problemsAt(walker, at);
    if (!first) here.add("error", unknownName("route", name, Object.keys(routes)).details);
    else if (isCutOff(ignoringLocks))
      here.error("broken-route", `It is cut off from its route ${quoted(name)}.`, OPEN_A_WAY);
    else if (isCutOff(onFoot))
      here.warn("obstructed", `Its route ${quoted(name)} is behind a lock or an obstacle.`, OPEN_A_WAY);
  }
}

/** A patrol comes round again, be it in a loop or back and forth. So from each corner there must be a way back. */
function gapIn(ways: Reachability, before: number, at: number): string | undefined {
  if (!ways.isOpen(before) || !ways.isOpen(at) || ways.areConnected(before, at)) return undefined;
  return `cut off from the one before${ways.oneWay ? ", one way or both" : ""}`;
}
