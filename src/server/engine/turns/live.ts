import { TIME } from "./budget.ts";
import { type Pace, paceOf, type TurnPolicy } from "./turn-policy.ts";

/**
 * The world never waits, and a step's cost is ticks. Ending a turn hands the seat's queue to its actors
 * and begins that seat's next turn. The match's own turn counts up every `ticks` ticks.
 */
export function live(options: Pace = {}): TurnPolicy {
  const pace = paceOf({ tickMs: 250, ...options });
  return {
    ...pace,
    name: "live",
    budget: TIME,
    realTime: true,
    begin(turns) {
      turns.giveTurn(turns.sides);
      turns.set({ planning: true, running: true });
    },
    onEnded(turns, seat) {
      if (seat === undefined) return;
      turns.handOver(seat);
      turns.renew(seat);
    },
    onTick(turns) {
      turns.age(1);
      if (turns.tick < pace.ticksPerTurn) return;
      turns.nextTurn();
      if (!turns.changePhase()) turns.publishTurnBegan();
    },
  };
}
