import { sameJson } from "../../../../shared/json.ts";
import { interruptedIn, StepRunner } from "../commands/step-runner.ts";
import { type Acting, isActing } from "../turns/acting.ts";
import type { ChangeSet } from "../world/change-set.ts";
import { lastingOf } from "../world/effects.ts";
import type { Entity } from "../world/entity.ts";
import { BLANK_ENTITY } from "../world/entity-data.ts";
import type { WorldState } from "../world/world-state.ts";
import type { Controller } from "./controller.ts";

type ControllerOf = (actor: Entity) => Controller | undefined;

/** Gives each actor whose turn it is its part of one tick. The handlers answer each actor before the next one steps. */
export function runActors(state: WorldState, acting: Acting, controllerOf: ControllerOf): ChangeSet[] {
  const { budget } = state.policy;
  const answer = (steps: readonly ChangeSet[]): readonly ChangeSet[] => state.answer(steps);
  const all: ChangeSet[] = [];
  const interrupted = new Set<string>();
  for (const actor of inOrder(state, actorsOf(state, acting), controllerOf)) {
    if (!state.store.get(actor.id)) continue;
    setPoints(state, actor, budget.afterTick(actor.points));
    if (!budget.ready(actor.points)) continue;
    const runner = new StepRunner(state, { oneTick: true, answer });
    if (actor.controller === "brain" || !interrupted.has(actor.id)) controllerOf(actor)?.act(actor, runner);
    const { answered, unanswered } = runner;
    const last = answered.length + unanswered.length > 0 ? unanswered : standIdle(state, actor);
    const done = last.length > 0 ? [...answered, ...answer(last)] : answered;
    if (done.length === 0) continue;
    for (const id of interruptedIn(done)) interrupted.add(id);
    all.push(...done);
  }
  return all;
}

/**
 * Seats' actors step before brains'. Each controller ranks its own: a side's by their oldest commands, and brains' by a
 * public shuffle. On the real world, the dice then say which side's seats go first.
 */
function inOrder(state: WorldState, actors: readonly Entity[], controllerOf: ControllerOf): Entity[] {
  const ranked = actors.map((actor) => ({ actor, rank: controllerOf(actor)?.rankOf(actor) ?? 0 }));
  return state.beginTick(ranked.sort((a, b) => a.rank - b.rank).map(({ actor }) => actor));
}

export function refreshPoints(state: WorldState, acting: Acting): void {
  const { budget } = state.policy;
  for (const actor of actorsOf(state, acting)) setPoints(state, actor, budget.fresh(actor));
}

/** Lifts the effects whose time is up. Whether there were any. */
export function expireEffects(state: WorldState): boolean {
  const afflicted = state.store.all().filter(({ effects }) => !sameJson(effects, BLANK_ENTITY.effects));
  if (afflicted.length === 0) return false;
  const { changes } = state.transactions.run(undefined, () => {
    for (const { id, effects } of afflicted) {
      const lasting = lastingOf(state, effects);
      if (lasting !== effects) state.transactions.update(id, { effects: lasting });
    }
  });
  return changes.length > 0;
}

function standIdle(state: WorldState, actor: Entity): ChangeSet[] {
  const { stances } = actor.kind;
  if (actor.isOffBoard || !stances.listensTo(actor.stance, "idle")) return [];
  const changeSet = state.attempt(() => {
    const progress = stances.at(actor.stance);
    const { state: stance } = progress;
    stances.send(progress, actor, { type: "idle", world: state.world });
    if (progress.state !== stance) state.transactions.update(actor.id, { stance: progress.state });
  });
  return changeSet && changeSet.changes.length > 0 ? [changeSet] : [];
}

/** In a view, the actors of other sides have no controller, and are left out. */
function actorsOf({ handles }: WorldState, acting: Acting): Entity[] {
  return handles.actors.filter((actor) => actor.controller !== null && isActing(acting, actor));
}

function setPoints(state: WorldState, actor: Entity, points: number): void {
  if (points !== actor.points)
    state.transactions.run(undefined, () => state.transactions.update(actor.id, { points }));
}
