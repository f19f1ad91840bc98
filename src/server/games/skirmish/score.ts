/** What the searching bots play for: health, the beacon, good odds, and a shot held in reserve. */
import type { Score, World } from "takeback";
import { type FlowField, flowField } from "takeback/space";
import { FIRE_COST, oddsOf } from "./fire.ts";
import { barricade, beacon, classOf, type Unit, unit } from "./kinds.ts";

/** In points of health. */
const WORTH = { alive: 3, atBeacon: 1, stepFromBeacon: -0.3, exposure: -0.1, aim: 0.6, overwatch: 1 };
const FURTHEST = 100;
/** How far an enemy is taken to come before he shoots. */
const STRIDE = 2;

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
    const damageOf = (shooter: Unit, victim: Unit): number =>
      oddsOf(draft, shooter, shooter.at, victim.at) * classOf(shooter).damage;
    const exposure = enemies
      .filter((enemy) => enemy.distanceTo(own) <= classOf(enemy).range + STRIDE)
      .reduce((sum, enemy) => sum + damageOf(enemy, own), 0);
    // A shot that is still to be had counts in part, so that a search finds a move and a shot within its depth.
    const shots = (own.loaded && own.points >= FIRE_COST ? enemies : [])
      .filter((enemy) => !enemy.remembered && enemy.distanceTo(own) <= classOf(own).range)
      .map((enemy) => damageOf(own, enemy));
    const nearness = steps <= 1 ? WORTH.atBeacon : steps * WORTH.stepFromBeacon;
    return nearness + exposure * WORTH.exposure + Math.max(0, ...shots) * WORTH.aim;
  };
  const worthOf = (each: Unit): number =>
    each.side === side
      ? WORTH.alive + each.health + placeOf(each) + (each.overwatch ? WORTH.overwatch : 0)
      : -WORTH.alive - each.health;
  return units.reduce((sum, each) => sum + worthOf(each), 0);
};
