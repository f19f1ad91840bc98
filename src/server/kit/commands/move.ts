import { refuse } from "../../../../shared/protocol/reply.ts";
import { reachable } from "../../../../shared/space/index.ts";
import { defineCommand } from "../../engine/definition/command.ts";
import { addShortcut } from "../../engine/definition/shortcut.ts";
import { checkedNode, type Situation, target } from "../../engine/definition/target.ts";
import { canWalkTo } from "../reach.ts";
import {
  blockerAt,
  checkStride,
  costOfStride,
  obstaclesFor,
  paceOf,
  type Stride,
  stridesTo,
  styleOf,
  takeStride,
} from "../stride.ts";

function withinReach(situation: Situation): Iterable<number> {
  const { world, actor, budget } = situation;
  const limits = { blocked: obstaclesFor(situation), maxNodes: actor.kind.searchNodes };
  return reachable(world.graphOf(actor), actor.at, budget * paceOf(actor, styleOf(actor)), limits).keys();
}

const input = {
  to: checkedNode(withinReach, "reach"),
  style: target.optional(target.choice(({ actor }) => Object.keys(actor.kind.styles))),
};

export const move = defineCommand<typeof input, Stride>({
  label: "Move",
  help: "Walk to a place, by the shortest way known.",
  input,
  steps(situation, { to, style }) {
    const { world, actor } = situation;
    if (to === actor.at) return refuse("already-there", `${actor.name} is there already.`);
    const blocker = blockerAt(world, to, actor);
    if (blocker) return refuse("blocked", `${blocker.name} is in the way.`);
    return stridesTo(situation, [to], styleOf(actor, style));
  },
  cost: (situation, { style }, stride) => costOfStride(situation, stride, styleOf(situation.actor, style)),
  check: (situation, _, stride) => checkStride(situation, stride),
  execute: (context, _, stride) => takeStride(context, stride),
});

addShortcut(move, {
  accepts: (situation, { to, style }) =>
    style === undefined ? to !== situation.actor.at && canWalkTo(situation, to) : undefined,
});
