import type { Entity } from "./entity.ts";
import type { Recording, Stage } from "./stage.ts";

/** Steps that cost nothing take no tick, up to this many. */
export const MAX_FREE_STEPS = 8;

/** Picks an actor's steps: from a seat's queued commands, or from a brain. */
export interface Controller {
  /** Takes the actor's steps for this tick, and returns what they did. */
  act(actor: Entity): Recording[];
}

/** Gives each actor of these sides its part of one tick, in an order that the dice decide. */
export function actOut(
  stage: Stage,
  sides: readonly string[],
  controllerOf: (actor: Entity) => Controller | undefined,
): Recording[] {
  const { dice, clock, rules, scene } = stage;
  const { budget } = rules.game.turns;
  stage.beginTick();
  const actors = actorsOf(stage, sides).map((actor) => ({
    actor,
    rank: dice?.roll("order", clock.turn, clock.tick, actor.id) ?? 0,
  }));
  return actors
    .sort((a, b) => a.rank - b.rank)
    .flatMap(({ actor }) => {
      if (!scene.get(actor.id)) return [];
      setPoints(stage, actor, budget.afterTick(actor.points));
      return budget.ready(actor.points) ? (controllerOf(actor)?.act(actor) ?? []) : [];
    });
}

export function refreshPoints(stage: Stage, sides: readonly string[]): void {
  const { budget } = stage.rules.game.turns;
  for (const actor of actorsOf(stage, sides)) setPoints(stage, actor, budget.fresh(actor));
}

function actorsOf({ world }: Stage, sides: readonly string[]): Entity[] {
  return world.all().filter(({ kind, side }) => kind.isActor && side !== null && sides.includes(side));
}

function setPoints(stage: Stage, actor: Entity, points: number): void {
  if (points !== actor.points) stage.record(null, () => stage.update(actor.id, { points }));
}
