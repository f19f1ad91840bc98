/** What any thief can do, and what perks add to that. */
import { defineCommand, type Entity, ok, refuse, target, type World } from "takeback";
import { attack, blink, door, leap, take, throwItem, walkingUp } from "takeback/kit";
import { free } from "../../heist/captivity.ts";
import { charged, knockOut } from "../../heist/charges.ts";
import {
  breaker,
  coin,
  disguised,
  loot,
  type Member,
  member,
  robbed,
  SIDE,
  shutSafe,
  thief,
  thiefWith,
} from "../kinds.ts";
import { enforcer, isAlert, standing, watchman } from "../security.ts";
import { isAtExit, job } from "../state.ts";
import { CRACK, HEAT, LOOT_NOISE, PERKS, STUN, TICKS_PER_TURN } from "../tuning.ts";

/** Longer than any job. */
const FOR_GOOD = 999;

/** A blow gives a disguise away, and a guard who stops answering his radio raises the alarm. */
export function strikeDown(world: World, striker: Member, victim: Entity, turns: number = STUN.turns): void {
  const factor = striker.perks.includes("heavyHand") ? PERKS.heavyHand.turnsFactor : 1;
  knockOut(world, victim, turns * factor * TICKS_PER_TURN);
  striker.afflict(disguised, 0);
  if (!striker.perks.includes("coolHead")) world.the(job).heat += HEAT.knockOut;
}

const stun = attack(standing, {
  label: "Stun",
  help: `Walk up to a guard or a dog and put him out for ${STUN.turns} turns. It can fail if he is alert, or an enforcer. It raises the alarm a little.`,
  by: thief,
  odds: (_, victim) =>
    (isAlert(victim) ? STUN.alertOdds : STUN.odds) - (victim.is(enforcer) ? STUN.enforcerPenalty : 0),
  hit: ({ world, actor }, victim) => strikeDown(world, actor, victim),
});

const crack = defineCommand({
  label: "Crack",
  help: `Walk up to a safe and empty it. That makes a little noise, and the alarm comes ${HEAT.safe} turns sooner. The cash counts only if this thief gets out.`,
  by: thief,
  input: { safe: target.entity(shutSafe) },
  cost: ({ actor }) => (actor.perks.includes("safecracker") ? PERKS.safecracker.cost : CRACK.cost),
  execute({ world, actor }, { safe }) {
    const isExpert = actor.perks.includes("safecracker");
    const value = Math.round(safe.value * (isExpert ? PERKS.safecracker.payFactor : 1));
    safe.open = true;
    world.the(job).heat += HEAT.safe;
    actor.bag += value;
    if (actor.perks.includes("scavenger")) actor.charges += 1;
    if (!isExpert) world.noise({ at: safe.at, range: CRACK.noise, text: "A safe clanks open." });
    world.announce({ type: "cracked", text: `{name} bags $${value}.`, about: actor, to: { side: SIDE } });
  },
});

const cut = defineCommand({
  label: "Cut",
  help: "Walk up to a breaker and cut its power. The vault unlocks when both are off.",
  by: thief,
  input: { breaker: target.entity(breaker.where(({ off }) => !off)) },
  cost: 1,
  execute({ world }, input) {
    input.breaker.off = true;
    const isLast = world.all(breaker).every(({ off }) => off);
    const text = isLast ? "The power is off, and the vault unlocks." : "One breaker is off.";
    world.announce({ type: "cut", text, at: input.breaker.at, to: { side: SIDE } });
    for (const vault of world.all(door).filter(({ locked }) => isLast && locked)) {
      vault.locked = false;
      world.reveal(vault, { side: SIDE });
    }
  },
});

const leave = defineCommand({
  label: "Leave",
  help: "Drive off at the end of this turn. Whoever is not at the exit by then is left behind.",
  by: thief,
  cost: 0,
  check({ world, actor }) {
    if (world.the(job).isLeaving) return refuse("already-leaving", "The engine is running already.");
    return isAtExit(world, actor) ? ok : refuse("too-far", `${actor.name} is not at the exit.`);
  },
  execute({ world }) {
    world.the(job).isLeaving = true;
  },
});

const lift = defineCommand({
  label: "Pickpocket",
  help: `Walk up to a guard who is not alert, and take $${PERKS.pickpocket.purse} from him.`,
  by: thiefWith("pickpocket"),
  input: { victim: target.entity(watchman.where((each) => !(each.remembered || each.suffers(robbed)))) },
  cost: 1,
  check: (_, { victim }) => (isAlert(victim) ? refuse("alert", `${victim.name} is alert.`) : ok),
  execute({ actor }, { victim }) {
    victim.afflict(robbed, FOR_GOOD);
    actor.bag += PERKS.pickpocket.purse;
  },
});

const prowl = defineCommand({
  label: "Prowl",
  help: "Move as low and silently as in a crouch, at the speed of a walk.",
  by: thiefWith("prowler"),
  cost: 0,
  check: ({ actor }) =>
    actor.stance === "prowl" ? refuse("already-so", `${actor.name} is prowling already.`) : ok,
  execute({ actor }) {
    actor.stance = "prowl";
  },
});

const earthbound = member.where(({ perks }) => !perks.includes("acrobat"));

export const deeds = {
  stun: walkingUp(charged(thief, stun), ({ victim }) => victim),
  throw: throwItem(coin),
  leap: charged(earthbound, leap()),
  take: take(loot, { noiseRange: LOOT_NOISE }),
  cut: walkingUp(cut, (input) => input.breaker),
  crack: walkingUp(crack, ({ safe }) => safe),
  free: free(member),
  pickUp: take(
    coin.where(({ holder }) => !holder),
    { label: "Pick up" },
  ),
  leave,
};

export const perkDeeds = {
  blink: charged(thief, { ...blink(), by: thiefWith("shadow") }),
  pickpocket: walkingUp(lift, ({ victim }) => victim),
  prowl,
};
