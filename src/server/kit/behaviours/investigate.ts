import { reachable } from "../../../../shared/space/index.ts";
import type { Agent, Setting } from "../../ai/agent.ts";
import { condition } from "../../ai/conditions.ts";
import { eventDriven } from "../../ai/event-driven.ts";
import { lead, setLead } from "../../ai/lead.ts";
import { selector, sequence } from "../../ai/tree/composites.ts";
import { defineTask } from "../../ai/tree/leaves.ts";
import type { Task } from "../../ai/tree/task.ts";
import { type Gait, goTo, newWalk, obstacles, type Walk, walkOn } from "./go-to.ts";
import { lookAround } from "./look-around.ts";

/** Goes to the lead and looks around, then drops it, also if it cannot get there. A new lead starts it afresh. */
export function investigate(gait: Gait = {}): Task {
  return following("investigate", sequence(goTo(lead, gait), lookAround()));
}

interface SearchOptions extends Gait {
  /** How far from the lead it searches, in steps. 6 by default. */
  readonly range?: Setting<number>;
  /** How many hiding places it tries. 2 by default. */
  readonly places?: Setting<number>;
}

/** As `investigate`, and then it tries the nearest places that cannot be seen from there. */
export function search({ range = 6, places = 2, ...gait }: SearchOptions = {}): Task {
  const tryPlaces = eventDriven(
    defineTask<{ spots: number[]; walk: Walk }>({
      name: "tryHidingPlaces",
      start: (agent) => ({
        spots: hidingPlaces(agent, agent.read(range), agent.read(places), gait),
        walk: newWalk(),
      }),
      update(agent, progress) {
        while (progress.spots.length > 0) {
          if (walkOn(agent, progress.walk, progress.spots[0], gait) === "running") return "running";
          progress.spots.shift();
          progress.walk = newWalk();
        }
        return "success";
      },
    }),
  );
  return following(
    "search",
    sequence(
      selector(goTo(lead, gait), eventDriven(condition("or from here", () => true))),
      lookAround(),
      tryPlaces,
    ),
  );
}

/** Each is out of sight of where the actor stands, and of the places before it. */
function hidingPlaces(agent: Agent, range: number, count: number, gait: Gait): number[] {
  const { world, body } = agent;
  const seen = new Set(world.terrain.sight(body.at, range, world.opaque));
  const spots: number[] = [];
  for (const node of reachable(world.graphOf(body), body.at, range, {
    blocked: obstacles(agent, gait),
  }).keys()) {
    if (seen.has(node) || spots.length === count) continue;
    spots.push(node);
    for (const visible of world.terrain.sight(node, range, world.opaque)) seen.add(visible);
  }
  return spots;
}

/** Runs a task for the lead: afresh whenever that moves, and dropping it at the end. */
function following(name: string, task: Task): Task {
  return {
    name,
    build(site) {
      const followed = site.slot(null);
      const node = site.child(task);
      return {
        abort: node.abort,
        tick(agent, slots) {
          const at = lead(agent);
          if (at !== slots[followed]) node.abort(agent, slots);
          slots[followed] = at ?? null;
          const status = at === undefined ? "failure" : node.tick(agent, slots);
          if (status !== "running") setLead(agent, undefined);
          return status;
        },
      };
    },
  };
}
