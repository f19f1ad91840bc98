import { refuse } from "../../../../shared/protocol/reply.ts";
import { bearing } from "../../../../shared/space/index.ts";
import { type CommandDefinition, defineCommand } from "../../engine/command-definition.ts";
import { type Situation, type Target, target } from "../../engine/target.ts";
import { ahead, around, checkStride, takeStride } from "../stride.ts";

type Input = { to: Target<number> };

/** The straight lines from the actor, each of so many steps at most. */
function linesFrom({ world, actor }: Situation, steps: number): number[][] {
  return around(world, actor.at).map((first) => {
    const heading = bearing(world.terrain.graph, actor.at, first);
    const line = [first];
    for (let next = ahead(world, first, heading); next !== undefined && line.length < steps; ) {
      line.push(next);
      next = ahead(world, next, heading);
    }
    return line;
  });
}

/** Several steps in a straight line, all in one tick. */
export function dash({ range = 5, cost = 2 } = {}): CommandDefinition<Input> {
  return defineCommand<Input, { readonly to: number }>({
    label: "Dash",
    help: "Cross a stretch of floor in a straight line, too quickly to be seen.",
    input: { to: target.node((situation) => linesFrom(situation, range).flat()) },
    // Only a step that costs something ends the tick.
    cost: (_, { to }, step) => (step.to === to ? cost : 0),
    steps(situation, { to }) {
      const line = linesFrom(situation, range).find((nodes) => nodes.includes(to));
      if (!line) return refuse("not-straight", `A dash is a straight line of at most ${range} steps.`);
      return line.slice(0, line.indexOf(to) + 1).map((node) => ({ to: node }));
    },
    check: (situation, _, stride) => checkStride(situation, stride),
    execute: (context, _, stride) => takeStride(context, stride),
  });
}
