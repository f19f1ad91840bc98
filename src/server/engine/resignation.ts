import { capitalised } from "../../../shared/capitalised.ts";
import type { Outcome } from "../../../shared/protocol/frame.ts";
import { PUBLIC } from "./perception/view.ts";
import type { Simulation } from "./simulation.ts";
import type { Turns } from "./turns/turns.ts";

const YOU_RESIGNED = "You have resigned.";

/**
 * A seat leaves the match. Its actors pass to a teammate. Without one they leave too, unless that leaves fewer than
 * two sides, which ends the match.
 */
export function resign(simulation: Simulation, turns: Turns, seat: number): void {
  const leaver = turns.seat(seat);
  leaver.resigned = true;
  leaver.ended = true;
  simulation.sides.find(({ name }) => name === leaver.side)?.planner.commands.dismiss(seat);

  const stays = ({ resigned, side }: typeof leaver): boolean => !resigned && !simulation.isOut(side);
  const { seats } = turns.data;
  const heir = seats.findIndex((other) => stays(other) && other.side === leaver.side);
  const sides = [...new Set(seats.filter(stays).map(({ side }) => side))];
  if (heir < 0 && sides.length < 2) {
    simulation.end(outcomeOfResigning(leaver.side, sides, turns));
    return;
  }
  simulation.change((world) => {
    for (const actor of simulation.state.handles.all.filter(
      (entity) => entity.seat === seat && !entity.kind.per,
    )) {
      if (heir < 0) world.remove(actor);
      else simulation.state.transactions.update(actor.id, { seat: heir });
    }
  });
}

function outcomeOfResigning(leaver: string, winners: readonly string[], { data }: Turns): Outcome {
  if (winners.length === 0) {
    const text = "The players have given up.";
    return data.seats.length > 1 ? { winners, text } : { winners, text, texts: { [leaver]: YOU_RESIGNED } };
  }
  const readers = [PUBLIC, ...data.seats.map(({ side }) => side)];
  const hasTeammates = data.seats.filter(({ side }) => side === leaver).length > 1;
  const own = hasTeammates ? "Your side has resigned." : YOU_RESIGNED;
  const texts = readers.map((side) => [side, side === leaver ? own : `${capitalised(leaver)} has resigned.`]);
  return { winners, text: "The other side has resigned.", texts: Object.fromEntries(texts) };
}
