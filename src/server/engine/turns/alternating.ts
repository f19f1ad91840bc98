import { POINTS } from "./budget.ts";
import { type Pace, PLANNING, paceOf, RESOLVING, type TurnControl, type TurnPolicy } from "./turn-policy.ts";

/** Ends the turn of a side whose actors would never run out of steps. */
const MAX_TICKS = 1000;

/** One side at a time. It can have its queue carried out, see the result, and go on with the points left. */
export function alternating(options: Pace = {}): TurnPolicy {
  const pace = paceOf(options);
  const giveTurnTo = (turns: TurnControl, index: number): void => {
    turns.giveTurn(turns.sides.slice(index, index + 1));
    // A side of brains has no seat to wait for.
    turns.set(turns.seated ? PLANNING : RESOLVING);
  };
  return {
    ...pace,
    name: "alternating",
    budget: POINTS,
    realTime: false,
    begin: (turns) => giveTurnTo(turns, 0),
    onEnded(turns) {
      if (turns.allEnded) carryOut(turns);
    },
    onCommit: carryOut,
    onTick(turns, busy) {
      if (isPlayingOut(turns, busy, pace.ticksPerTurn)) return;
      if (!turns.allEnded) return turns.set(PLANNING);
      const next = (turns.sides.findIndex((side) => turns.current.includes(side)) + 1) % turns.sides.length;
      if (next > 0) return giveTurnTo(turns, next);
      turns.nextTurn();
      // By a fixed amount: ageing per tick would tell a side how long its enemies' hidden moves took.
      turns.age(pace.ticksPerTurn);
      turns.beginRound();
    },
  };
}

export function carryOut(turns: TurnControl, seat?: number): void {
  turns.handOver(seat);
  turns.set(RESOLVING);
}

/** Brains get a fixed number of ticks. Otherwise how far one got would depend on its hidden colleagues. */
export function isPlayingOut(turns: TurnControl, busy: boolean, ticksPerTurn: number): boolean {
  return turns.seated ? busy && turns.tick < MAX_TICKS : turns.tick < ticksPerTurn;
}
