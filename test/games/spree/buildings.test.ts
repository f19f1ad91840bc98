// BUILDINGS=1000 tries that many seeds. docs/generators.md has the command.
import { linksFrom, terrainOf } from "takeback/space";
import { describe, expect, test } from "vitest";
import {
  type Brief,
  type Building,
  buildingFor,
  SORTS,
} from "../../../src/server/games/spree/buildings/index.ts";
import { Importer } from "../../../src/server/levels/importer.ts";
import { levelSources } from "../../../src/server/levels/sources.ts";
import { Random } from "../../../src/server/testing/random.ts";
import { beatsOf, blockedIn, gameOn, lockedPlacesOf, neighboursOf, placesOf, sneak } from "./sneak.ts";

const ASKED = Number(process.env.BUILDINGS) || undefined;
const JOBS = ["vault", "rescue", "tail"] as const;
const MOST_TURNS = 60;

/** Any 105 seeds in a row have each floor with each job and each number of captives. */
function briefOf(seed: number): Brief {
  return { floor: 1 + (seed % 5), job: JOBS[seed % 3], captives: [0, 1, 1, 1, 2, 3, 5][seed % 7] };
}

function built(seed: number, brief = briefOf(seed)): Building {
  return buildingFor(new Random(String(seed)).next, brief);
}

function seeds(usually: number): number[] {
  return Array.from({ length: ASKED ?? usually }, (_, index) => index + 1);
}

function stepsFrom(building: Building, start: number, barred: Iterable<number> = []): Map<number, number> {
  const blocked = new Set([...blockedIn(building), ...barred]);
  const steps = new Map([[start, 0]]);
  for (const [node, count] of steps)
    for (const next of neighboursOf(building, node))
      if (building.terrain.cells[next] === "." && !blocked.has(next) && !steps.has(next))
        steps.set(next, count + 1);
  return steps;
}

/** Every cell of a route. Each of its legs must be straight. */
function cellsOf({ terrain: { width } }: Building, { route }: Building["patrols"][number]): number[] {
  const corners = route.waypoints.map(({ at }) => at);
  return corners.flatMap((from, index) => {
    const to = corners[index + 1] ?? (route.backAndForth ? from : corners[0]);
    const step = Math.sign(to - from) * ((to - from) % width === 0 ? width : 1);
    expect(Math.abs(step) === 1 ? Math.floor(to / width) : Math.floor(from / width)).toBe(
      Math.floor(from / width),
    );
    return from === to
      ? [from]
      : Array.from({ length: (to - from) / step }, (_, count) => from + count * step);
  });
}

