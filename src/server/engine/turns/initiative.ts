import type { Selector } from "../definition/selector.ts";
import type { Entity } from "../world/entity.ts";
import { carryOut, isPlayingOut } from "./alternating.ts";
import { POINTS } from "./budget.ts";
import { type Pace, PLANNING, paceOf, RESOLVING, type TurnPolicy } from "./turn-policy.ts";

/**
 * One actor at a time, the highest `rank` first, in an order that is fixed as each round begins. Only the `actors` get
 * turns. `rank` is also asked of what sides know, so it should read public fields.
 */
export function initiative<E extends Entity>(
  actors: Selector<E>,
  rank: (actor: E) => number,
  options: Pace = {},
): TurnPolicy {
  const pace = paceOf(options);
  return {
    ...pace,
    name: "initiative",
    budget: POINTS,
    realTime: false,
    rankOf: (actor) => (actors.has(actor) ? rank(actor) : undefined),
    begin(turns) {
      turns.beginOrder();
      turns.set(RESOLVING);
    },
    onEnded(turns) {
      if (turns.allEnded) carryOut(turns);
    },
    onCommit: carryOut,
    // Each turn and each round begins on a tick of its own. If one could begin on the tick that ends another, a side
    // could tell from its frames whether a hidden actor had come between them.
    onTick(turns, busy) {
      if (turns.current.length > 0) {
        if (isPlayingOut(turns, busy, pace.ticksPerTurn)) return;
        if (turns.allEnded) turns.deactivate();
        else turns.set(PLANNING);
      } else if (turns.activateNext()) {
        turns.set(turns.seated ? PLANNING : RESOLVING);
      } else {
        turns.nextTurn();
        turns.age(pace.ticksPerTurn);
        turns.beginRound();
      }
    },
  };
}
