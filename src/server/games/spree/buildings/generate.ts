/**
 * Draws a building in stages: outline, purposes, walls, places, furniture, routes. A stage that finds no room for
 * something gives up, and the whole is drawn afresh, which is simpler than to mend it.
 */
import { camerasIn, tripwiresIn } from "./alarms.ts";
import { allot, isLocked, isPatrolled } from "./allot.ts";
import { furnish } from "./arrangements.ts";
import { type Brief, type Building, type JobPlaces, type Place, SORTS, type Sort } from "./building.ts";
import { NoRoom, needed, pick, quickened, type Random } from "./chance.ts";
import { Exposure } from "./exposure.ts";
import { courierOf, dogsOf, type Grounds, patrolsOf, reinforcementsOf } from "./patrols.ts";
import {
  detourTo,
  exitIn,
  frontOf,
  keyRooms,
  lockedPlaceIn,
  placeIn,
  plainRooms,
  safeRooms,
  spaceFor,
  startsIn,
} from "./places.ts";
import type { Plan } from "./plan.ts";
import { PURPOSES } from "./purposes.ts";
import { Router } from "./routes.ts";
import { type Shell, shellOf, weakenWalls } from "./shell.ts";
import { plotsFor, type Size } from "./site.ts";
import { nameFor, STYLES } from "./sorts.ts";

interface Scale extends Size {
  readonly entrances: number;
  readonly safes: number;
  readonly weakWalls: number;
  readonly patrols: number;
  readonly cameras: number;
  /** The steps to aim for from the start by both keys to the vault, and of a courier's route. */
  readonly keySteps: number;
  readonly courierSteps: number;
}

// biome-ignore format: a table
const SCALES: readonly Scale[] = [
  { width: 23, height: 17, entrances: 2, safes: 2, weakWalls: 2, patrols: 3, cameras: 2, keySteps: 26, courierSteps: 26 },
  { width: 26, height: 19, entrances: 2, safes: 3, weakWalls: 3, patrols: 4, cameras: 2, keySteps: 33, courierSteps: 29 },
  { width: 28, height: 21, entrances: 3, safes: 3, weakWalls: 3, patrols: 4, cameras: 3, keySteps: 38, courierSteps: 32 },
  { width: 30, height: 22, entrances: 3, safes: 4, weakWalls: 4, patrols: 5, cameras: 3, keySteps: 42, courierSteps: 34 },
  { width: 32, height: 24, entrances: 3, safes: 4, weakWalls: 4, patrols: 6, cameras: 4, keySteps: 46, courierSteps: 36 },
];
const MOST_CAPTIVES = 5;
const MOST_CELLS = 3;
/** The fewest steps from the start to the exit, and from either to the job. */
const EXIT_STEPS = 18;
const GOAL_STEPS = 12;
/** Most briefs take under ten drawings on average, and the tightest about a hundred. */
const MOST_DRAWINGS = 2000;

/** A pure function of its source of chance and the brief. */
export function buildingFor(source: Random, brief: Brief): Building {
  const random = quickened(source);
  const scale = scaleFor(brief);
  const sort = brief.sort ?? needed(pick(SORTS, random), "a sort");
  for (let drawings = 1; ; drawings++) {
    try {
      return draw(random, brief, sort, scale);
    } catch (error) {
      if (!(error instanceof NoRoom) || drawings === MOST_DRAWINGS) throw error;
    }
  }
}

function scaleFor({ floor, job, captives = 0, sort }: Brief): Scale {
  const scale = SCALES[floor - 1];
  if (!scale) throw new RangeError(`A building's floor is from 1 to ${SCALES.length}, and not ${floor}.`);
  if (!["vault", "rescue", "tail"].includes(job)) throw new RangeError(`There is no job "${job}".`);
  if (sort !== undefined && !SORTS.includes(sort))
    throw new RangeError(`There is no sort of building "${sort}".`);
  if (!Number.isInteger(captives) || captives < 0 || captives > MOST_CAPTIVES)
    throw new RangeError(`A building holds from 0 to ${MOST_CAPTIVES} captives, and not ${captives}.`);
  return scale;
}

