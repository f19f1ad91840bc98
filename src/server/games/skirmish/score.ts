/** What the searching bots play for: health, the beacon, and a shot held in reserve. */
import type { Score, World } from "takeback";
import { type FlowField, flowField } from "takeback/space";
import { barricade, beacon, classOf, type Unit, unit } from "./kinds.ts";

/** In points of health. */
const WORTH = { alive: 3, atBeacon: 2, stepFromBeacon: -0.3, inRange: -0.25, overwatch: 0.4 };
const FURTHEST = 100;

/** By draft. Beacons and barricades never move, and one search scores its draft thousands of times. */
const ways = new WeakMap<World, FlowField>();

export function wayToBeacon(world: World): FlowField {
  const goals = world.all(beacon).map(({ at }) => at);
  return flowField(world.terrain.graph, goals, {
    blocked: world.nodesWith(barricade.has),
    maxCost: FURTHEST,
  });
}

export const score: Score = (draft, { side }) => {
  const way = ways.get(draft) ?? wayToBeacon(draft);
  ways.set(draft, way);
  const units = draft.all(unit);
  const enemies = units.filter((each) => each.side !== side);
  const placeOf = (own: Unit): number => {
    const steps = Math.min(way.cost(own.at), FURTHEST);
    const threats = enemies.filter((enemy) => enemy.distanceTo(own) <= classOf(enemy).range);
    return (steps <= 1 ? WORTH.atBeacon : steps * WORTH.stepFromBeacon) + threats.length * WORTH.inRange;
  };
  const worthOf = (each: Unit): number =>
    each.side === side
      ? WORTH.alive + each.health + placeOf(each) + (each.overwatch ? WORTH.overwatch : 0)
      : -WORTH.alive - each.health;
  return units.reduce((sum, each) => sum + worthOf(each), 0);
};
