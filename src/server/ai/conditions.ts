import { euclidean } from "../../../shared/space/index.ts";
import type { Mind } from "../engine/brain.ts";
import type { Entity } from "../engine/entity.ts";
import type { Selector } from "../engine/kind.ts";
import type { Condition } from "./task.ts";

/** Those that an actor perceives now, nearest first. */
export function inSight<E extends Entity>({ body, world }: Mind, selector: Selector<E>): E[] {
  const { graph } = world.terrain;
  const distance = ({ at }: Entity): number => euclidean(graph.position(body.at), graph.position(at));
  const seen = world.all(selector).filter((entity) => !entity.remembered && entity !== body);
  return seen.sort((a, b) => distance(a) - distance(b));
}

export function sees(selector: Selector): Condition {
  return (agent) => inSight(agent, selector).length > 0;
}

/** Sees one now, or saw one within so many ticks. */
export function recalls(selector: Selector, withinTicks: number): Condition {
  return ({ world, body }) =>
    world.all(selector).some((entity) => entity !== body && entity.unseenTicks <= withinTicks);
}

export const hasLead: Condition = ({ lead }) => lead !== undefined;

/** It was in its present state already when this turn began, so players have had a chance to answer. */
export const sinceLastTurn: Condition = ({ stateSince, world }) => stateSince < world.turn;

export function not(condition: Condition): Condition {
  return (agent) => !condition(agent);
}