function draw(random: Random, brief: Brief, sort: Sort, scale: Scale): Building {
  const shell = shellFor(random, brief, sort, scale);
  const { plan, openings } = shell;
  const { starts, start, exit, walk, cells, safes, prized, jobWith } = placesFor(random, brief, shell, scale);
  weakenWalls(plan, scale.weakWalls, walk, random);
  const furniture = plan.spaces.flatMap((space) => furnish(plan, space, random));

  const exposure = new Exposure(plan, starts, [
    ...walk,
    ...[...cells, ...safes].map((each) => frontOf(plan, each)),
  ]);
  const stakes = { way: cellsOfWalk(plan, walk), prized, exposure };
  const cameras = camerasIn(plan, scale.cameras, stakes, random);
  const measured = safes.map((safe) => ({ ...safe, detour: detourTo(plan, frontOf(plan, safe), walk) }));
  if (measured.some(({ detour }) => detour <= 0)) throw new NoRoom("Furniture has put a safe on the way.");
  const closed = plan.spaces.filter((space) => !isPatrolled(space)).flatMap(({ nodes }) => nodes);
  const router = new Router(plan, new Set([...exposure.overStarts, ...closed]), random);
  const grounds = { ...shell, ...stakes, router, start, exit };
  return {
    name: nameFor(STYLES[sort], random),
    sort,
    terrain: plan.terrain,
    rooms: plan.spaces.map(({ purpose, nodes }) => ({
      purpose,
      label: PURPOSES[purpose].label,
      nodes: nodes.filter((node) => !plan.isWall(node)),
    })),
    doors: openings.filter(({ hasDoor, wall }) => hasDoor && !wall.spaces.some(isLocked)).map(({ at }) => at),
    furniture,
    starts,
    exit,
    job: jobWith(grounds),
    cells,
    safes: measured.sort((a, b) => a.detour - b.detour),
    patrols: patrolsOf(grounds, scale.patrols, random),
    cameras,
    tripwires: tripwiresIn(shell, brief.floor + 1, stakes, random),
    dogs: dogsOf(grounds, Math.ceil(brief.floor / 2), random),
    reinforcements: reinforcementsOf(grounds, random),
  };
}

function shellFor(random: Random, { floor, job, captives = 0 }: Brief, sort: Sort, scale: Scale): Shell {
  const cells = Math.min(captives, MOST_CELLS);
  // Cells take up rooms, so a building with several is as large as a later one.
  const { width, height } = SCALES[floor - 1 + Math.floor(cells / 2)] ?? scale;
  const size = { width, height };
  const plots = plotsFor(size, needed(pick(STYLES[sort].layouts, random), "a layout"), random);
  return shellOf(allot(plots, STYLES[sort], { job, size, cells }, random), size, scale.entrances, random);
}

interface Places
  extends Pick<Building, "starts" | "exit" | "cells">,
    Pick<Grounds, "start" | "prized">,
    Pick<PlacedJob, "jobWith"> {
  /** The start, where to stand for each of the job's places in order, and the exit. */
  readonly walk: readonly number[];
  readonly safes: readonly Place[];
}

function placesFor(random: Random, { job, captives = 0 }: Brief, shell: Shell, scale: Scale): Places {
  const { plan } = shell;
  const starts = startsIn(shell, random);
  const start = needed(starts[0], "a start").at;
  const exit = exitIn(plan, start);
  const { places, jobWith } = jobIn(shell, job, start, scale, random);
  const walk = [start, ...places.map((place) => frontOf(plan, place)), exit];
  const [fromStart, goal = exit] = [plan.stepsFrom(start), walk.at(-2)];
  if (fromStart(exit) < EXIT_STEPS || Math.min(fromStart(goal), plan.stepsFrom(exit)(goal)) < GOAL_STEPS)
    throw new NoRoom("The start, the job and the exit are too near each other.");

  const lockups = plan.spaces.filter(({ use }) => use === "captives");
  const cells = Array.from({ length: captives }, (_, index) =>
    lockedPlaceIn(shell, needed(lockups[index % lockups.length], "a cell"), random),
  );
  const spare = plainRooms(plan).filter((space) => places.every(({ at }) => plan.spaceAt(at) !== space));
  const safes = safeRooms(plan, spare, walk, scale.safes).map((space) =>
    placeIn(plan, space, random, (front) => detourTo(plan, front, walk) > 0),
  );
  const prized = new Set(
    [...places, ...safes].flatMap(({ at }) => plan.spaceAt(at) ?? []).filter(isPatrolled),
  );
  return { starts, start, exit, walk, cells, safes, prized, jobWith };
}

interface PlacedJob {
  /** In the order of the shortest walk. */
  readonly places: readonly Place[];
  /** A courier's route has to wait for the furniture. */
  jobWith(grounds: Grounds): JobPlaces;
}

function jobIn(shell: Shell, type: Brief["job"], start: number, scale: Scale, random: Random): PlacedJob {
  const { plan } = shell;
  const goal = spaceFor(plan, "goal");
  if (type === "tail") {
    const stash = placeIn(plan, goal, random);
    return {
      places: [stash],
      jobWith: (grounds) => ({ type, stash, courier: courierOf(grounds, stash, scale.courierSteps, random) }),
    };
  }
  const place = lockedPlaceIn(shell, goal, random);
  if (type === "rescue") return { places: [place], jobWith: () => ({ type, cell: place }) };
  const [first, second] = keyRooms(plan, start, frontOf(plan, place), scale.keySteps, random);
  const keys = [placeIn(plan, first, random), placeIn(plan, second, random)] as const;
  return { places: [...keys, place], jobWith: () => ({ type, vault: place, keys }) };
}

function cellsOfWalk(plan: Plan, walk: readonly number[]): Set<number> {
  return new Set(walk.slice(1).flatMap((to, index) => plan.walk(walk[index] ?? to, plan.stepsFrom(to))));
}
