import { type Acting, NOBODY_ACTS } from "../turns/acting.ts";
import type { KnownTurns } from "../turns/order.ts";
import { Turns } from "../turns/turns.ts";
import type { ChangeSet } from "../world/change-set.ts";
import type { Entity } from "../world/entity.ts";
import type { ImaginedState } from "../world/imagined-state.ts";
import type { Controller } from "./controller.ts";
import { expireEffects, refreshPoints, runActors } from "./tick.ts";

/** More than any sensible turn needs. */
const MAX_TICKS = 1500;
/** In real time, commands can go on for any number of ticks after the turn. */
const MAX_TICKS_AFTER_TURN = 48;

interface Actors {
  controllerOf(actor: Entity): Controller | undefined;
  /** Whether commands are left to carry out. */
  isBusy(): boolean;
  /** The turn's ticks are used up. */
  onTurnOver?(): void;
}

/** A point at which everyone perceives. */
export interface PerceptionPoint {
  /** Those whose tick it was; nobody if time has passed or a turn has begun. */
  readonly acted: Acting;
  readonly changeSets: readonly ChangeSet[];
}

/**
 * Plays an imagined state forward from the moment at which a side plans until it next does, as if every seat ended
 * its turn at once. It uses the turn policy and the tick that the match itself uses. `data` must be the state's clock.
 */
export function* lookAhead(
  state: ImaginedState,
  { data, next }: KnownTurns,
  side: string,
  actors: Actors,
): Generator<PerceptionPoint> {
  const { policy } = state;
  let hasChanged = false;
  const turns = new Turns(data, {
    policy: () => policy,
    refresh(acting) {
      actors.onTurnOver?.();
      refreshPoints(state, acting);
    },
    nextPhase: () => undefined,
    publishPhaseBegan: () => undefined,
    orderOfInitiative: () => next.map(({ id }) => id),
    slotOf: (id) => next.find((slot) => slot.id === id),
    // A forecast has none of the side's own actors.
    canAct: (id) =>
      state.handles.get(id)?.canAct ?? next.some((slot) => slot.id === id && slot.seat !== null),
    publishTurnBegan() {
      hasChanged = true;
    },
    expireEffects() {
      if (expireEffects(state)) hasChanged = true;
    },
    isOut: () => false,
    handOver: () => undefined,
  });
  const { turn, initiative } = data;
  const isLastOfPhase = typeof state.rules.game.phases.get(data.phase ?? "")?.next === "string";
  const end = data.time + policy.ticksPerTurn;
  for (let ticks = 0; ticks < MAX_TICKS; ticks++) {
    const isOver = initiative
      ? data.initiative?.seatTurns !== initiative.seatTurns
      : data.time >= end + (actors.isBusy() && data.running ? MAX_TICKS_AFTER_TURN : 0);
    if ((isOver && turns.isPlanning(side)) || (initiative && data.turn > turn + 1)) return;
    if (!data.running) {
      for (const seat of turns.currentSeats) turns.seat(seat).ended = true;
      policy.onEnded(turns, undefined);
    }
    const acted = turns.acting;
    const changeSets = runActors(state, acted, actors.controllerOf);
    data.tick += 1;
    yield { acted, changeSets };
    hasChanged = false;
    policy.onTick(turns, changeSets.length > 0 || actors.isBusy());
    // What another phase brings is not looked into. One that is certain to come ends what is under way.
    if (data.turn > turn && isLastOfPhase) return actors.onTurnOver?.();
    if (hasChanged) yield { acted: NOBODY_ACTS, changeSets: [] };
  }
}
