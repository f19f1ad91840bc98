/**
 * Finds how soon a building's job can be done unseen. The engine plays the turns of Heist's guards, cameras and dogs,
 * and a search over ticks finds the thief's way between them. He walks, crouches, waits and uses doors and cover, but
 * has no gadget and no weak wall, and is never so much as glimpsed.
 */
import {
  defineGame,
  type Entity,
  levelData,
  needsKinds,
  type Placement,
  together,
  type World,
} from "takeback";
import { door, wait } from "takeback/kit";
import { crossings } from "takeback/space";
import { scenario } from "takeback/testing";
import { tripwire } from "../../../src/server/games/heist/alarms.ts";
import { TICKS_PER_TURN } from "../../../src/server/games/heist/clock.ts";
import { exit, loot, thief } from "../../../src/server/games/heist/kinds.ts";
import { camera, dog, guard } from "../../../src/server/games/heist/security.ts";
import { type Building, furnitureKinds, surfaces } from "../../../src/server/games/spree/buildings/index.ts";
import { CREW } from "../../../src/server/games/spree/tuning.ts";

const POINTS = CREW.hacker.points;
/** A step costs this near anyone who could hear it, as the thief then crouches. */
const CROUCHING = 1.5;
const EARSHOT = { guard: 1, dog: 5 };
/** To open a door that is shut, and to shut it again. */
const DOOR = 2;

export function placesOf({ job }: Building) {
  if (job.type === "vault") return [...job.keys, job.vault];
  return [job.type === "rescue" ? job.cell : job.stash];
}

export function lockedPlacesOf({ job, cells }: Building) {
  return [...(job.type === "vault" ? [job.vault] : job.type === "rescue" ? [job.cell] : []), ...cells];
}

export function beatsOf({ patrols, dogs, reinforcements, job }: Building) {
  return [...patrols, ...dogs, ...reinforcements, ...(job.type === "tail" ? [job.courier] : [])];
}

export function neighboursOf({ terrain: { width } }: Building, node: number): number[] {
  return [node + 1, node + width, node - 1, node - width];
}

/** A game on the building with everything in it, and with loot on each place. */
export function gameOn(building: Building, onTick = (_: World) => {}, walkers = building.patrols) {
  const posted = (
    kind: string,
    posts: readonly { at: number; facing?: number; name?: string }[],
  ): Placement[] => posts.map(({ at, facing, name }) => ({ kind, at, facing, route: name }));
  const doors = new Set([...building.doors, ...lockedPlacesOf(building).map(({ door }) => door)]);
  const placements = [
    ...building.furniture,
    ...posted("thief", building.starts),
    ...posted("exit", [{ at: building.exit }]),
    ...posted("loot", [...placesOf(building), ...building.cells, ...building.safes]),
    ...[...doors].map((at) => ({ kind: "door", at })),
    ...posted("guard", walkers),
    ...posted("dog", building.dogs),
    ...posted("camera", building.cameras),
    ...posted("tripwire", building.tripwires),
  ];
  const routes = Object.fromEntries(beatsOf(building).map(({ name, route }) => [name, route]));
  return defineGame({
    name: "building",
    turns: together({ ticks: TICKS_PER_TURN }),
    kinds: [thief, guard, dog, camera, tripwire, door, loot, exit, ...furnitureKinds],
    surfaces,
    commands: { wait },
    levels: { building: levelData({ terrain: building.terrain, placements, routes }) },
    importRules: [needsKinds(loot, exit)],
    outcome: (world) => void onTick(world),
  });
}

/** Every cell that furniture, a place or a camera takes. */
export function blockedIn(building: Building): Set<number> {
  const { furniture, cells, safes, cameras } = building;
  return new Set([furniture, placesOf(building), cells, safes, cameras].flat().map(({ at }) => at));
}

interface Watch {
  readonly watched: ReadonlySet<number>;
  /** Where a thief must crouch: behind cover, and within earshot. */
  readonly low: ReadonlySet<number>;
}

