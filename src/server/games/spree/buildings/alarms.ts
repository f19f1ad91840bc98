/** Where cameras and tripwires can go. */
import { terrainOf } from "takeback/space";
import { cellsOf, isLocked } from "./allot.ts";
import type { Post } from "./building.ts";
import { type Random, ranked } from "./chance.ts";
import { occupy, postsIn } from "./places.ts";
import { NO_WAY, type Plan, type Space } from "./plan.ts";
import type { Shell } from "./shell.ts";

/** As far as a guard can follow someone with his eyes. */
const LONGEST_SIGHT = 7;
const ALARMS_APART = 6;

/** The cells from which a start could be seen if every door stood open. */
export function overlooking(plan: Plan, starts: readonly Post[]): Set<number> {
  const terrain = terrainOf(plan.terrain);
  return new Set(starts.flatMap(({ at }) => terrain.sight(at, LONGEST_SIGHT)));
}

/** One to a room: first those that the job leads through, and that hold something. */
export function camerasIn(
  plan: Plan,
  count: number,
  {
    way,
    prized,
    exposed,
  }: { way: ReadonlySet<number>; prized: ReadonlySet<Space>; exposed: ReadonlySet<number> },
  random: Random,
): Post[] {
  const rooms = plan.spaces.filter(
    (space) => space.role !== "street" && space.use !== "exit" && !isLocked(space),
  );
  const worth = (space: Space): number =>
    Math.min(6, space.nodes.filter((node) => way.has(node)).length) +
    (prized.has(space) ? 4 : 0) +
    cellsOf(space) / 12 +
    3 * random();
  const cameras: Post[] = [];
  for (const space of ranked(rooms, worth)) {
    if (cameras.length === count) break;
    const isApt = ({ at }: Post): boolean =>
      !exposed.has(at) && cameras.every((other) => plan.apart(at, other.at) >= ALARMS_APART);
    const [post] = ranked(
      postsIn(plan, space).filter(isApt),
      ({ at }) => 2 * random() - plan.apart(at, space.centre),
    );
    if (!post) continue;
    occupy(plan, post);
    cameras.push(post);
  }
  return cameras;
}

/** In arches that there is a way round, and first in those on the job's way. Each faces through its arch. */
export function tripwiresIn(
  { plan, openings }: Shell,
  count: number,
  way: ReadonlySet<number>,
  random: Random,
): Post[] {
  const arches = openings.filter(
    ({ hasDoor, wall }) => !hasDoor && wall.spaces.every(({ role }) => role !== "street"),
  );
  const wires: Post[] = [];
  for (const { at, wall } of ranked(arches, (arch) => (way.has(arch.at) ? 1 : 0) + random())) {
    if (wires.length === count) break;
    const steps = plan.stepsAvoiding(at - wall.across, new Set([at, ...wires.map((wire) => wire.at)]));
    if (steps(at + wall.across) < NO_WAY) wires.push({ at, facing: plan.facingOf(at, at + wall.across) });
  }
  return wires;
}
