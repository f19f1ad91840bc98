/** Shooting: its odds, and the two ways to do it. */
import {
  type CommandDefinition,
  defineCommand,
  type Entity,
  ok,
  type Reply,
  refuse,
  type StepContext,
  type World,
} from "takeback";
import { attack, reaction, withToll } from "takeback/kit";
import { crossings } from "takeback/space";
import { barricade, classOf, type Unit, unit } from "./kinds.ts";

export const FIRE_COST = 2;

/** What each circumstance adds to the odds. */
const ODDS = { cover: -0.3, perHeight: 0.15, snapShot: -0.1, least: 0.1, most: 0.95 };
const REPORT_RANGE = 10;

/** The odds of a shot from one node at another. Cover counts if it is just in front of the target, and not overlooked. */
export function oddsOf(world: World, shooter: Entity, from: number, to: number): number {
  const { terrain } = world;
  const advantage = terrain.graph.position(from).z - terrain.graph.position(to).z;
  const last = crossings(terrain, from, to)?.at(-1);
  const covered = advantage <= 0 && last !== undefined && world.at(last.node, barricade).length > 0;
  const odds = classOf(shooter).aim + Math.sign(advantage) * ODDS.perHeight + (covered ? ODDS.cover : 0);
  return Math.round(100 * Math.min(ODDS.most, Math.max(ODDS.least, odds))) / 100;
}

function wound({ world, actor }: StepContext, victim: Unit): void {
  victim.health = Math.max(0, victim.health - classOf(actor).damage);
  const text = victim.health > 0 ? `{name} is hit, and has ${victim.health} health left.` : "{name} falls.";
  world.announce({ type: "hit", text, about: victim, to: "witnesses", tone: "danger" });
  if (victim.health === 0) world.remove(victim);
}

function checkLoaded(actor: Entity): Reply {
  return unit.has(actor) && actor.loaded ? ok : refuse("spent", `${actor.name} has fired this turn.`);
}

type Shot = ReturnType<typeof attack<Unit>>;

/** An attack that is heard, and that does something more whether it hits or not. */
function shot(
  base: Shot,
  also: (context: StepContext, shooter: Unit, victim: Unit) => void,
  needs: (actor: Entity) => Reply,
): Shot {
  return withToll(base, {
    check: ({ actor }) => needs(actor),
    pay(context, { victim }) {
      const { world, actor } = context;
      if (unit.has(actor)) also(context, actor, victim);
      world.noise({ at: actor.at, range: REPORT_RANGE, type: "shot", text: "A shot rings out." });
    },
  });
}

const range = (shooter: Entity): number => classOf(shooter).range;

export const fire: Shot = shot(
  attack(unit, {
    label: "Fire",
    help: "Shoot at an enemy in sight and in range, once a turn. Height helps, and a barricade just in front of him hinders.",
    cost: FIRE_COST,
    range,
    odds: ({ world, actor }, victim) => oddsOf(world, actor, actor.at, victim.at),
    hit: wound,
  }),
  (_, shooter) => {
    shooter.loaded = false;
  },
  checkLoaded,
);

export const overwatch: CommandDefinition = defineCommand({
  label: "Overwatch",
  help: "Hold your shot for the first enemy who moves within range before your next turn. It stops him in his tracks.",
  cost: FIRE_COST,
  by: unit,
  check: ({ actor }) => checkLoaded(actor),
  execute({ actor }) {
    actor.loaded = false;
    actor.overwatch = true;
  },
});

const snapShot = shot(
  attack(unit, {
    label: "Snap shot",
    cost: 0,
    range,
    odds: ({ world, actor }, victim) =>
      Math.max(ODDS.least, oddsOf(world, actor, actor.at, victim.at) + ODDS.snapShot),
    hit: wound,
  }),
  ({ world }, shooter, victim) => {
    shooter.overwatch = false;
    world.interrupt(victim, "{name} comes under fire, and stops.");
  },
  (actor) => (unit.has(actor) && actor.overwatch ? ok : refuse("spent", "He is not on overwatch.")),
);

export const overwatchFire = reaction(
  unit.where((each) => each.overwatch),
  snapShot,
);
