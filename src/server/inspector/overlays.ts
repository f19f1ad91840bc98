/** The parts of an actor's state that are drawn on the board. */

import type { Json } from "../../../shared/json.ts";
import type { ActorState } from "../../../shared/protocol/inspection.ts";
import { bestSeeker, type Graph, type Trip } from "../../../shared/space/index.ts";
import type { Layout, Route } from "../engine/definition/level.ts";
import type { Sense } from "../engine/definition/sense.ts";
import type { Entity } from "../engine/world/entity.ts";
import type { World } from "../engine/world/world.ts";

/** Hearing has no reach of its own, so it is drawn for a noise that carries this far. */
const SAMPLE_NOISE = 3;

export function sensesOf(body: Entity, world: World): ActorState["senses"] {
  return body.kind.senses.map((sense) => {
    const { name } = sense;
    if (body.suffers("stunned")) return { name, text: "out, while stunned", nodes: [] };
    const nodes = reachOf(sense, body, world).filter((node) => world.terrain.ground(node) === "floor");
    const reach = `${nodes.length} ${nodes.length === 1 ? "place" : "places"}`;
    if (!sense.covers) return { name, text: `a noise of range ${SAMPLE_NOISE} from ${reach}`, nodes };
    return { name, text: sense.tags ? `${sense.tags.join(", ")} in ${reach}` : reach, nodes };
  });
}

function reachOf(sense: Sense, body: Entity, world: World): number[] {
  if (sense.covers) return [...new Set(sense.covers(body, world))];
  const range = SAMPLE_NOISE + (sense.earshot ?? -Infinity);
  return range < 0 ? [] : [...world.earshot(body.at, range).keys()];
}

const ways = new WeakMap<Route, Map<Graph, number[]>>();

/** With the way from waypoint to waypoint on the walker's graph. */
export function routeOf(name: string | null, { routes }: Layout, graph: Graph): ActorState["route"] {
  const route = name !== null && Object.hasOwn(routes, name) ? routes[name] : undefined;
  if (name === null || !route) return null;
  const waypoints = route.waypoints.map(({ at }) => at);
  const stops = route.backAndForth ? waypoints : [...waypoints, ...waypoints.slice(0, 1)];
  const known = ways.get(route) ?? new Map<Graph, number[]>();
  const nodes =
    known.get(graph) ??
    stops.flatMap((to, index) => {
      const from = stops[index - 1];
      return from === undefined ? [to] : bestSeeker.seek(graph, from, to).nodes.slice(1);
    });
  ways.set(route, known.set(graph, nodes));
  return { name, waypoints, nodes };
}

/** What is left of the path of the first `Follower` whose trip is kept in a value, however deep. */
export function tripIn(value: Json | undefined, at: number): number[] {
  if (!(value instanceof Object)) return [];
  if (isTrip(value)) return value.nodes.slice(Math.max(0, value.nodes.indexOf(at)));
  return (
    Object.values(value)
      .map((inner) => tripIn(inner, at))
      .find((nodes) => nodes.length > 0) ?? []
  );
}

export function isTrip(value: Json): value is Trip {
  return value instanceof Object && "goals" in value && "nodes" in value && "shortfall" in value;
}
