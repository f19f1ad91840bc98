import type { Agent } from "../../ai/agent.ts";
import { post } from "../../ai/blackboard.ts";
import { eventDriven } from "../../ai/event-driven.ts";
import { defineTask } from "../../ai/tree/leaves.ts";
import type { Task } from "../../ai/tree/task.ts";
import type { Route, Waypoint } from "../../engine/definition/level.ts";
import { wait } from "../commands/wait.ts";
import { type Gait, newWalk, type Walk, walkOn } from "./go-to.ts";
import { turnTo } from "./look-around.ts";

/** What the last tick came to. */
type Verdict = "on course" | "arrived" | "stuck" | "paralysed" | "pushed";

type Round = {
  /** The name of the route that `waypoint` counts along. */
  route: string | null;
  waypoint: number;
  /** 1, or -1 on the way back. */
  direction: number;
  waited: number;
  walk: Walk;
  verdict: Verdict;
};

/** Held up for this many ticks, a patrol lets the waypoint go. */
const STUCK_TICKS = 4;

/**
 * Walks the actor's route from its nearest waypoint, in a loop or back and forth, with each waypoint's wait and
 * facing. Without a route, it keeps to its post. It never ends.
 */
export function patrol(gait: Gait = {}): Task {
  return eventDriven(
    defineTask<Round>({
      name: "patrol",
      style: gait.style,
      start: newRound,
      hear(agent, round, { type }) {
        if (type !== "moved") return;
        round.verdict = judge(agent, round);
        agent.trace?.notes.push(`patrol: ${round.verdict}`);
      },
      update(agent, round) {
        if (round.verdict === "pushed" || round.route !== agent.body.route)
          Object.assign(round, newRound(agent));
        // Time spent unable to move is no sign of being stuck.
        if (round.verdict === "paralysed") round.walk = newWalk();
        const route = routeOf(agent);
        // A waypoint that is done with, or out of reach, is passed over within the tick.
        for (const _ of route.waypoints) {
          const waypoint = route.waypoints[round.waypoint];
          if (waypoint && attend(agent, round, waypoint, gait)) break;
          passOn(round, route);
        }
        return "running";
      },
    }),
  );
}

/** The handler of "moved". */
function judge(agent: Agent, round: Round): Verdict {
  const { body } = agent;
  if (body.suffers("pushed")) return "pushed";
  if (!body.canAct) return round.verdict === "pushed" ? "pushed" : "paralysed";
  if (body.at === routeOf(agent).waypoints[round.waypoint]?.at) return "arrived";
  return round.walk.heldUp >= STUCK_TICKS ? "stuck" : "on course";
}

/** Walks to a waypoint, and does there what it says. Whether there is more to do for it. */
function attend(agent: Agent, round: Round, { at, facing, wait: steps = 0 }: Waypoint, gait: Gait): boolean {
  if (round.verdict === "stuck") return false;
  const status = round.verdict === "arrived" ? "success" : walkOn(agent, round.walk, at, gait);
  if (status !== "success") return status === "running";
  if (facing !== undefined && turnTo(agent, facing) === "running") return true;
  if (round.waited >= steps) return false;
  if (agent.act(wait, {}) !== "running") round.waited += 1;
  return true;
}

function passOn(round: Round, { waypoints, backAndForth }: Route): void {
  if (backAndForth && !waypoints[round.waypoint + round.direction]) round.direction *= -1;
  round.waypoint = (round.waypoint + round.direction + waypoints.length) % waypoints.length;
  round.waited = 0;
  round.walk = newWalk();
  round.verdict = "on course";
}

function newRound(agent: Agent): Round {
  const { world, body } = agent;
  const nodes = routeOf(agent).waypoints.map(({ at }) => at);
  const nearest =
    nodes.length > 1 ? world.seekerOf(body).seek(world.graphOf(body), body.at, nodes).nodes.at(-1) : -1;
  const waypoint = Math.max(0, nodes.indexOf(nearest ?? -1));
  return { route: body.route, waypoint, direction: 1, waited: 0, walk: newWalk(), verdict: "on course" };
}

function routeOf(agent: Agent): Route {
  const { route } = agent.body;
  return (route === null ? undefined : agent.world.route(route)) ?? { waypoints: [agent.get(post)] };
}
