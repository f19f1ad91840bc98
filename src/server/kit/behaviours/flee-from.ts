import { flee } from "../../../../shared/space/index.ts";
import type { Agent } from "../../ai/agent.ts";
import { inSight } from "../../ai/conditions.ts";
import { eventDriven } from "../../ai/event-driven.ts";
import { defineTask } from "../../ai/tree/leaves.ts";
import type { Task } from "../../ai/tree/task.ts";
import type { Selector } from "../../engine/definition/selector.ts";
import { obstaclesFor } from "../stride.ts";
import { newWalk, type Walk, walkOn } from "./go-to.ts";

interface FleeOptions {
  /** How far it looks for a refuge. 8 by default. */
  readonly range?: number;
}

/** Runs, in the kind's "flee" style, to where those in sight would take longest to follow. It fails if cornered. */
export function fleeFrom(threat: Selector, { range = 8 }: FleeOptions = {}): Task {
  const refugeFor = (agent: Agent): number | null => {
    const { world, body } = agent;
    const threats = inSight(agent, threat);
    if (threats.length === 0) return null;
    const blocked = obstaclesFor({ world, actor: body });
    const places = threats.map(({ at }) => at);
    const { nodes } = flee(world.graphOf(body), body.at, places, {
      maxCost: range,
      blocked,
      threatGraphs: threats.map((each) => world.graphOf(each)),
      maxNodes: body.kind.searchNodes,
    });
    return nodes.length > 1 ? (nodes.at(-1) ?? null) : null;
  };
  const task = eventDriven(
    defineTask<{ refuge: number | null; walk: Walk }>({
      name: "fleeFrom",
      start: (agent) => ({ refuge: refugeFor(agent), walk: newWalk() }),
      update: (agent, { refuge, walk }) => walkOn(agent, walk, refuge ?? undefined, { style: "flee" }),
    }),
  );
  return { ...task, mentions: threat.kinds };
}