/** How things stand at the end of a tick. */
interface Moment {
  readonly watched: Pick<ReadonlySet<number>, "has">;
  readonly low: Pick<ReadonlySet<number>, "has">;
  readonly shut: ReadonlySet<number>;
}

function watchOf(body: Entity, world: World, furniture: ReadonlySet<number>): Watch {
  const watched = new Set([body.at]);
  const low = new Set(world.terrain.sound(body.at, EARSHOT[body.kind.name] ?? 0).keys());
  for (const sense of body.kind.senses)
    for (const node of sense.covers?.(body, world) ?? []) {
      const last = crossings(world.terrain, body.at, node)?.at(-1)?.node;
      (sense.name === "sight" && furniture.has(last) ? low : watched).add(node);
    }
  return { watched, low };
}

function recorder(building: Building, moments: Moment[]): (world: World) => void {
  const furniture = new Set(building.furniture.map(({ at }) => at));
  const known = new Map<string, Watch>();
  return (world) => {
    const shut = world.all(door).flatMap(({ open, at }) => (open ? [] : at));
    const watches = [guard, camera, dog]
      .flatMap((kind) => world.all(kind))
      .map((body) => {
        const pose = `${body.id} ${body.at} ${body.facing} ${shut.length}`;
        if (!known.has(pose)) known.set(pose, watchOf(body, world, furniture));
        return known.get(pose);
      });
    const any = (name: keyof Watch) => ({
      has: (node: number) => watches.some((each) => each[name].has(node)),
    });
    moments.push({ watched: any("watched"), low: any("low"), shut: new Set(shut) });
  };
}

/** The turns for the job and the exit, or Infinity; and whether anyone had a start in sight meanwhile. */
export function sneak(building: Building, mostTurns: number): { turns: number; sawStart: boolean } {
  const moments: Moment[] = [];
  const play = scenario(gameOn(building, recorder(building, moments)));
  const blocked = new Set([...blockedIn(building), ...building.tripwires.map(({ at }) => at)]);
  const goals = [...placesOf(building).map(({ at }) => neighboursOf(building, at)), [building.exit]];
  const { cells } = building.terrain;
  const size = cells.length;

  // A state is a node, plus `size` for each goal that has been reached.
  let resting = new Set([building.starts[0].at]);
  let sawStart = false;
  for (let turns = 1; turns <= mostTurns; turns++) {
    moments.length = 0;
    play.endTurn();
    sawStart ||= moments.some(({ watched }) => building.starts.some(({ at }) => watched.has(at)));
    const isSafe = (node: number, from: number, to = Infinity): boolean =>
      moments.slice(Math.min(from, moments.length - 1), to + 1).every(({ watched }) => !watched.has(node));
    /** For each tick, the fewest points with which each state can begin it. */
    const ticks = Array.from({ length: POINTS + 1 }, () => new Map<number, number>());
    for (const state of resting) ticks[0].set(state, 0);
    resting = new Set();
    for (const [tick, states] of ticks.entries()) {
      const { low, shut } = moments[Math.min(tick, moments.length - 1)];
      const reach = (state: number, at: number, points: number): void => {
        if (
          points <= POINTS &&
          points < (ticks[at]?.get(state) ?? Infinity) &&
          isSafe(state % size, at - 1, at - 1)
        )
          ticks[at].set(state, points);
      };
      for (const [state, spent] of states) {
        const [node, done] = [state % size, Math.floor(state / size)];
        if (done === goals.length) return { turns, sawStart };
        if (!resting.has(state) && isSafe(node, tick)) resting.add(state);
        reach(goals[done].includes(node) ? state + size : state, tick + 1, spent + 1);
        for (const next of neighboursOf(building, node)) {
          if (cells[next] !== "." || blocked.has(next)) continue;
          const stepped = spent + (low.has(next) ? CROUCHING : 1);
          if (!shut.has(next)) reach(done * size + next, tick + 1, stepped);
          else if (isSafe(node, tick, tick)) reach(done * size + next, tick + 2, stepped + DOOR);
        }
      }
    }
  }
  return { turns: Infinity, sawStart };
}
