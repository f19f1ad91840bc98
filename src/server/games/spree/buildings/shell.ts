/** The walls of a building, and the ways through them: entrances, doors, arches and weak walls. */
import { type FloorPlan, joinRooms } from "takeback/kit";
import { type Allotted, isLocked } from "./allot.ts";
import { NoRoom, needed, pick, type Random, ranked } from "./chance.ts";
import { NO_WAY, Plan, type Space, type Wall } from "./plan.ts";
import { PURPOSES } from "./purposes.ts";
import type { Size } from "./site.ts";

/** A gap of one cell in a wall. */
export interface Opening {
  readonly at: number;
  readonly wall: Wall;
  readonly hasDoor: boolean;
}

export interface Shell {
  readonly plan: Plan;
  readonly openings: readonly Opening[];
}

const ROOMS_PER_LOOP = 2.8;
const MOST_ROOMS_PER_LOOP = 7;
const ENTRANCES_APART = 6;
const ARCH_ODDS = { open: 0.65, other: 0.12 };
const WIDEST_ARCH = 3;
/** A weak wall is two steps through, and at least this many round. */
const SHORTEST_WAY_ROUND = 10;
const PILLARED = { long: 7, short: 6 };

export function shellOf(allotted: readonly Allotted[], size: Size, entrances: number, random: Random): Shell {
  const plan = new Plan(joined(allotted, size, random), allotted);
  for (const space of plan.spaces)
    for (const node of space.nodes) plan.surfaces[node] = PURPOSES[space.purpose].surface;
  const openings: Opening[] = [];
  const open = (wall: Wall, nodes: readonly number[]): void => {
    const [floor] = ranked(wall.spaces, ({ role }) => (role === "corridor" ? 1 : 0));
    for (const node of nodes) {
      plan.setGround(node, ".");
      plan.surfaces[node] = floor ? PURPOSES[floor.purpose].surface : null;
      for (const side of [0, -wall.across, wall.across]) plan.clear.add(node + side);
    }
    const [at] = nodes;
    if (at !== undefined && nodes.length === 1) openings.push({ at, wall, hasDoor: hasDoor(wall, random) });
  };

  for (const wall of plan.walls) {
    const doorway = wall.nodes.find((node) => plan.isFree(node));
    if (doorway === undefined && !isSeamless(wall)) continue;
    if (doorway !== undefined) plan.setGround(doorway, "#");
    open(wall, gapIn(wall, doorway));
  }
  for (let more = entrances - streetWalls(plan, true).length; more > 0; more--) {
    const entrance = nextEntrance(plan, random);
    if (entrance) open(entrance.wall, [entrance.at]);
  }
  needed(streetWalls(plan, true)[1], "a second way in");
  if (loopsIn(plan) < Math.max(1, Math.floor(allotted.length / MOST_ROOMS_PER_LOOP)))
    throw new NoRoom("It has too few loops.");
  for (const space of plan.spaces) addPillars(plan, space);
  paveRoad(plan);
  return { plan, openings };
}

/** The streets are dead ends here, so that the guards can get everywhere without going outside. */
function joined(allotted: readonly Allotted[], size: Size, random: Random): FloorPlan {
  const cost = (a: Allotted, b: Allotted, gap: number): number => {
    const has = (role: Allotted["role"]): boolean => a.role === role || b.role === role;
    if (gap > 1) return Infinity;
    if (a.role === b.role && a.role === "street") return Infinity;
    if ([a, b].some(isLocked) && [a, b].some(({ use }) => use === "exit")) return Infinity;
    if (has("street") && ![a, b].every(mayFaceStreet)) return Infinity;
    if (has("street")) return has("lobby") || has("hall") || has("garden") ? 0 : 1 + Number(has("room"));
    if (!has("room")) return 0;
    if ([a, b].some(isLocked) && (has("lobby") || has("garden"))) return 4;
    return a.role === b.role ? 3 : 1 + Number(has("lobby"));
  };
  const loops = Math.round(allotted.length / ROOMS_PER_LOOP);
  try {
    return joinRooms(random, allotted, {
      ...size,
      loops,
      cost,
      isDeadEnd: (each) => each.role === "street" || isLocked(each),
    });
  } catch (error) {
    throw error instanceof RangeError ? new NoRoom(error.message) : error;
  }
}

function mayFaceStreet({ use, purpose }: Allotted): boolean {
  return !use && !PURPOSES[purpose].isPrivate;
}

/** Those that keep indoors: the ways between rooms, less those that it takes to connect them. */
function loopsIn(plan: Plan): number {
  const isIndoors = ({ role }: Space): boolean => role !== "street";
  const ways = plan.walls.filter(
    ({ spaces, nodes }) => spaces.every(isIndoors) && nodes.some((node) => plan.isFree(node)),
  );
  return ways.length - (plan.spaces.filter(isIndoors).length - 1);
}

