import type { Agent, Task } from "../../ai/task.ts";
import type { Status } from "../../engine/brain.ts";
import { type Gait, newWalk, type Walk, walkOn } from "./go-to.ts";
import { turnTo } from "./look-around.ts";

type Round = { waypoint: number; walk: Walk };

/** Walks the actor's route in a loop, from its nearest waypoint. Without a route, it keeps to its post. */
export function patrol(gait: Gait = {}): Task {
  const task: Task<Round> = {
    start: (agent) => ({ waypoint: nearestWaypoint(agent), walk: newWalk() }),
    run(agent, round) {
      const { route } = agent;
      if (route.length === 0) return keepPost(agent, round.walk, gait);
      // A waypoint that is reached, or out of reach, is passed over within the tick.
      for (const _ of route) {
        if (walkOn(agent, round.walk, route[round.waypoint], gait) === "running") break;
        round.waypoint = (round.waypoint + 1) % route.length;
        round.walk = newWalk();
      }
      return "running";
    },
  };
  return task;
}

function nearestWaypoint({ world, body, route }: Agent): number {
  if (route.length === 0) return 0;
  const end = world.seekerOf(body).seek(world.terrain.graph, body.at, route).nodes.at(-1);
  return Math.max(0, route.indexOf(end ?? -1));
}

function keepPost(agent: Agent, walk: Walk, gait: Gait): Status {
  const status = walkOn(agent, walk, agent.post.at, gait);
  return status === "success" ? turnTo(agent, agent.post.facing) : status;
}