describe("every building", () => {
  const each = (title: string, check: (building: Building, brief: Brief) => void): void =>
    test(title, { timeout: 3_600_000 }, () => {
      for (const seed of seeds(105)) {
        buildings[seed] ??= built(seed);
        try {
          check(buildings[seed], briefOf(seed));
        } catch (cause) {
          throw new Error(`Seed ${seed} fails.`, { cause });
        }
      }
    });
  const buildings: Building[] = [];

  each("passes the checks with no warning, with every post manned", (building) => {
    const game = gameOn(building, undefined, [...building.patrols, ...building.reinforcements]);
    const [[name, source]] = levelSources(game);
    expect(new Importer(game, []).level(name, source).problems).toEqual([]);
  });

  each("has all that its brief asks for, each on a cell of its own", (building, { job, captives, floor }) => {
    const { starts, furniture, cells, safes, cameras, tripwires, patrols, reinforcements } = building;
    expect([building.job.type, cells.length, starts.length, reinforcements.length]).toEqual([
      job,
      captives,
      6,
      3,
    ]);
    expect(new Set(cells.map(({ door }) => door)).size).toBe(Math.min(3, captives));
    expect(patrols.length).toBeGreaterThan(floor);
    expect(safes.length).toBeGreaterThanOrEqual(2);
    expect(safes[0].detour).toBeGreaterThan(0);
    const posts = [
      starts,
      furniture,
      cells,
      safes,
      cameras,
      tripwires,
      placesOf(building),
      beatsOf(building),
    ].flat();
    const nodes = [...posts.map(({ at }) => at), ...building.doors, building.exit];
    expect(new Set(nodes).size).toBe(nodes.length);
    expect(nodes.filter((node) => building.terrain.cells[node] !== ".")).toEqual([]);
  });

  each(
    "can be walked all over, with no tripwire touched, to an exit that is far off and has room",
    (building) => {
      const { starts, exit, tripwires, terrain } = building;
      const steps = stepsFrom(building, starts[0].at);
      expect(steps.size).toBe(
        [...terrain.cells].filter((cell) => cell === ".").length - blockedIn(building).size,
      );
      expect(steps.get(exit)).toBeGreaterThanOrEqual(16);
      const roundExit = [-terrain.width, 0, terrain.width].flatMap((row) =>
        [-1, 0, 1].map((column) => exit + row + column),
      );
      const untripped = stepsFrom(
        building,
        starts[0].at,
        tripwires.map(({ at }) => at),
      );
      expect(roundExit.filter((node) => !untripped.has(node))).toEqual([]);
      for (const { at, facing } of [...placesOf(building), ...building.cells, ...building.safes])
        expect(untripped.has(neighboursOf(building, at)[facing / 90])).toBe(true);
    },
  );

  each("has two ways in, and only locked places behind locked doors", (building) => {
    const { starts, rooms, exit, safes } = building;
    const { graph } = terrainOf(building.terrain);
    const outside = new Set(
      rooms.filter(({ purpose }) => /street|alley/.test(purpose)).flatMap(({ nodes }) => nodes),
    );
    const inside = new Set(rooms.flatMap(({ nodes }) => nodes).filter((node) => !outside.has(node)));
    const entrances = [...outside]
      .flatMap((node) => [...linksFrom(graph, node).keys()])
      .filter((node) => [...linksFrom(graph, node).keys()].some((next) => inside.has(next)));
    expect(entrances.length).toBeGreaterThanOrEqual(2);

    const locked = lockedPlacesOf(building);
    const steps = stepsFrom(
      building,
      starts[0].at,
      locked.map(({ door }) => door),
    );
    const isReached = ({ at }: { at: number }): boolean =>
      neighboursOf(building, at).some((node) => steps.has(node));
    const open = [{ at: exit }, ...safes, ...placesOf(building).filter((place) => !("door" in place))];
    expect([locked.filter(isReached), open.filter((place) => !isReached(place))]).toEqual([[], []]);
  });

  each("has weak walls that save eight steps or more, and none into a locked room", (building) => {
    const { cells, surfaces } = building.terrain;
    const weak = [...cells].flatMap((_, node) => (surfaces[node] === "weak" ? [node] : []));
    expect(weak.length).toBeGreaterThan(0);
    for (const node of weak) {
      const [near, far, ...more] = neighboursOf(building, node).filter((each) => cells[each] === ".");
      const steps = stepsFrom(
        building,
        near,
        lockedPlacesOf(building).map(({ door }) => door),
      );
      expect([cells[node], more]).toEqual(["#", []]);
      expect(steps.get(far) - 2).toBeGreaterThanOrEqual(8);
    }
  });

  each("has routes that can be walked, and none with a start in sight", (building) => {
    const terrain = terrainOf(building.terrain);
    const overStarts = building.starts.flatMap(({ at }) => terrain.sight(at, 7));
    const barred = new Set([
      ...blockedIn(building),
      ...overStarts,
      ...lockedPlacesOf(building).map(({ door }) => door),
    ]);
    const walked = beatsOf(building).flatMap((beat) => cellsOf(building, beat));
    expect(walked.filter((node) => barred.has(node) || terrain.ground(node) !== "floor")).toEqual([]);
    expect(building.cameras.filter(({ at }) => overStarts.includes(at))).toEqual([]);
    expect(
      building.dogs.flatMap((dog) => cellsOf(building, dog)).filter((node) => building.doors.includes(node)),
    ).toEqual([]);
    if (building.job.type !== "tail") return;
    const { courier, stash } = building.job;
    const stops = courier.route.waypoints.filter(({ wait }) => wait);
    expect(new Set(stops.map(({ at }) => building.rooms.find(({ nodes }) => nodes.includes(at)))).size).toBe(
      4,
    );
    expect(neighboursOf(building, stash.at)).toContain(stops.at(-1).at);
  });
});

test("a job can be done without being seen, with every post manned", { timeout: 3_600_000 }, () => {
  const results = seeds(5).map((seed) => ({ seed, ...sneak(built(seed), MOST_TURNS) }));
  if (ASKED) {
    for (const floor of [1, 2, 3, 4, 5]) {
      const turns = results
        .filter(({ seed }) => briefOf(seed).floor === floor)
        .map(({ turns }) => turns)
        .sort((a, b) => a - b);
      const [median, ninth] = [0.5, 0.9].map((share) => turns[Math.floor(turns.length * share)]);
      console.log(
        `Floor ${floor}: median ${median} turns, nine in ten within ${ninth}, at most ${turns.at(-1)}`,
      );
    }
  }
  expect(results.filter(({ turns, sawStart }) => turns > MOST_TURNS || sawStart)).toEqual([]);
});

test("the search for such a way finds none if cameras take turns to watch the exit", () => {
  const building = built(5);
  const [east, south] = neighboursOf(building, building.exit);
  const cameras = [
    { at: east, facing: 180 },
    { at: south, facing: 0 },
    { at: building.exit - 1, facing: 270 },
  ];
  expect(sneak({ ...building, cameras }, 25).turns).toBe(Infinity);
});

test("a seed and a brief always give the same building, of the sort that is asked for", () => {
  for (const sort of SORTS) {
    const brief = { floor: 1, job: "vault", sort } as const;
    expect(built(7, brief)).toEqual({ ...built(7, brief), sort });
    expect(built(8, brief).terrain.cells).not.toBe(built(7, brief).terrain.cells);
  }
});

test.each([
  [{ floor: 6 }, "A building's floor is from 1 to 5, and not 6."],
  [{ job: "raid" }, 'There is no job "raid".'],
  [{ sort: "castle" }, 'There is no sort of building "castle".'],
  [{ captives: 6 }, "A building holds from 0 to 5 captives, and not 6."],
])("the brief %j is refused", (change, message) => {
  expect(() => built(1, { floor: 1, job: "vault", ...change } as Brief)).toThrow(message);
});
