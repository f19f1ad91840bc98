import { type Refusal, refuse } from "../../../../shared/protocol/reply.ts";
import { bearing, type Graph, linksFrom } from "../../../../shared/space/index.ts";
import { type CommandDefinition, defineCommand } from "../../engine/definition/command.ts";
import { checkedNode, type Situation, type Target } from "../../engine/definition/target.ts";
import { checkPassage } from "../footing.ts";
import { ahead, blockerAt, checkStride, takeStride } from "../stride.ts";

type Input = { to: Target<number> };

/** The straight lines from a node, each of so many steps at most. */
function linesFrom(graph: Graph, from: number, steps: number): number[][] {
  return [...linksFrom(graph, from).keys()].map((first) => {
    const heading = bearing(graph, from, first);
    const line = [first];
    for (let next = ahead(graph, first, heading); next !== undefined && line.length < steps; ) {
      line.push(next);
      next = ahead(graph, next, heading);
    }
    return line;
  });
}

/** Several nodes in a straight line, as one step. */
export function dash({ range = 5, cost = 2 } = {}): CommandDefinition<Input> {
  const lineTo = ({ world, actor }: Situation, to: number, graph = world.graphOf(actor)): number[] => {
    const line = linesFrom(graph, actor.at, range).find((nodes) => nodes.includes(to)) ?? [];
    return line.slice(0, line.indexOf(to) + 1);
  };
  const whyNoLine = (situation: Situation, to: number): Refusal => {
    const { world, actor } = situation;
    const line = actor.kind.costs ? lineTo(situation, to, world.terrain.graph) : [];
    const barred = line.map((node, index) => checkPassage(world, actor, line[index - 1] ?? actor.at, node));
    return (
      barred.find(Boolean) ?? refuse("not-straight", `A dash is a straight line of at most ${range} steps.`)
    );
  };
  return defineCommand<Input>({
    label: "Dash",
    help: "Cross a stretch of floor in a straight line, too quickly to be seen.",
    input: { to: checkedNode(({ world, actor }) => linesFrom(world.graphOf(actor), actor.at, range).flat()) },
    cost,
    check(situation, { to }) {
      const line = lineTo(situation, to);
      const [first] = line;
      if (first === undefined) return whyNoLine(situation, to);
      const [blocker] = line.flatMap((node) => blockerAt(situation.world, node, situation.actor) ?? []);
      return blocker
        ? refuse("blocked", `${blocker.name} is in the way.`)
        : checkStride(situation, { to: first });
    },
    execute(context, { to }) {
      const { world, actor, mark } = context;
      const from = actor.at;
      const line = lineTo(context, to);
      for (const [index, node] of line.entries()) {
        // A handler may have stopped him, moved him, or put something in his way.
        if (index > 0 && (!world.proceed() || actor.at !== line[index - 1] || blockerAt(world, node, actor)))
          break;
        takeStride(context, { to: node });
      }
      mark({ type: "arc", tone: "plan", from, to: actor.at, rise: 0, manner: "dash" });
    },
  });
}
