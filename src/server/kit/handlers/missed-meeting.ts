import { euclidean } from "../../../../shared/space/index.ts";
import type { Entity } from "../../engine/entity.ts";
import type { Waypoint } from "../../engine/level.ts";
import { events, type Handler, on } from "../../engine/topic.ts";
import { variable } from "../../engine/variable.ts";
import type { World } from "../../engine/world.ts";

/**
 * Buddies are those whose routes share a waypoint marked `meet`. One who gets there and finds that a buddy has not
 * been by for so many turns is sent a "suspicion", whose place is the far end of that buddy's route.
 */
export function missedMeeting({ withinTurns }: { readonly withinTurns: number }): Handler {
  return on(events.moved, (world, { actor, to }) => {
    const meetsHere = (each: Entity): boolean =>
      waypointsOf(world, each).some(({ at, meet }) => meet && at === to);
    if (!meetsHere(actor)) return;
    // By route, not by actor, so that a change of shift keeps the appointment.
    const lastVisitOf = ({ route }: Entity) => variable<number>(`last visit of ${route} to ${to}`, 1);
    world.set(lastVisitOf(actor), world.turn);

    for (const buddy of world.all().filter((other) => other.side === actor.side && meetsHere(other))) {
      if (world.turn - world.get(lastVisitOf(buddy)) <= withinTurns) continue;
      world.set(lastVisitOf(buddy), world.turn);
      const { graph } = world.terrain;
      const distance = ({ at }: Waypoint): number => euclidean(graph.position(at), graph.position(to));
      const [farthest] = waypointsOf(world, buddy).toSorted((a, b) => distance(b) - distance(a));
      world.announce({ type: "suspicion", text: "", at: farthest?.at, to: { actor } });
    }
  });
}

function waypointsOf(world: World, { route }: Entity): readonly Waypoint[] {
  return (route === null ? undefined : world.route(route))?.waypoints ?? [];
}
