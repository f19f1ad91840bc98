/** Where cameras and tripwires can go. */
import { cellsOf, isPatrolled } from "./allot.ts";
import type { Post } from "./building.ts";
import { type Random, ranked } from "./chance.ts";
import type { Exposure } from "./exposure.ts";
import { occupy, postsIn } from "./places.ts";
import type { Plan, Space } from "./plan.ts";
import type { Shell } from "./shell.ts";

export interface Stakes {
  /** The cells of the shortest walk that does the job. */
  readonly way: ReadonlySet<number>;
  /** The rooms that hold a key, a safe or the stash. */
  readonly prized: ReadonlySet<Space>;
  readonly exposure: Exposure;
}

const CAMERAS_APART = 6;
/** A smaller room has no corner out of a camera's sweep. */
const FEWEST_CELLS = 12;
const POSTS_TRIED = 3;

/** One to a room: first those that the job leads through, and that hold something. */
export function camerasIn(
  plan: Plan,
  count: number,
  { way, prized, exposure }: Stakes,
  random: Random,
): Post[] {
  const rooms = plan.spaces.filter(
    (space) => isPatrolled(space) && !space.use && cellsOf(space) >= FEWEST_CELLS,
  );
  const worth = (space: Space): number => {
    const onTheWay = space.nodes.filter((node) => way.has(node)).length;
    return Math.min(6, onTheWay) + (prized.has(space) ? 4 : 0) + cellsOf(space) / 12 + 3 * random();
  };
  const cameras: Post[] = [];
  const isApt = (post: Post): boolean =>
    !exposure.overStarts.has(post.at) &&
    cameras.every((other) => plan.apart(post.at, other.at) >= CAMERAS_APART);
  for (const space of ranked(rooms, worth)) {
    if (cameras.length === count) break;
    const posts = ranked(
      postsIn(plan, space).filter(isApt),
      ({ at }) => 2 * random() - plan.apart(at, space.centre),
    );
    const post = posts.slice(0, POSTS_TRIED).find((each) => exposure.addCamera(each));
    if (!post) continue;
    occupy(plan, post);
    cameras.push(post);
  }
  return cameras;
}

/** In arches, and first in those on the job's way. Each faces through its arch. */
export function tripwiresIn(
  { plan, openings }: Shell,
  count: number,
  { way, exposure }: Stakes,
  random: Random,
): Post[] {
  const arches = openings.filter(
    ({ hasDoor, wall }) => !hasDoor && wall.spaces.every(({ role }) => role !== "street"),
  );
  const wires: Post[] = [];
  for (const { at, wall } of ranked(arches, (arch) => (way.has(arch.at) ? 1 : 0) + random()))
    if (wires.length < count && exposure.addBarrier([at]))
      wires.push({ at, facing: plan.facingOf(at, at + wall.across) });
  return wires;
}
