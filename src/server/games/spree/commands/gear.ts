/** Dealing with the fence, and using what he sells. */
import {
  type CommandDefinition,
  defineCommand,
  type Inputs,
  type Json,
  ok,
  refuse,
  type Situation,
  target,
  type World,
} from "takeback";
import { attack, withToll } from "takeback/kit";
import { type Member, smoke, thief } from "../kinds.ts";
import { PERK_CARDS } from "../perks.ts";
import { standing } from "../security.ts";
import { job, player, run, stockOf, useUp } from "../state.ts";
import { GEAR } from "../tuning.ts";
import { WARE_CARDS, type Ware } from "../wares.ts";
import { strikeDown } from "./deeds.ts";

const buy = defineCommand({
  label: "Buy",
  help: "Spend the crew's cash on gear.",
  by: player,
  cost: 0,
  input: {
    ware: target.choice(({ world }) =>
      world.the(run).wares.map((value) => ({ value, label: WARE_CARDS[value].label })),
    ),
  },
  check({ world }, { ware }) {
    if (ware === "plans" && stockOf(world, ware) > 0)
      return refuse("bought", "The crew has the plans already.");
    const lacking = GEAR[ware].price - world.the(run).cash;
    return lacking > 0 ? refuse("poor", `The crew is $${lacking} short.`) : ok;
  },
  execute({ world }, { ware }) {
    const crew = world.the(run);
    crew.cash -= GEAR[ware].price;
    crew.gear = [...crew.gear, ware];
  },
});

const pick = defineCommand({
  label: "Pick",
  help: "Take a perk for the rest of the run, in place of any that you picked on this visit.",
  by: player,
  cost: 0,
  input: (target) => ({
    perk: target.choice(({ actor }) =>
      actor.offer.map((value) => ({ value, label: PERK_CARDS[value].label })),
    ),
  }),
  check: ({ actor }, { perk }) =>
    actor.chosen.includes(perk) ? refuse("picked", "You have picked it.") : ok,
  execute({ actor }, { perk }) {
    actor.chosen = [perk];
  },
});

export const dealings = { pick, buy };

function using<I extends Inputs>(
  ware: Ware,
  command: CommandDefinition<I, Json, Member>,
): CommandDefinition<I, Json, Member> {
  const { label, help = "" } = WARE_CARDS[ware];
  return withToll(
    { ...command, label, help },
    {
      check: ({ world }) =>
        stockOf(world, ware) > 0 ? ok : refuse("no-gear", `The crew has no ${label.toLowerCase()}.`),
      pay: ({ world }) => useUp(world, ware),
    },
  );
}

function floorInSight(world: World, from: number, range: number): number[] {
  const isFloor = (node: number): boolean => world.isExplored(node) && world.terrain.ground(node) === "floor";
  return world.terrain.sight(from, range, world.opaque).filter(isFloor);
}

function withinThrow(ware: "smoke" | "flashbang"): (situation: Situation) => number[] {
  return ({ world, actor }) =>
    stockOf(world, ware) > 0 ? floorInSight(world, actor.at, GEAR[ware].range) : [];
}

const dart = attack(standing, {
  by: thief,
  range: GEAR.dart.range,
  odds: 1,
  hit: ({ world, actor }, victim) => strikeDown(world, actor, victim),
});

const smokeBomb = defineCommand({
  label: "Smoke",
  by: thief,
  cost: 1,
  input: { at: target.node(withinThrow("smoke")) },
  execute({ world, actor, mark }, { at }) {
    mark({ type: "arc", tone: "plan", from: actor.at, to: at, rise: 2, manner: "throw" });
    for (const node of floorInSight(world, at, 1.5))
      world.spawn(smoke, node).lastTurn = world.turn + GEAR.smoke.turns;
  },
});

const flashbang = defineCommand({
  label: "Flashbang",
  by: thief,
  cost: 1,
  input: { at: target.node(withinThrow("flashbang")) },
  execute({ world, actor, mark }, { at }) {
    const { radius, turns, noise } = GEAR.flashbang;
    const nodes = floorInSight(world, at, radius);
    mark({ type: "arc", tone: "plan", from: actor.at, to: at, rise: 2, manner: "throw" });
    for (const victim of world.all(standing))
      if (!victim.remembered && nodes.includes(victim.at)) strikeDown(world, actor, victim, turns);
    world.noise({ at, range: noise, text: "A flashbang goes off." });
  },
});

const stim = defineCommand({
  label: "Stim",
  by: thief,
  cost: 0,
  execute({ actor }) {
    actor.points += GEAR.stim.points;
  },
});

const jammer = defineCommand({
  label: "Jammer",
  by: thief,
  cost: 1,
  execute({ world }) {
    const state = world.the(job);
    state.heat -= GEAR.jammer.turns;
    state.isWarned = false;
  },
});

export const gear = {
  dart: using("dart", dart),
  smoke: using("smoke", smokeBomb),
  stim: using("stim", stim),
  jammer: using("jammer", jammer),
  flashbang: using("flashbang", flashbang),
};
