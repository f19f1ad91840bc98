import { ok, refuse } from "../../../../shared/protocol/reply.ts";
import { bearing } from "../../../../shared/space/index.ts";
import { defineCommand } from "../../engine/definition/command.ts";
import { anything } from "../../engine/definition/selector.ts";
import { type Situation, target } from "../../engine/definition/target.ts";
import type { Entity } from "../../engine/world/entity.ts";
import { checkPassage } from "../footing.ts";
import { ahead, blockerAt } from "../stride.ts";
import { walkingUp } from "../walking-up.ts";

/** Long enough for the victim to notice, whether it acts before or after the shove in that tick. */
const PUSHED_TICKS = 2;

function roomBehind({ world, actor }: Situation, victim: Entity): number | undefined {
  const node = ahead(world.terrain.graph, victim.at, bearing(world.terrain.graph, actor.at, victim.at));
  return node === undefined || victim === actor || blockerAt(world, node, victim) ? undefined : node;
}

export const shove = walkingUp(
  defineCommand({
    label: "Shove",
    help: "Walk up to someone and push them a step away.",
    input: { victim: target.entity(anything.where(({ kind, remembered }) => kind.roams && !remembered)) },
    cost: 1,
    check(situation, { victim }) {
      const room = roomBehind(situation, victim);
      if (room === undefined) return refuse("no-room", `There is no room behind ${victim.name}.`);
      return checkPassage(situation.world, victim, victim.at, room) ?? ok;
    },
    execute(context, { victim }) {
      victim.at = roomBehind(context, victim) ?? victim.at;
      victim.afflict("pushed", PUSHED_TICKS);
    },
  }),
  ({ victim }) => victim,
);
