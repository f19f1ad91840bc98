import { ok, refuse } from "../../../../shared/protocol/reply.ts";
import { defineCommand } from "../../engine/definition/command.ts";
import { anything } from "../../engine/definition/selector.ts";
import { target } from "../../engine/definition/target.ts";
import { checkPassage } from "../footing.ts";
import { around, costOfStride, styleOf, takeStride } from "../stride.ts";

/** How two of a side get past each other in a corridor. */
export const swap = defineCommand({
  label: "Swap",
  help: "Change places with a friend who stands next to you.",
  input: { other: target.entity(anything.where(({ kind }) => kind.roams)) },
  cost: (situation, { other }) => costOfStride(situation, { to: other.at }, styleOf(situation.actor)),
  check({ world, actor }, { other }) {
    if (other.side !== actor.side || !other.canAct)
      return refuse("unwilling", `${other.name} will not make way.`);
    const linked = around(world, actor.at).includes(other.at) && around(world, other.at).includes(actor.at);
    if (!linked) return refuse("too-far", `${other.name} is not one step away.`);
    return (
      checkPassage(world, actor, actor.at, other.at) ?? checkPassage(world, other, other.at, actor.at) ?? ok
    );
  },
  execute(context, { other }) {
    const { at } = context.actor;
    takeStride(context, { to: other.at });
    other.at = at;
  },
});
