/** Makes a level of a building. It depends on the seed and the job alone, so a daily run is the same for everyone. */
import { ascii, type FloorRequest, type Furniture, generated, type Placement, type Route } from "takeback";
import type { SquareData } from "takeback/space";
import {
  type Beat,
  type Building,
  buildingFor,
  type Job,
  type Post,
  SORTS,
  type Sort,
} from "./buildings/index.ts";
import { FENCE_LEVEL, jobNumber } from "./state.ts";
import { JOBS, SAFES, SECURITY } from "./tuning.ts";

type Random = () => number;

const JOB_TYPES: readonly Job[] = ["vault", "rescue", "tail"];
export const MOST_PLAYERS = 4;

/** Each names a route, and a zone of the one node where its walker begins. */
export const spareBeat = (index: number): string => `spare${index + 1}`;
export const arrivalBeat = (index: number): string => `arrival${index + 1}`;

/** The vault's walls, which no blast opens. */
export const steel = { label: "Steel wall", colour: "#20395e", pattern: "stripes" } as const;

export const levels = {
  run: generated(jobLevel),
  daily: generated(jobLevel, { daily: true }),
  [FENCE_LEVEL]: ascii(
    `
    ###########
    #sbo.F.bls#
    #l.ccccc.b#
    #.........#
    #o.@@1@@.p#
    #p.......o#
    #####+#####
    s = shelf
    b = barrel
    l = locker
    c = counter
    p = planter
    F = fence facing=south
    @ = rookie facing=north
    zone starts = 1 1`,
    { later: true },
  ),
};

/** A vault first, all three types, and never one twice in a row. */
function jobOrder(random: Random): Job[] {
  const order: Job[] = ["vault"];
  while (order.length < JOBS) {
    const unused = JOB_TYPES.filter((type) => !order.includes(type));
    const open =
      unused.length >= JOBS - order.length ? unused : JOB_TYPES.filter((type) => type !== order.at(-1));
    order.push(open[Math.floor(random() * open.length)] ?? "vault");
  }
  return order;
}

function sortOrder(random: Random): Sort[] {
  const ranked = SORTS.map((sort) => ({ sort, rank: random() }));
  return ranked.sort((a, b) => a.rank - b.rank).map(({ sort }) => sort);
}

/** The options of a later floor are its job, or a list of that and its sort of building. */
function jobLevel(random: Random, { floor, options }: FloorRequest): Furniture & { terrain: SquareData } {
  const number = jobNumber(floor);
  const jobs = floor === 1 ? jobOrder(random) : [];
  const sorts = floor === 1 ? sortOrder(random) : [];
  const wanted = [options].flat();
  const job = JOB_TYPES.find((type) => wanted.includes(type)) ?? "vault";
  const sort = SORTS.find((each) => wanted.includes(each)) ?? sorts[0];
  // Every later building has a cell, whether or not this crew has left anyone behind.
  const building = buildingFor(random, { floor: number, job, sort, captives: number > 1 ? 1 : 0 });
  const { starts, cells, patrols, reinforcements } = building;
  const security = SECURITY[number - 1] ?? SECURITY[0];
  const guards = patrols.slice(0, security.guards);
  const dogs = building.dogs.slice(0, security.dogs);
  const reserves = [
    ...patrols.slice(security.guards).map((beat, index) => ({ ...beat, name: spareBeat(index) })),
    ...reinforcements.map((beat, index) => ({ ...beat, name: arrivalBeat(index) })),
  ];
  const task = taskOf(building);
  return {
    terrain: withSteelVault(building),
    placements: [
      { kind: "contract", at: building.exit, fields: { building: building.name, jobs, sorts } },
      { kind: "exit", at: building.exit },
      ...starts.slice(0, MOST_PLAYERS).map(posted("rookie")),
      ...[...new Set([...building.doors, ...cells.map(({ door }) => door)])].map((at) => ({
        kind: "door",
        at,
      })),
      ...building.furniture,
      ...building.safes.map((each) => posted(safeFor(each.detour))(each)),
      ...building.cameras.slice(0, security.cameras).map(posted("camera")),
      ...building.tripwires.slice(0, security.tripwires).map(posted("tripwire")),
      ...guards.map(walking("guard")),
      ...dogs.map(walking("dog")),
      ...task.placements,
    ],
    routes: { ...routesOf([...guards, ...dogs, ...reserves]), ...task.routes },
    zones: {
      starts: starts.map(({ at }) => at),
      cell: cells.map(({ at }) => at),
      ...Object.fromEntries(reserves.map(({ name, at }) => [name, [at]])),
      ...task.zones,
    },
  };
}

function taskOf({ job, cells }: Building): Furniture {
  switch (job.type) {
    case "vault": {
      // The rules lock it, so that the checks on a level can tell that the loot is within reach.
      const door = { kind: "door", at: job.vault.door };
      return {
        placements: [door, { kind: "loot", at: job.vault.at }, ...job.keys.map(posted("breaker"))],
        routes: {},
        zones: { lock: [door.at] },
      };
    }
    case "rescue": {
      const isShared = cells.some(({ door }) => door === job.cell.door);
      const placements = isShared ? [] : [{ kind: "door", at: job.cell.door }];
      return { placements, routes: {}, zones: { prisoner: [job.cell.at] } };
    }
    case "tail": {
      const { courier, stash } = job;
      const routes = { [courier.name]: { ...courier.route, backAndForth: true } };
      return { placements: [walking("courier")(courier)], routes, zones: { stash: [stash.at] } };
    }
  }
}

const posted =
  (kind: string) =>
  ({ at, facing }: Post): Placement => ({ kind, at, facing });

const walking =
  (kind: string) =>
  (beat: Beat): Placement => ({ ...posted(kind)(beat), route: beat.name });

function routesOf(beats: readonly Beat[]): Record<string, Route> {
  return Object.fromEntries(beats.map(({ name, route }) => [name, route]));
}

function safeFor(detour: number): string {
  return Object.entries(SAFES).findLast(([, sort]) => detour >= sort.detour)?.[0] ?? "cashBox";
}

function withSteelVault({ terrain, job, rooms }: Building): SquareData {
  if (job.type !== "vault") return terrain;
  const { width, cells } = terrain;
  const inside = rooms.find(({ nodes }) => nodes.includes(job.vault.at))?.nodes ?? [];
  const near = new Set(
    inside.flatMap((node) =>
      [-width, 0, width].flatMap((row) => [-1, 0, 1].map((column) => node + row + column)),
    ),
  );
  const surfaces = [...cells].map((cell, node) =>
    cell === "#" && near.has(node) ? "steel" : (terrain.surfaces?.[node] ?? null),
  );
  return { ...terrain, surfaces };
}
