/** What only one specialist can do. */
import {
  defineCommand,
  type Json,
  ok,
  refuse,
  type Situation,
  type Target,
  target,
  type World,
} from "takeback";
import { attack, dash, dig, walkingUp, withToll } from "takeback/kit";
import { linksFrom, reachable } from "takeback/space";
import { charged } from "../../heist/charges.ts";
import { disguised, exit, eye, type Member, SIDE, SPECIALISTS, thief } from "../kinds.ts";
import { revealPlan } from "../rules/briefing.ts";
import { camera, device, enforcer, guard, isAlert, standing } from "../security.ts";
import { job, run } from "../state.ts";
import { ABILITIES, HEAT } from "../tuning.ts";
import { strikeDown } from "./deeds.ts";

const { driller, hacker, grifter, bruiser } = SPECIALISTS;

const drill = dig({
  label: "Drill",
  help: "Walk up to a cracked wall and open it. It makes a little noise.",
  cost: ABILITIES.drill.cost,
  noiseRange: ABILITIES.drill.noise,
  through: ({ surface }) => surface === "weak",
});

const blast = dig({
  label: "Blast",
  help: "Walk up to any wall but the vault's, and blow it open. It is loud, and raises the alarm.",
  cost: ABILITIES.blast.cost,
  noiseRange: ABILITIES.blast.noise,
  through: ({ surface }) => surface !== "steel",
});

/** The toll falls on the blast itself, as the walk before it may be cut short. */
const chargedBlast = defineCommand<{ wall: Target<number> }, Json, Member>({
  ...blast,
  by: driller,
  help: `${blast.help} It uses a charge.`,
  check: (situation, input, step) =>
    situation.actor.charges === 0
      ? refuse("no-charge", `${situation.actor.name} has no charge left.`)
      : (blast.check?.(situation, input, step) ?? ok),
  execute(context, input, step) {
    const { world, actor } = context;
    const stood = world.groundAt(input.wall).ground === "wall";
    blast.execute(context, input, step);
    if (!stood || world.groundAt(input.wall).ground === "wall") return;
    actor.charges -= 1;
    world.the(job).heat += HEAT.blast;
  },
});

const barricade = defineCommand({
  label: "Barricade",
  help: "Wall up an empty cell next to you. It can be drilled open again.",
  by: driller,
  cost: ABILITIES.barricade.cost,
  input: { at: target.node(({ world, actor }) => linksFrom(world.terrain.graph, actor.at).keys()) },
  check({ world, actor }, { at }) {
    const [there] = world.at(at);
    if (there) return refuse("blocked", `${there.name} is in the way.`);
    if (actor.distanceTo(at) > 1) return refuse("too-far", "That is out of reach.");
    return world.all(exit).some((way) => way.distanceTo(at) < 1.5)
      ? refuse("exit", "The exit must stay clear.")
      : ok;
  },
  execute: ({ world }, { at }) => world.setGround(at, { ground: "wall", surface: "weak" }),
});

const hack = defineCommand({
  label: "Hack",
  help: `Switch off a tripwire, or turn a camera to watch for the crew. It must be in sight, and within ${ABILITIES.hack.range} cells.`,
  by: hacker,
  cost: ABILITIES.hack.cost,
  input: { device: target.entity(device) },
  check({ actor }, input) {
    if (input.device.remembered) return refuse("unseen", `${input.device.name} is out of sight.`);
    return actor.distanceTo(input.device) <= ABILITIES.hack.range
      ? ok
      : refuse("too-far", `${input.device.name} is too far off.`);
  },
  execute({ world, actor, mark }, input) {
    const { at, facing } = input.device;
    mark({ type: "arc", tone: "plan", from: actor.at, to: at, rise: 0, manner: "shot" });
    if (camera.has(input.device)) world.spawn(eye, at).facing = facing;
    world.remove(input.device);
  },
});

const scan = defineCommand({
  label: "Scan",
  help: `Learn the floor plan within ${ABILITIES.scan.range} cells, and where the guards there are just now.`,
  by: hacker,
  cost: ABILITIES.scan.cost,
  execute: ({ world, actor, onResolve }) =>
    onResolve(() => {
      const isNear = (node: number): boolean => actor.distanceTo(node) <= ABILITIES.scan.range;
      revealPlan(world, isNear);
      for (const other of world.all())
        if (other.isEnemyOf(actor) && isNear(other.at)) world.reveal(other, { side: SIDE });
    }),
});

