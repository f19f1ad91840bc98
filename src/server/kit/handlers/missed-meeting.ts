import { distance } from "../../../../shared/space/index.ts";
import { events, type Handler, on } from "../../engine/definition/handler.ts";
import type { Waypoint } from "../../engine/definition/level.ts";
import { type Variable, variable } from "../../engine/definition/variable.ts";
import type { Entity } from "../../engine/world/entity.ts";
import type { World } from "../../engine/world/world.ts";
import { around, styleOf } from "../stride.ts";

/** Points to allow at each waypoint, for turning and for doors. */
const FUSS = 2;

/**
 * Buddies are those whose routes have waypoints marked `meet` on or next to each other, where each signs a book.
 * One who finds a buddy overdue, by more than so many turns beyond his round, is sent a "suspicion" whose place is
 * the far end of that round.
 */
export function missedMeeting({ graceTurns }: { readonly graceTurns: number }): Handler {
  return on(events.moved, (world, { actor, to }) => {
    if (!waypointsOf(world, actor).some(({ at, meet }) => meet && at === to)) return;
    world.set(entryOf(actor, to), { by: actor.id, turn: world.turn });
    const here = [to, ...around(world, to)];

    for (const buddy of world.all().filter((other) => other !== actor && other.side === actor.side)) {
      const place = waypointsOf(world, buddy).find(({ at, meet }) => meet && here.includes(at));
      if (!place) continue;
      const entry = entryOf(buddy, place.at);
      const stored = world.get(entry);
      // An entry from an earlier floor is of another route with the same name.
      const { by, turn } =
        stored.turn >= world.floorBeganIn ? stored : { by: null, turn: world.floorBeganIn };
      const round = turnsPerRound(world, buddy);
      if (by !== null && by !== buddy.id) {
        // He has taken the route over, and has yet to get to it.
        world.set(entry, { by: buddy.id, turn: world.turn + round });
      } else if (world.turn - turn > round + graceTurns) {
        world.set(entry, { by, turn: world.turn });
        world.announce({
          type: "suspicion",
          text: "",
          at: farEnd(world, buddy, to),
          to: { actor, logged: false },
        });
      }
    }
  });
}

function entryOf({ route }: Entity, node: number): Variable<{ by: string | null; turn: number }> {
  return variable(`takeback: last visit of ${route} to ${node}`, { by: null, turn: 1 });
}

function waypointsOf(world: World, { route }: Entity): readonly Waypoint[] {
  return (route === null ? undefined : world.route(route))?.waypoints ?? [];
}

function turnsPerRound(world: World, walker: Entity): number {
  const waypoints = waypointsOf(world, walker);
  const points = waypoints.map(({ at, wait = 0 }, index) => {
    const { cost } = world
      .seekerOf(walker)
      .seek(world.graphOf(walker), waypoints.at(index - 1)?.at ?? at, at);
    return (cost < Infinity ? cost : 0) / styleOf(walker).speed + wait + FUSS;
  });
  return Math.ceil(points.reduce((sum, each) => sum + each, 0) / Math.max(1, walker.kind.points));
}

function farEnd(world: World, walker: Entity, from: number): number | undefined {
  const { graph } = world.terrain;
  const away = ({ at }: Waypoint): number => distance(graph, at, from);
  return waypointsOf(world, walker).toSorted((a, b) => away(b) - away(a))[0]?.at;
}
