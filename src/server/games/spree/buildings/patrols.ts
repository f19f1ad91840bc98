/** Who walks where. Nobody stands at a post, and every round is long enough to leave gaps. */
import type { Stakes } from "./alarms.ts";
import { isLocked, isPatrolled } from "./allot.ts";
import type { Beat, Place } from "./building.ts";
import { needed, type Random, ranked } from "./chance.ts";
import { doorOf, frontOf, spaceFor } from "./places.ts";
import { NO_WAY, type Plan, type Space } from "./plan.ts";
import type { Router, Stop, Tour } from "./routes.ts";
import type { Shell } from "./shell.ts";

export interface Grounds extends Shell, Stakes {
  readonly router: Router;
  readonly start: number;
  readonly exit: number;
}

/** The steps until a walker is back where he began. */
const ROUND = { shortest: 16, best: 26, longest: 48 };
const REINFORCEMENTS = 3;
const ENTRY_STEPS = { fromStart: 9, fromExit: 6 };
const DOG = { shortestSide: 4, stepsFromStart: 9, shortestWalk: 3 };
const COURIER = { stops: 3, tries: 24, stepsFromStart: 11, fewestRooms: 4 };

function roundOf({ nodes, isLoop }: Tour): number {
  return isLoop ? nodes.length : 2 * (nodes.length - 1);
}

function isSound(tour: Tour | undefined): tour is Tour {
  return tour !== undefined && roundOf(tour) >= ROUND.shortest && roundOf(tour) <= ROUND.longest;
}

function walkable(plan: Plan): Space[] {
  return plan.spaces.filter(isPatrolled);
}

function cornersOf({ width }: Plan, space: Space): number[] {
  const [first = 0, last = 0] = [space.nodes[0], space.nodes.at(-1)];
  return [first, first + space.width - 1, last, first + (space.height - 1) * width];
}

/** The first walks from the guard room to the job and back, if that makes a sound round. */
export function patrolsOf(grounds: Grounds, count: number, random: Random): Beat[] {
  const { plan, router, way, prized, start, exposure } = grounds;
  const walked = new Set<Space | undefined>();
  const [sentry, rounds] = [sentryTours(grounds), roundsOfSpaces(grounds)];
  const tours = new Set([...sentry, ...rounds, ...visits(grounds, random)].filter(isSound));
  const worth = (tour: Tour): number => {
    const fresh = tour.nodes.filter((node) => !walked.has(plan.spaceAt(node)));
    const prizes = new Set(
      fresh.map((node) => plan.spaceAt(node)).filter((space) => space && prized.has(space)),
    );
    const guarded = Math.min(8, fresh.filter((node) => way.has(node)).length) + 3 * prizes.size;
    const rank = (sentry.includes(tour) ? 20 : 0) + (rounds.includes(tour) ? 6 : 0);
    const shared = 1 - fresh.length / tour.nodes.length;
    return (guarded + rank) * (1 - shared) - 25 * shared - Math.abs(roundOf(tour) - ROUND.best) / 4;
  };
  return Array.from({ length: count }, (_, index) => {
    const open = [...tours].filter(({ stops }) => stops.every(({ at }) => !plan.taken.has(at)));
    // One that leaves no gap now never will.
    const leavesGaps = (each: Tour): boolean => tours.delete(each) && exposure.addGuard(router.posesOf(each));
    const tour = needed(ranked(open, worth).find(leavesGaps), "the patrols");
    for (const space of tour.nodes.flatMap((node) => plan.spaceAt(node) ?? [])) walked.add(space);
    // He begins at the far end, so that the crew sees him coming.
    const [first = 0, last = 0] = [tour.nodes[0], tour.nodes.at(-1)].map((node = 0) =>
      plan.stepsFrom(start)(node),
    );
    const reversed = { ...tour, stops: tour.stops.toReversed(), nodes: tour.nodes.toReversed() };
    return router.beat(`patrol${index + 1}`, !tour.isLoop && last > first ? reversed : tour);
  });
}

