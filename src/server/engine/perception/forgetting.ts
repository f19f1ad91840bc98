import { OFF_BOARD } from "../../../../shared/protocol/frame.ts";
import type { Entity } from "../world/entity.ts";
import { amended, BLANK_ENTITY, type EntityData } from "../world/entity-data.ts";
import type { EntityStore } from "../world/entity-store.ts";
import type { Rules } from "../world/rules.ts";
import type { WorldState } from "../world/world-state.ts";
import type { Coverage } from "./coverage.ts";
import { Look, Sought } from "./senses.ts";
import type { EntityUpdate } from "./view.ts";

/** An actor that has been out of sight for this many turns is forgotten. */
const MEMORY_TURNS = 3;

/** One look at the world, in the observer's own ids. */
export interface Observation {
  readonly covered: Coverage;
  /** By id. */
  readonly seen: { has(id: string): boolean };
  /** Those that it saw being removed. */
  readonly destroyed: readonly string[];
  readonly time: number;
}

/**
 * The ids of the removed entities that these observers saw go: those that they would perceive if they were still there.
 * That a node is in sight is not enough, as someone may have been hidden on it.
 */
export function seenToGo(
  state: WorldState,
  observers: readonly Entity[],
  removed: readonly Entity[],
  wasInSight: (worldId: string) => boolean,
): string[] {
  if (removed.length === 0) return [];
  const tracked = removed.filter(({ id, kind }) => kind.roams && wasInSight(id));
  const found = observers.map((body) => new Look(state, body, { tracked }, new Sought(removed)).found);
  return removed.flatMap(({ id }) => (found.some((each) => each.has(id)) ? [id] : []));
}

/** What an observation takes from what was known: what it shows to be gone, what it has lost, and what has faded. */
export function losses(
  rules: Rules,
  known: EntityStore,
  { covered, seen, destroyed, time }: Observation,
): EntityUpdate[] {
  const result: EntityUpdate[] = [];
  const review = (entity: EntityData): void => {
    const { id, at, lostAt } = entity;
    if (seen.has(id)) return;
    // An actor's last place is worth keeping though it is seen to be empty; a thing's is not.
    const stale = roams(rules, entity) ? time - (lostAt ?? time) >= spanOf(rules) : covered.has(at);
    // Off the board, what was known and no longer is has gone elsewhere. What was only revealed fades.
    if (stale || (at === OFF_BOARD && lostAt === null) || destroyed.includes(id))
      result.push({ type: "forget", id });
    else if (lostAt === null)
      result.push({ type: "know", entity: amended(entity, { lostAt: time, intent: BLANK_ENTITY.intent }) });
  };
  for (const entity of known.own) review(entity);
  for (const area of covered.areas) for (const entity of known.inheritedWithin(area)) review(entity);
  return result;
}

/** The time at which the next of these is forgotten, if it is not perceived again. */
export function nextForgetting(rules: Rules, known: readonly EntityData[]): number {
  let earliest = Infinity;
  for (const entity of known)
    if (entity.lostAt !== null && roams(rules, entity)) earliest = Math.min(earliest, entity.lostAt);
  return earliest + spanOf(rules);
}

function spanOf({ game }: Rules): number {
  return MEMORY_TURNS * game.turns.ticksPerTurn;
}

function roams(rules: Rules, { kind, holder, at }: EntityData): boolean {
  return holder !== null || at === OFF_BOARD || rules.kind(kind).roams;
}
