import { POINTS } from "./budget.ts";
import { type Pace, PLANNING, paceOf, RESOLVING, type TurnPolicy } from "./turn-policy.ts";

/** Every seat plans at once. Then all sides act in the same ticks, a fixed number of them. */
export function together(options: Pace = {}): TurnPolicy {
  const pace = paceOf(options);
  return {
    ...pace,
    name: "together",
    budget: POINTS,
    realTime: false,
    begin(turns) {
      turns.giveTurn(turns.sides);
      turns.set(PLANNING);
    },
    onEnded(turns) {
      if (!turns.allEnded) return;
      turns.handOver();
      turns.set(RESOLVING);
    },
    onTick(turns) {
      turns.age(1);
      // Stopping early once all is still would tell a side that nothing hidden is moving.
      if (turns.tick < pace.ticksPerTurn) return;
      turns.nextTurn();
      turns.beginRound();
    },
  };
}
