import { turnBetween } from "../../../../shared/space/index.ts";
import type { Agent, Task } from "../../ai/task.ts";
import type { Status } from "../../engine/brain.ts";
import { face } from "../commands/face.ts";

/** Looks to the right, behind and to the left. */
export function lookAround(): Task {
  const task: Task<{ facings: number[] }> = {
    start: ({ body }) => ({ facings: [90, 180, 270].map((turn) => body.facing + turn) }),
    run(agent, { facings }) {
      const [next] = facings;
      if (next === undefined) return "success";
      if (turnTo(agent, next) !== "running") facings.shift();
      return "running";
    },
  };
  return task;
}

/** Turns to the nearest facing that the terrain allows. */
export function turnTo(agent: Agent, degrees: number): Status {
  const offBy = (facing: number): number => Math.abs(turnBetween(facing, degrees));
  const [facing = degrees] = agent.world.terrain.facings.toSorted((a, b) => offBy(a) - offBy(b));
  return facing === agent.body.facing ? "success" : agent.act(face, { facing });
}
