import { ok, refuse } from "../../../../shared/protocol/reply.ts";
import { bearing } from "../../../../shared/space/index.ts";
import { type CommandDefinition, defineCommand } from "../../engine/definition/command.ts";
import { land } from "../../engine/definition/stances.ts";
import { checkedNode, type Target, target } from "../../engine/definition/target.ts";
import { type Arc, checkClearance, flightTo, withinRange } from "../flight.ts";
import { checkFooting } from "../footing.ts";
import { blockerAt } from "../stride.ts";

type Input = { to: Target<number>; facing: Target<number> };

/** A tick of a leap: over a node, or with none, the landing. */
type Step = {
  readonly over: { readonly node: number; readonly z: number } | null;
  readonly index: number;
  readonly of: number;
};

/** A jump along a Bézier arc, over whatever it clears. The actor is in the air on the way. */
export function leap({
  range = 3,
  rise = 1.5,
  cost = 2,
}: Partial<Arc> & { cost?: number } = {}): CommandDefinition<Input> {
  return defineCommand<Input, Step>({
    label: "Leap",
    help: "Jump over low things, and land facing the way that you choose.",
    input: { to: checkedNode((situation) => withinRange(situation, range)), facing: target.facing() },
    cost: (_, __, step) => cost / step.of,
    steps(situation, { to }) {
      const { world, actor } = situation;
      const blocker = blockerAt(world, to, actor);
      if (blocker) return refuse("blocked", `${blocker.name} is in the way.`);
      if (actor.altitude > 0) return refuse("airborne", `${actor.name} is in the air.`);
      const way = checkFooting(world, actor, to) ?? flightTo(situation, to, { range, rise });
      if ("ok" in way) return way;
      const stops = [...way.filter(({ node }) => world.terrain.ground(node) === "floor"), null];
      return stops.map((over, index) => ({ over: over && { ...over }, index, of: stops.length }));
    },
    check(situation, _, { over, index }) {
      const { actor } = situation;
      if (index > 0 && actor.stance !== "air") return refuse("grounded", `${actor.name} has come down.`);
      return (over && checkClearance(situation, over)) ?? ok;
    },
    execute({ world, actor, mark }, input, { over, index }) {
      // The facing is read on landing only, so that a leap which fails before is not tried with each.
      const { to } = input;
      const { graph } = world.terrain;
      if (index === 0) mark({ type: "arc", tone: "plan", from: actor.at, to, rise, manner: "leap" });
      if (over) {
        actor.facing = bearing(graph, actor.at, to);
        actor.stance = "air";
        actor.at = over.node;
        actor.altitude = over.z - graph.position(over.node).z;
      } else {
        // It is too late to turn back if someone has stepped onto the spot.
        land(world, actor, to);
        actor.facing = input.facing;
      }
    },
  });
}
