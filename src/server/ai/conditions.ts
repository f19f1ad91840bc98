import { euclidean } from "../../../shared/space/index.ts";
import type { Mind } from "../engine/brain.ts";
import type { Entity } from "../engine/entity.ts";
import type { Selector } from "../engine/selector.ts";
import type { Agent } from "./agent.ts";
import { lead, stateSince } from "./blackboard.ts";

/** Traces call a condition by its function's name. */
export type Condition = (agent: Agent) => boolean;

function named(name: string, test: Condition): Condition {
  return Object.defineProperty((agent: Agent) => test(agent), "name", { value: name });
}

export function nearestFirst<E extends Entity>({ body, world }: Mind, entities: E[]): E[] {
  const { graph } = world.terrain;
  const distance = ({ at }: Entity): number => euclidean(graph.position(body.at), graph.position(at));
  return entities.sort((a, b) => distance(a) - distance(b));
}

/** Those that an actor perceives now, however faintly, nearest first. */
export function inSight<E extends Entity>(mind: Mind, selector: Selector<E>): E[] {
  return nearestFirst(
    mind,
    mind.recall(selector).filter(({ remembered }) => !remembered),
  );
}

/** Perceives one now, and has fully noticed it. */
export function sees(selector: Selector): Condition {
  const noticed = selector.where(({ remembered, awareness }) => !remembered && awareness >= 1);
  return named(`sees ${selector.label}`, (agent) => agent.recall(noticed).length > 0);
}

/** Perceives one now, or did or was told of one within so many ticks. */
export function recalls(selector: Selector, withinTicks: number): Condition {
  const fresh = selector.where(({ unseenTicks }) => unseenTicks <= withinTicks);
  return named(`recalls ${selector.label}`, (agent) => agent.recall(fresh).length > 0);
}

export const hasLead: Condition = (agent) => lead(agent) !== undefined;

/** It was in its present state already when this turn began, so players have had a chance to answer. */
export const sinceLastTurn: Condition = (agent) => agent.get(stateSince) < agent.world.turn;

export function not(condition: Condition): Condition {
  return named(`not ${condition.name}`, (agent) => !condition(agent));
}
