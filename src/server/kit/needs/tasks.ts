/** The tasks of the needs brain: choosing an aspect, getting to it and using it. */

import { placeInWords } from "../../../../shared/protocol/inspection-places.ts";
import type { Agent } from "../../ai/agent.ts";
import { entityVariable } from "../../ai/blackboard.ts";
import { nearestFirst } from "../../ai/nearest-first.ts";
import { sequence } from "../../ai/tree/composites.ts";
import { action, defineTask } from "../../ai/tree/leaves.ts";
import type { Task } from "../../ai/tree/task.ts";
import { defineCommand } from "../../engine/definition/command.ts";
import { anything, type Selector, tagged } from "../../engine/definition/selector.ts";
import { target } from "../../engine/definition/target.ts";
import { variable } from "../../engine/definition/variable.ts";
import type { Entity } from "../../engine/world/entity.ts";
import { precedenceOf, standFor } from "../aspects.ts";
import { goTo, newWalk, obstacles, walkOn } from "../behaviours/go-to.ts";
import { interact } from "../commands/interact.ts";
import { blockerAt } from "../stride.ts";
import { walkingUp } from "../walking-up.ts";

/** The tag that it is after, and the entity that it has picked for that. */
export const wantedTag = variable<string>("takeback: wanted tag", "");
export const chosen = entityVariable("takeback: chosen");

/** Whether it found nothing for that tag when it last looked. */
export const lacking = variable<boolean>("takeback: lacking", false);

/** Of the aspects that it has sensed, the first by precedence that it can reach. Equals go nearest first. */
export const choose = action("choose", (agent) => {
  const { world, body } = agent;
  const tag = agent.get(wantedTag);
  const rank = (thing: Entity): number => precedenceOf(body, thing, tag) ?? -Infinity;
  const wanted = nearestFirst(agent, agent.recall(tagged(tag))).filter((thing) => rank(thing) > -Infinity);
  const isReachable = (thing: Entity): boolean =>
    world
      .seekerOf(body)
      .seek(world.graphOf(body), body.at, roomAt(agent, thing), { blocked: obstacles(agent) }).status ===
    "found";
  const pick = wanted.sort((a, b) => rank(b) - rank(a)).find(isReachable);
  chosen.set(agent, pick);
  agent.set(lacking, !pick);
  agent.trace?.notes.push(
    pick
      ? `${pick.name} at ${placeInWords(world.terrain, pick.at)}, the best of ${wanted.length} for ${tag}`
      : `nothing within reach for ${tag}`,
  );
  return pick ? "success" : "failure";
});

export const approach = defineTask({
  name: "approach",
  start: newWalk,
  update(agent, walk) {
    const thing = chosen.get(agent);
    return thing?.aspect(agent.get(wantedTag)) ? walkOn(agent, walk, roomAt(agent, thing), {}) : "failure";
  },
});

export const use = action("use", (agent) => {
  const thing = chosen.get(agent);
  return thing ? agent.act(interact, { thing, tag: agent.get(wantedTag) }) : "failure";
});

const tug = walkingUp(
  defineCommand({
    label: "Tug",
    cost: 1,
    input: { helper: target.entity(anything) },
    execute({ world, actor }, { helper: { side } }) {
      if (side)
        world.announce({ type: "tug", text: "{name} tugs at your sleeve.", about: actor, to: { side } });
    },
  }),
  ({ helper }) => helper,
);

/** Goes to the nearest of those who could help, and asks for attention. */
export function seekAttention(helpers: Selector): Task {
  const nearest = (agent: Agent): Entity | undefined => nearestFirst(agent, agent.recall(helpers))[0];
  return sequence(
    goTo((agent) => nearest(agent)?.at),
    action("tug", (agent) => {
      const helper = nearest(agent);
      return helper && !helper.remembered ? agent.act(tug, { helper }) : "failure";
    }),
  );
}

/** The nodes that the wanted aspect is used from, less those where someone else stands. */
function roomAt(agent: Agent, thing: Entity): number[] {
  const { world, body } = agent;
  return standFor(world, thing, agent.get(wantedTag)).nodes.filter((node) => !blockerAt(world, node, body));
}
