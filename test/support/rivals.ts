import { ascii, won } from "takeback";
import type { Player } from "takeback/client";
import { stepCounter } from "takeback/kit";
import { pawn, RED, sandbox } from "./sandbox.ts";

/** The node on which blue wins. */
export const GOAL = 3;

/** Blue and red, with two seats each, out of each other's sight. */
export function rivals(changes: Parameters<typeof sandbox>[0] = {}) {
  return sandbox({
    minPlayers: 2,
    handlers: [stepCounter],
    levels: { field: ascii(`@....#....R\n@....#....R${RED}`) },
    outcome: (world) => (world.all(pawn).some(({ at }) => at === GOAL) ? won("blue") : undefined),
    bot: ({ actors: [actor], planned }) =>
      planned === 0 && actor ? { type: "wait", actor: actor.id } : "endTurn",
    ...changes,
  });
}

export const walk = (player: Player, to: number) => ({ type: "move", actor: player.view.actors[0], to });

/** Each of them ends the turn, and sees the next begin or the match end. */
export async function playTurn(...players: Player[]) {
  const { turn } = players[0].view;
  for (const player of players) await player.endTurn();
  await Promise.all(
    players.map((player) => player.until((view) => view.turn > turn || view.phase === "over")),
  );
}
