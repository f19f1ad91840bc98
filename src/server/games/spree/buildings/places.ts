/** Where the crew starts and leaves, and where the things that it comes for stand. */
import type { Allotted } from "./allot.ts";
import type { LockedPlace, Place, Post } from "./building.ts";
import { needed, type Random, ranked } from "./chance.ts";
import { FACINGS, type Plan, SOUTH, type Space } from "./plan.ts";
import { PURPOSES } from "./purposes.ts";
import type { Opening, Shell } from "./shell.ts";

/** Further from a door than this, the starts cannot be seen from far inside. */
const STARTS_OFF_DOOR = 3;
/** To the middle of a safe's room. */
const SHORTEST_DETOUR = 4;

export function spaceFor(plan: Plan, use: Allotted["use"]): Space {
  return needed(
    plan.spaces.find((space) => space.use === use),
    `the ${use}`,
  );
}

/** A block of six cells in the street, between two ways in and in front of neither. */
export function startsIn({ plan, openings }: Shell, random: Random): Post[] {
  const street = needed(plan.spaces[0], "a street");
  const doors = openings
    .filter(({ wall }) => wall.spaces.some(({ role }) => role === "street"))
    .map(({ at }) => at);
  const [along, across] = street.width > street.height ? [1, plan.width] : [plan.width, 1];
  const blocks = street.nodes
    .map((node) => [0, along, -along].flatMap((offset) => [node + offset, node + offset + across]))
    .filter((nodes) => nodes.every((node) => plan.spaceAt(node) === street));
  const stepsToDoors = (nodes: readonly number[]): number[] =>
    doors.map((door) => Math.min(...nodes.map((node) => plan.apart(node, door)))).sort((a, b) => a - b);
  const [block] = ranked(blocks, (nodes) => {
    const [first = 0, second = 0] = stepsToDoors(nodes);
    return 20 * Math.min(first, STARTS_OFF_DOOR) - first - second + random();
  });
  const inward =
    doors.find((door) => plan.spaceAt(door + across) === street) === undefined ? across : -across;
  return needed(block, "the starts").map((at) => {
    plan.taken.add(at);
    return { at, facing: plan.facingOf(at, at + inward) };
  });
}

/** As far from the room's doors as leaves a cell on every side. */
export function exitIn(plan: Plan, start: number): number {
  const space = spaceFor(plan, "exit");
  const roomy = space.nodes.filter((node) => plan.around(node).every((each) => plan.spaceAt(each) === space));
  const exit = needed(ranked(roomy, plan.stepsFrom(start))[0], "the exit");
  for (const node of [exit, ...plan.around(exit)]) plan.taken.add(node);
  return exit;
}

/** Where something could stand with its back to a wall of the room, and be walked up to. */
export function postsIn(plan: Plan, space: Space): Post[] {
  return space.nodes.flatMap((at) => {
    const facings = FACINGS.filter((facing) => {
      const [front, back] = [plan.ahead(at, facing), plan.ahead(at, facing + 180)];
      const isBacked = plan.isWall(back) && !plan.spaceAt(back) && plan.surfaces[back] !== "weak";
      return isBacked && plan.isFree(front) && !plan.taken.has(front);
    });
    return facings.length > 0 && plan.canBlock(at) ? facings.map((facing) => ({ at, facing })) : [];
  });
}

export function frontOf(plan: Plan, { at, facing }: Post): number {
  return plan.ahead(at, facing);
}

export function occupy(plan: Plan, post: Post): void {
  plan.block(post.at);
  plan.clear.add(frontOf(plan, post));
}

/** Near the middle of a wall, and best on the north one, as things are drawn from the south. */
export function placeIn(plan: Plan, space: Space, random: Random, suits = (_front: number) => true): Place {
  const score = ({ at, facing }: Post): number =>
    (facing === SOUTH ? 2 : 0) - plan.apart(at, space.centre) + random();
  const post = needed(
    ranked(postsIn(plan, space), score).find((each) => suits(frontOf(plan, each))),
    `a place in the ${space.purpose}`,
  );
  occupy(plan, post);
  return { ...post, room: PURPOSES[space.purpose].label };
}

export function doorOf({ openings }: Shell, space: Space): Opening {
  return needed(
    openings.find(({ wall }) => wall.spaces.includes(space)),
    "a door",
  );
}

export function lockedPlaceIn(shell: Shell, space: Space, random: Random): LockedPlace {
  return { ...placeIn(shell.plan, space, random), door: doorOf(shell, space).at };
}

/** The rooms that can hold a key or a safe. */
export function plainRooms(plan: Plan): Space[] {
  return plan.spaces.filter((space) => space.role === "room" && !space.use);
}

/** The steps of a walk through these nodes in order. */
function lengthOf(plan: Plan, nodes: readonly number[]): number {
  return nodes.slice(1).reduce((sum, node, index) => sum + plan.stepsFrom(nodes[index] ?? node)(node), 0);
}

/** The fewest steps that a visit to a node adds to such a walk. */
export function detourTo(plan: Plan, node: number, walk: readonly number[]): number {
  const added = walk.slice(1).map((to, index) => {
    const from = plan.stepsFrom(walk[index] ?? to);
    return from(node) + plan.stepsFrom(to)(node) - from(to);
  });
  return Math.min(...added);
}

/** Two rooms, well apart, by way of which the walk from the start to the goal has about so many steps. In that order. */
export function keyRooms(
  plan: Plan,
  start: number,
  goal: number,
  steps: number,
  random: Random,
): [Space, Space] {
  const rooms = plainRooms(plan).filter(({ purpose }) => purpose !== "guardRoom");
  const pairs = rooms.flatMap((a) => rooms.flatMap((b): [Space, Space][] => (a === b ? [] : [[a, b]])));
  const length = (a: Space, b: Space): number => lengthOf(plan, [start, a.centre, b.centre, goal]);
  const score = ([a, b]: [Space, Space]): number =>
    Math.min(12, plan.apart(a.centre, b.centre)) - Math.abs(length(a, b) - steps) + 3 * random();
  return needed(
    ranked(
      pairs.filter(([a, b]) => length(a, b) <= length(b, a)),
      score,
    )[0],
    "the keys",
  );
}

/** Rooms that range from just off the walk to the furthest from it. */
export function safeRooms(
  plan: Plan,
  rooms: readonly Space[],
  walk: readonly number[],
  count: number,
): Space[] {
  const byDetour = ranked(rooms, ({ centre }) => detourTo(plan, centre, walk));
  const offTheWay = byDetour.filter(({ centre }) => detourTo(plan, centre, walk) >= SHORTEST_DETOUR);
  needed(offTheWay[1], "two safes");
  const stride = Math.max(1, (offTheWay.length - 1) / (count - 1));
  return Array.from({ length: count }, (_, index) => offTheWay[Math.round(index * stride)] ?? []).flat();
}
