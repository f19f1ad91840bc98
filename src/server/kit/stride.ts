/** Walking, one step at a time. Every stock command that moves an actor is made of these. */

import { ok, type Refusal, type Reply, refuse } from "../../../shared/protocol/reply.ts";
import { stepCost } from "../../../shared/space/graph.ts";
import {
  bearing,
  type Graph,
  isBarred,
  linksFrom,
  type NodeSet,
  normalFacing,
  type Path,
  turnBetween,
} from "../../../shared/space/index.ts";
import type { Style } from "../engine/definition/kind.ts";
import type { Situation } from "../engine/definition/target.ts";
import { roundPoints } from "../engine/turns/budget.ts";
import type { Entity } from "../engine/world/entity.ts";
import type { World } from "../engine/world/world.ts";
import { checkFooting, checkPassage, checkStranded } from "./footing.ts";

/** A step to a neighbouring node, or a turn on the spot before one. */
export type Stride = { readonly to: number } | { readonly face: number };

export const TURN_COST = 1;

export function styleOf({ kind }: Entity, name = "walk"): Style {
  return kind.styles[name] ?? { speed: 1 };
}

export function blockerAt(world: World, node: number, walker: Entity): Entity | undefined {
  return world.at(node).find((entity) => entity !== walker && entity.blocks);
}

export function obstaclesFor({ world, actor }: Pick<Situation, "world" | "actor">): NodeSet {
  return world.nodesWith((entity) => entity !== actor && entity.blocks);
}

/** The nodes one step from a node, whoever may take it. Arms reach where feet may not. */
export function around(world: World, node: number): number[] {
  return [...linksFrom(world.terrain.graph, node).keys()];
}

/** The node one step on, in a straight line. */
export function ahead(graph: Graph, node: number, heading: number): number | undefined {
  return [...linksFrom(graph, node).keys()].find((next) => bearing(graph, node, next) === heading);
}

/** A style's speed times the stance's. */
export function paceOf(actor: Entity, { speed }: Style): number {
  return speed * actor.posture.speed;
}

/** The strides that take an actor to the nearest of some nodes, round all that it knows to be in the way. */
export function stridesTo(situation: Situation, goals: readonly number[], style: Style): Stride[] | Refusal {
  const { world, actor } = situation;
  const graph = world.graphOf(actor);
  const path = pathTo(situation, goals, style);
  if (path.status === "partial")
    return refuse("too-far", `That is too far for ${actor.name} to work out the way.`);
  if (path.status !== "found") return noWay(situation, goals);

  const { turnDegrees = 180 } = style;
  const strides: Stride[] = [];
  let { at, facing } = actor;
  for (const to of path.nodes.slice(1)) {
    const heading = bearing(graph, at, to);
    while (Math.abs(turnBetween(facing, heading)) > turnDegrees) {
      facing = normalFacing(facing + Math.sign(turnBetween(facing, heading)) * turnDegrees);
      strides.push({ face: facing });
    }
    strides.push({ to });
    [at, facing] = [to, heading];
  }
  return strides;
}

/** A short cut through the unexplored is a gamble, which is taken only if there are no points for a way that is known. */
function pathTo(situation: Situation, goals: readonly number[], style: Style): Path {
  const { world, actor, budget } = situation;
  const obstacles = obstaclesFor(situation);
  const seek = (blocked: NodeSet): Path =>
    world.seekerOf(actor).seek(world.graphOf(actor), actor.at, goals, { blocked });
  const isGamble = (node: number): boolean => !world.isExplored(node) && !goals.includes(node);
  const shortest = seek(obstacles);
  if (!world.isPartial || !shortest.nodes.some(isGamble)) return shortest;
  const known = seek({ has: (node) => isGamble(node) || obstacles.has(node) });
  return known.status === "found" && roundPoints(known.cost / paceOf(actor, style)) <= budget
    ? known
    : shortest;
}

function noWay({ world, actor }: Situation, [goal, ...others]: readonly number[]): Refusal {
  const ofGoal =
    goal === undefined || others.length > 0
      ? undefined
      : (checkFooting(world, actor, goal) ?? checkPassage(world, actor, actor.at, goal));
  return checkStranded(world, actor) ?? ofGoal ?? refuse("no-way", `${actor.name} knows no way there.`);
}

export function checkStride({ world, actor }: Situation, stride: Stride): Reply {
  if (actor.altitude > 0) return refuse("airborne", `${actor.name} is in the air.`);
  if ("face" in stride) return ok;
  if (stepCost(world.graphOf(actor), actor.at, stride.to) === Infinity)
    return (
      checkPassage(world, actor, actor.at, stride.to) ?? refuse("off-course", `${actor.name} is off course.`)
    );
  const blocker = blockerAt(world, stride.to, actor);
  if (blocker) return refuse("blocked", `${blocker.name} is in the way.`);
  const squeezed = isBarred(world.terrain.graph, actor.at, stride.to, obstaclesFor({ world, actor }));
  return squeezed ? refuse("blocked", "The gap is too narrow.") : ok;
}

export function costOfStride({ world, actor }: Situation, stride: Stride, style: Style): number {
  return "face" in stride
    ? TURN_COST
    : stepCost(world.graphOf(actor), actor.at, stride.to) / paceOf(actor, style);
}

export function takeStride({ world, actor }: Situation, stride: Stride): void {
  if ("face" in stride) {
    actor.facing = stride.face;
  } else {
    actor.facing = bearing(world.terrain.graph, actor.at, stride.to);
    actor.at = stride.to;
    const { noise } = actor.posture;
    if (noise > 0)
      world.noise({ at: stride.to, range: noise, type: "footstep", text: "You hear a footstep." });
  }
}