function withinLure({ world, actor }: Situation): number[] {
  return [...reachable(world.terrain.graph, actor.at, ABILITIES.lure.range).keys()].filter((node) =>
    world.isExplored(node),
  );
}

const lure = defineCommand({
  label: "Lure",
  help: "Ring a phone at a place that you have explored, even behind a door. Guards who hear it go to look.",
  by: hacker,
  cost: ABILITIES.lure.cost,
  input: { at: target.node(withinLure) },
  execute: ({ world }, { at }) => world.noise({ at, range: ABILITIES.lure.noise, text: "A phone rings." }),
});

const disguise = defineCommand({
  label: "Disguise",
  help: `Pass for staff in this turn and the next ${ABILITIES.disguise.turns}. Guards and cameras overlook you, though they still hear you. A blow ends it.`,
  by: grifter,
  cost: ABILITIES.disguise.cost,
  execute: ({ actor }) => actor.afflict(disguised, ABILITIES.disguise.turns),
});

/** Each in one building costs more than the last. */
function priceOfBribe(world: World): number {
  return ABILITIES.bribe.price * (world.the(job).bribes + 1);
}

const bribe = defineCommand({
  label: "Bribe",
  help: `Walk up to a guard, even an alert one, and pay him to go home: $${ABILITIES.bribe.price}, and as much more for each after him. Enforcers take no bribes.`,
  by: grifter,
  cost: ABILITIES.bribe.cost,
  input: { victim: target.entity(guard.where((each) => each.canAct && !each.remembered)) },
  check: ({ world, actor }) =>
    actor.bag + world.the(run).cash >= priceOfBribe(world)
      ? ok
      : refuse("poor", `That takes $${priceOfBribe(world)}.`),
  execute({ world, actor }, { victim }) {
    const fromBag = Math.min(actor.bag, priceOfBribe(world));
    actor.bag -= fromBag;
    world.the(run).cash -= priceOfBribe(world) - fromBag;
    world.the(job).bribes += 1;
    world.announce({
      type: "bribed",
      text: "{name} pockets the money and goes home.",
      about: victim,
      to: "witnesses",
    });
    world.remove(victim);
  },
});

const takedown = withToll(
  attack(standing, {
    label: "Takedown",
    help: "Walk up to a guard or a dog who is not alert, and stun him without using a charge.",
    by: bruiser,
    cost: ABILITIES.takedown.cost,
    odds: 1,
    hit: ({ world, actor }, victim) => strikeDown(world, actor, victim),
  }),
  {
    help: "Enforcers are too tough.",
    check(_, { victim }) {
      if (victim.kind === enforcer) return refuse("too-tough", "An enforcer is too tough for that.");
      return isAlert(victim) ? refuse("alert", `${victim.name} is alert.`) : ok;
    },
    pay: () => undefined,
  },
);

const sneakUp = walkingUp(takedown, ({ victim }) => victim);

/** One who turns alert comes to meet the bruiser, and being in the way is then the lesser reason. */
const walkingTakedown = defineCommand({
  ...sneakUp,
  check(situation, input, step) {
    const verdict = sneakUp.check?.(situation, input, step) ?? ok;
    return !verdict.ok && verdict.code === "blocked" && isAlert(input.victim)
      ? refuse("alert", `${input.victim.name} is alert.`)
      : verdict;
  },
});

const smash = defineCommand({
  label: "Smash",
  help: "Walk up to a camera or a tripwire and break it. That makes a noise.",
  by: bruiser,
  cost: ABILITIES.smash.cost,
  input: { device: target.entity(device) },
  execute({ world }, input) {
    world.noise({ at: input.device.at, range: ABILITIES.smash.noise, text: "Glass breaks." });
    world.remove(input.device);
  },
});

export const abilities = {
  drill: defineCommand({ ...drill, by: driller }),
  blast: chargedBlast,
  barricade: charged(thief, barricade),
  hack,
  scan: charged(thief, scan),
  lure,
  disguise: charged(thief, disguise),
  bribe: walkingUp(bribe, ({ victim }) => victim),
  takedown: walkingTakedown,
  dash: charged(thief, { ...dash(ABILITIES.dash), by: bruiser }),
  smash: walkingUp(smash, (input) => input.device),
};