function sentryTours(grounds: Grounds): (Tour | undefined)[] {
  const { plan, router } = grounds;
  const post = plan.spaces.find(({ purpose }) => purpose === "guardRoom");
  return post ? [router.tour([router.stopIn(post), stopAtGoal(grounds)], false)] : [];
}

/** In the stash's room, or in front of the locked door and looking at it. */
function stopAtGoal(grounds: Grounds): Stop | undefined {
  const { plan, router } = grounds;
  const goal = spaceFor(plan, "goal");
  if (!isLocked(goal)) return router.stopIn(goal);
  const { at: door, wall } = doorOf(grounds, goal);
  const at = wall.spaces[0] === goal ? door + wall.across : door - wall.across;
  return plan.taken.has(at) ? undefined : { at, facing: plan.facingOf(at, door) };
}

/** Up and down each corridor, round each hall or garden, and round a corridor that makes a ring. */
function roundsOfSpaces({ plan, router }: Grounds): (Tour | undefined)[] {
  const corridors = plan.spaces.filter(({ role }) => role === "corridor");
  const upAndDown = corridors.map((space) => {
    const [first, , last] = cornersOf(plan, space);
    return router.tour([router.stopIn(space, first), router.stopIn(space, last)], false);
  });
  const halls = plan.spaces.filter(({ role }) => role === "hall" || role === "garden" || role === "lobby");
  const laps = halls.map((space) => {
    const stops = cornersOf(plan, space).map((corner) => router.stopIn(space, corner));
    return router.tour(
      stops.map((stop, index) => (stop && index % 2 === 1 ? { at: stop.at } : stop)),
      true,
    );
  });
  const byAngle = ranked(corridors, (space) => angleOf(space, corridors));
  const ring =
    corridors.length === 4
      ? router.tour(
          byAngle.map((space) => router.stopIn(space)),
          true,
        )
      : undefined;
  return [...upAndDown, ...laps, ring];
}

function angleOf(space: Space, all: readonly Space[]): number {
  const offset = (of: (each: Space) => number): number =>
    of(space) - all.reduce((sum, each) => sum + of(each), 0) / all.length;
  return Math.atan2(
    offset(({ y, height }) => y + height / 2),
    offset(({ x, width }) => x + width / 2),
  );
}

/** From each room to one nearby and back, and round three. */
function visits({ plan, router }: Grounds, random: Random): (Tour | undefined)[] {
  const rooms = walkable(plan).filter(({ role }) => role !== "corridor");
  const stops = rooms.flatMap((space) => router.stopIn(space) ?? []);
  return stops.flatMap((stop) => {
    const steps = router.stepsTo(stop.at);
    const others = stops.filter((other) => other !== stop);
    const [near, next] = ranked(others, ({ at }) => -Math.abs(steps(at) - 10) + 4 * random());
    return [
      router.tour([stop, near], false),
      router.tour([stop, next], false),
      router.tour([near, stop, next], true),
    ];
  });
}

