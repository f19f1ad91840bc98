import { stepCost } from "../../../../shared/space/graph.ts";
import { bearing, Follower, type Graph, type NodeSet, type Trip } from "../../../../shared/space/index.ts";
import type { Agent, Setting } from "../../ai/agent.ts";
import type { Place } from "../../ai/blackboard.ts";
import { eventDriven } from "../../ai/event-driven.ts";
import { defineTask } from "../../ai/tree/leaves.ts";
import type { Task } from "../../ai/tree/task.ts";
import type { Status } from "../../engine/definition/brain.ts";
import { openDoor } from "../commands/doors.ts";
import { move } from "../commands/move.ts";
import { swap } from "../commands/swap.ts";
import { door } from "../door.ts";
import { isBarredTo } from "../footing.ts";
import { around, blockerAt } from "../stride.ts";
import { turnTo } from "./look-around.ts";

export interface Gait {
  /** One of the kind's styles of moving. "walk" if the kind has no such style. */
  readonly style?: Setting<string>;
  /** True by default. */
  readonly opensDoors?: boolean;
}

export type Walk = { trip: Trip | null; heldUp: number };

/** After this many ticks without getting on, the walker gives up. */
const PATIENCE_TICKS = 6;

const unlockedDoor = door.where(({ locked }) => !locked);

/** Walks to a place, or next to it if something stands there or its ground is barred. It opens doors, and fails if it knows no way. */
export function goTo(place: Place, gait: Gait = {}): Task {
  return eventDriven(
    defineTask({
      name: "goTo",
      style: gait.style,
      start: newWalk,
      update: (agent, walk) => walkOn(agent, walk, place(agent), gait),
    }),
  );
}

export function newWalk(): Walk {
  return { trip: null, heldUp: 0 };
}

/** One tick of a walk to a node, or to the nearest of several. For tasks that choose their own goals. */
export function walkOn(
  agent: Agent,
  walk: Walk,
  goal: number | readonly number[] | undefined,
  gait: Gait,
): Status {
  if (goal === undefined) return "failure";
  const { world, body } = agent;
  const blocked = obstacles(agent, gait);
  const graph = world.graphOf(body);
  const trip = walk.trip && world.isReshaped && isBroken(graph, walk.trip) ? null : walk.trip;
  const follower = new Follower(graph, { seeker: world.seekerOf(body), trip });
  const isClosed = (node: number): boolean => blocked.has(node) || isBarredTo(world, body, node);
  follower.set(typeof goal === "number" && goal !== body.at && isClosed(goal) ? around(world, goal) : goal);
  const advice = follower.next(body.at, blocked);
  walk.trip = follower.trip;
  if (advice.status !== "moving")
    return advice.status === "finished" && advice.reached ? "success" : "failure";

  const blocker = blockerAt(world, advice.to, body);
  if (blocker?.kind.isActor && advice.to === goal && walk.heldUp > 0) return "success";
  walk.heldUp = stepTo(agent, advice.to, gait, walk.heldUp) === "failure" ? walk.heldUp + 1 : 0;
  return walk.heldUp > PATIENCE_TICKS ? "failure" : "running";
}

/** Whether the ground has changed under a trip's path. */
function isBroken(graph: Graph, { nodes }: Trip): boolean {
  return nodes.some((to, index) => index > 0 && stepCost(graph, nodes[index - 1] ?? to, to) === Infinity);
}

/** Friends and unlocked doors are dealt with on arrival, so a route is the same whoever else is about. */
export function obstacles({ world, body }: Agent, { opensDoors = true }: Gait = {}): NodeSet {
  return world.nodesWith((other) => {
    const givesWay = other.side === body.side && other.kind.roams && other.canAct;
    return other.blocks && !givesWay && !(opensDoors && unlockedDoor.has(other));
  });
}

function stepTo(agent: Agent, to: number, gait: Gait, heldUp: number): Status {
  const { world, body } = agent;
  const blocker = blockerAt(world, to, body);
  if (!blocker) {
    const style = agent.read(gait.style ?? "");
    const status = agent.act(move, { to, style: style in body.kind.styles ? style : undefined });
    // It has bumped into something that it was not looking at.
    if (status === "failure") turnTo(agent, bearing(world.terrain.graph, body.at, to));
    return status;
  }
  if (door.has(blocker)) return agent.act(openDoor, { door: blocker });
  // A friend who is only ahead, not oncoming, will have moved on after a tick.
  return heldUp === 0 ? "failure" : agent.act(swap, { other: blocker });
}