/** The half of the street that is further from the building. */
function paveRoad(plan: Plan): void {
  const street = needed(plan.spaces[0], "a street");
  const across = street.width > street.height ? plan.width : 1;
  const outward = (street.width > street.height ? street.y : street.x) === 1 ? -across : across;
  for (const node of street.nodes) if (plan.spaceAt(node - outward) === street) plan.surfaces[node] = "road";
}

/** Two stretches of one corridor or street. */
function isSeamless({ spaces: [a, b] }: Wall): boolean {
  return a.role === b.role && (a.role === "corridor" || a.role === "street");
}

/** Between the public parts of a building, the gap is in the middle of the wall, and but for the front door is wide. */
function gapIn(wall: Wall, doorway: number | undefined): readonly number[] {
  const { nodes, spaces } = wall;
  if (doorway === undefined || isSeamless(wall)) return nodes;
  const roles = spaces.map(({ role }) => role);
  if (roles.includes("room")) return [doorway];
  const isNarrow = roles.includes("street") || roles.includes("garden");
  const width = isNarrow ? 1 : Math.min(nodes.length, WIDEST_ARCH - ((nodes.length + 1) % 2));
  const first = Math.floor((nodes.length - width) / 2);
  return nodes.slice(first, first + width);
}

function hasDoor({ spaces }: Wall, random: Random): boolean {
  const roles = spaces.map(({ role }) => role);
  if (roles.includes("street")) return !roles.includes("garden");
  if (spaces.some((space) => isLocked(space) || space.use === "exit")) return true;
  const rooms = spaces.filter(({ role }) => role !== "corridor");
  return (
    random() >= (rooms.every(({ purpose }) => PURPOSES[purpose].isOpen) ? ARCH_ODDS.open : ARCH_ODDS.other)
  );
}

/** Those between a street and the building, with a way through or without. */
function streetWalls(plan: Plan, areOpen: boolean): Wall[] {
  return plan.walls.filter(
    ({ spaces, nodes }) =>
      spaces.filter(({ role }) => role === "street").length === 1 &&
      nodes.some((node) => plan.isFree(node)) === areOpen,
  );
}

function nextEntrance(plan: Plan, random: Random): Pick<Opening, "at" | "wall"> | undefined {
  const others = streetWalls(plan, true).flatMap(({ nodes }) => nodes.filter((node) => plan.isFree(node)));
  const nearest = (at: number): number => Math.min(...others.map((other) => plan.apart(at, other)));
  const choices = streetWalls(plan, false)
    .filter(({ spaces }) => spaces.every(mayFaceStreet))
    .flatMap((wall) => wall.nodes.map((at) => ({ at, wall })));
  return pick(
    choices.filter(({ at }) => nearest(at) >= ENTRANCES_APART),
    random,
  );
}

function addPillars(plan: Plan, { role, x, y, width, height }: Space): void {
  const isLarge = Math.max(width, height) >= PILLARED.long && Math.min(width, height) >= PILLARED.short;
  if (role !== "hall" || !isLarge) return;
  const inset = (side: number): number => (side > PILLARED.long + 1 ? 2 : 1);
  for (const row of [y + inset(height), y + height - 1 - inset(height)])
    for (const column of [x + inset(width), x + width - 1 - inset(width)]) {
      plan.setGround(row * plan.width + column, "#");
      plan.surfaces[row * plan.width + column] = null;
    }
}

/** Weakens the walls that save the most steps, above all between the nodes of `walk`, which are the job's in order. */
export function weakenWalls(plan: Plan, count: number, walk: readonly number[], random: Random): void {
  const legs = walk
    .slice(1)
    .map((to, index) => ({ from: plan.stepsFrom(walk[index] ?? to), to: plan.stepsFrom(to), end: to }));
  const choices = plan.walls.flatMap(({ spaces, nodes, across }) => {
    const at = pick(
      nodes.filter((node) => plan.isWall(node) && plan.isFree(node - across) && plan.isFree(node + across)),
      random,
    );
    if (at === undefined || spaces.some(isLocked) || nodes.some((node) => plan.isFree(node))) return [];
    const [near, far] = [at - across, at + across];
    const round = plan.stepsFrom(near)(far);
    if (round < SHORTEST_WAY_ROUND || round === NO_WAY) return [];
    const saved = legs.map(
      ({ from, to, end }) => from(end) - 2 - Math.min(from(near) + to(far), from(far) + to(near)),
    );
    return [{ at, near, far, worth: round + 3 * Math.max(0, ...saved) }];
  });
  const weak: number[] = [];
  for (const { at, near, far } of ranked(choices, ({ worth }) => worth)) {
    if (weak.length === count || weak.some((other) => plan.apart(at, other) < ENTRANCES_APART)) continue;
    weak.push(at);
    plan.surfaces[at] = "weak";
    plan.clear.add(near).add(far);
  }
  needed(weak[0], "a weak wall");
}
