import { ok, refuse } from "../../../../shared/protocol/reply.ts";
import { type CommandDefinition, defineCommand } from "../../engine/definition/command.ts";
import { checkedNode, nodesInSight, type Target } from "../../engine/definition/target.ts";
import { checkRange } from "../flight.ts";
import { checkFooting } from "../footing.ts";
import { blockerAt } from "../stride.ts";

/** To a node in sight, in no time and touching nothing between. */
export function blink({ range = 5, cost = 2 } = {}): CommandDefinition<{ to: Target<number> }> {
  return defineCommand({
    label: "Blink",
    help: "Vanish, and appear at a place that you can see.",
    input: { to: checkedNode(nodesInSight) },
    cost,
    check(situation, { to }) {
      const { world, actor } = situation;
      // With its own eyes: a look through a keyhole is no way past a door.
      const inLine = world.terrain.sight(actor.at, range + 1, world.opaque).includes(to);
      if (!inLine || !nodesInSight(situation).has(to))
        return refuse("unseen", `${actor.name} cannot see that place.`);
      const blocker = blockerAt(world, to, actor);
      return (
        checkRange(situation, to, range) ??
        checkFooting(world, actor, to) ??
        (blocker ? refuse("blocked", `${blocker.name} is in the way.`) : ok)
      );
    },
    execute({ actor, mark }, { to }) {
      mark({ type: "arc", tone: "plan", from: actor.at, to, rise: 0, manner: "blink" });
      actor.at = to;
    },
  });
}