/** They come from the guard room and the ends of corridors and halls, and make for the job, the exit and the prizes. */
export function reinforcementsOf(grounds: Grounds, random: Random): Beat[] {
  const { plan, router, start, exit, prized } = grounds;
  const nearExit = ranked(walkable(plan), ({ centre }) => -plan.stepsFrom(exit)(centre)).slice(0, 1);
  const goals = [
    stopAtGoal(grounds),
    ...[...nearExit, ...ranked([...prized], random)].map((space) => router.stopIn(space)),
  ];
  const beats: Beat[] = [];
  for (const goal of goals) {
    if (!goal || beats.length === REINFORCEMENTS) continue;
    const entries = walkable(plan).flatMap((space) =>
      cornersOf(plan, space)
        .filter((at) => plan.isFree(at) && !plan.taken.has(at) && !plan.clear.has(at))
        .filter(
          (at) =>
            plan.stepsFrom(start)(at) >= ENTRY_STEPS.fromStart &&
            plan.stepsFrom(exit)(at) >= ENTRY_STEPS.fromExit,
        )
        .map((at) => ({ at, space })),
    );
    const steps = router.stepsTo(goal.at);
    const reachable = entries.filter(
      ({ at }) => steps(at) >= ROUND.shortest / 2 && steps(at) <= ROUND.longest / 2,
    );
    const [entry] = ranked(reachable, ({ at, space }) => {
      const isLikely = space.purpose === "guardRoom" || space.role !== "room";
      const isCrowded = beats.some((other) => plan.apart(at, other.at) < ENTRY_STEPS.fromExit);
      return (isLikely ? 8 : 0) - (isCrowded ? 12 : 0) - Math.abs(steps(at) - ROUND.best / 2) + random();
    });
    const tour = entry && router.tour([router.stopIn(entry.space, entry.at), goal], false);
    if (tour) beats.push(router.beat(`reinforcement${beats.length + 1}`, tour));
  }
  needed(beats[REINFORCEMENTS - 1], "reinforcements");
  return beats;
}

/** Along one side of a large room, so that the other side is out of reach of his nose. */
export function dogsOf(
  { plan, router, start, prized, exposure }: Grounds,
  count: number,
  random: Random,
): Beat[] {
  const rooms = walkable(plan).filter(
    ({ width, height, use }) => !use && Math.min(width, height) >= DOG.shortestSide,
  );
  const likely = (space: Space): number =>
    (space.role === "garden" ? 3 : 0) + (prized.has(space) ? 0 : 1) + 2 * random();
  const tours = ranked(rooms, likely).flatMap((space) => {
    const stops = cornersOf(plan, space).map((corner) => router.stopIn(space, corner));
    const sides = stops.flatMap(
      (stop, index) => router.tour([stop, stops[(index + 1) % stops.length]], false) ?? [],
    );
    const isApt = (node: number): boolean =>
      plan.spaceAt(node) === space && plan.stepsFrom(start)(node) >= DOG.stepsFromStart;
    const apt = sides.filter(({ nodes }) => nodes.length > DOG.shortestWalk && nodes.every(isApt));
    return ranked(apt, ({ nodes }) => nodes.length).slice(0, 1);
  });
  const dogs: Beat[] = [];
  for (const tour of tours) {
    const smelt = tour.nodes.flatMap((node) => [node, ...plan.around(node)]);
    if (dogs.length < count && exposure.addBarrier(smelt))
      dogs.push(router.beat(`dog${dogs.length + 1}`, tour));
  }
  return dogs;
}

/** From a room near the way in, by way of others, to the stash, in about so many steps. */
export function courierOf(
  { plan, router, start }: Grounds,
  stash: Place,
  steps: number,
  random: Random,
): Beat {
  const last = { at: frontOf(plan, stash), facing: (stash.facing + 180) % 360 };
  const rooms = walkable(plan).filter(({ role, use }) => role !== "corridor" && !use);
  const stops = rooms
    .flatMap((space) => router.stopIn(space) ?? [])
    .filter(({ at }) => router.stepsTo(last.at)(at) < NO_WAY);
  const tours = Array.from({ length: COURIER.tries }, () => {
    const some = ranked(stops, random).slice(0, COURIER.stops);
    return (
      router.tour([...ranked(some, ({ at }) => router.stepsTo(last.at)(at) + 6 * random()), last], false) ??
      []
    );
  }).flat();
  const score = ({ nodes }: Tour): number => {
    const retraced = nodes.length - new Set(nodes).size;
    const toFind = plan.stepsFrom(start)(nodes[0] ?? start);
    return -Math.abs(nodes.length - steps) - retraced - Math.abs(toFind - COURIER.stepsFromStart);
  };
  const long = tours.filter(
    (tour) => tour.stops.length >= COURIER.fewestRooms && tour.nodes.length >= 0.75 * steps,
  );
  return router.beat("courier", needed(ranked(long, score)[0], "the courier"));
}
