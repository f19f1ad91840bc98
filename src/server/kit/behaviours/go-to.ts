import { bearing, Follower, type NodeSet, type Trip } from "../../../../shared/space/index.ts";
import type { Agent, Task } from "../../ai/task.ts";
import type { Status } from "../../engine/brain.ts";
import { openDoor } from "../commands/doors.ts";
import { move } from "../commands/move.ts";
import { swap } from "../commands/swap.ts";
import { door } from "../door.ts";
import { around, blockerAt } from "../stride.ts";
import { turnTo } from "./look-around.ts";

/** Where to go. It is asked on every tick, so it may move. */
export type Place = (agent: Agent) => number | undefined;

export interface Gait {
  /** One of the kind's styles of moving. "walk" if the kind has no such style. */
  readonly style?: string;
}

export type Walk = { trip: Trip | null; heldUp: number };

/** After this many ticks without getting on, the walker gives up. */
const PATIENCE_TICKS = 6;

const unlockedDoor = door.where(({ locked }) => !locked);

/** The place that last wanted looking into. */
export const lead: Place = (agent) => agent.lead;

/** Walks to a place, or next to it if something stands there. It opens doors, and fails if it knows no way. */
export function goTo(place: Place, gait: Gait = {}): Task {
  const task: Task<Walk> = { start: newWalk, run: (agent, walk) => walkOn(agent, walk, place(agent), gait) };
  return task;
}

export function newWalk(): Walk {
  return { trip: null, heldUp: 0 };
}

/** One tick of a walk, for tasks that choose their own goals. */
export function walkOn(agent: Agent, walk: Walk, goal: number | undefined, gait: Gait): Status {
  if (goal === undefined) return "failure";
  const { world, body } = agent;
  const blocked = obstacles(agent);
  const follower = new Follower(world.terrain.graph, { seeker: world.seekerOf(body), trip: walk.trip });
  follower.set(blocked.has(goal) ? around(world, goal) : goal);
  const advice = follower.next(body.at, blocked);
  walk.trip = follower.trip;
  if (advice.status !== "moving")
    return advice.status === "finished" && advice.reached ? "success" : "failure";

  const blocker = blockerAt(world, advice.to, body);
  if (blocker?.kind.isActor && advice.to === goal && walk.heldUp > 0) return "success";
  walk.heldUp = stepTo(agent, advice.to, gait, walk.heldUp) === "failure" ? walk.heldUp + 1 : 0;
  return walk.heldUp > PATIENCE_TICKS ? "failure" : "running";
}

/** Friends and unlocked doors are dealt with on arrival, so a route is the same whoever else is about. */
function obstacles({ world, body }: Agent): NodeSet {
  const solid = world
    .all()
    .filter((other) => other.blocks && other.side !== body.side && !unlockedDoor.has(other));
  return new Set(solid.map(({ at }) => at));
}

function stepTo(agent: Agent, to: number, { style }: Gait, heldUp: number): Status {
  const { world, body } = agent;
  const blocker = blockerAt(world, to, body);
  if (!blocker) {
    const status = agent.act(move, { to, style: style && style in body.kind.styles ? style : undefined });
    // It has bumped into something that it was not looking at.
    if (status === "failure") turnTo(agent, bearing(world.terrain.graph, body.at, to));
    return status;
  }
  if (door.has(blocker)) return agent.act(openDoor, { door: blocker });
  // A friend who is only ahead, not oncoming, will have moved on after a tick.
  if (heldUp === 0) return "failure";
  return agent.act(swap, { other: blocker });
}
