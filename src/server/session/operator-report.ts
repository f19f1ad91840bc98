import type { Outcome } from "../../../shared/protocol/frame.ts";
import type { Setup } from "../../../shared/protocol/requests.ts";
import type { MatchData } from "../engine/match-data.ts";
import { playerOf } from "../store/players.ts";
import type { MatchRunner } from "./match-runner.ts";
import { setupOf } from "./setup-of-record.ts";

interface SeatReport {
  /** Null for a bot, and for one who has been erased. */
  readonly player: string | null;
  readonly name: string;
  readonly side: string;
  readonly bot: boolean;
  readonly connected: boolean;
}

/** A match as an operator sees it: with all that is hidden, but with nothing that opens a seat or a profile. */
export interface OperatorReport {
  readonly setup: Setup;
  readonly seats: readonly SeatReport[];
  readonly spectators: number;
  readonly turn: number | null;
  readonly deadline: number | null;
  readonly outcome: Outcome | null;
  /** In the engine's own format, which may change. Null in the lobby. */
  readonly state: MatchData | null;
}

export function reportOf(runner: MatchRunner): OperatorReport {
  const { record, roster, match, deadline } = runner.session;
  return {
    setup: setupOf(record),
    seats: roster.all.map(({ name, side, ticketHash, guest, stoodIn }, seat) => ({
      player: playerOf({ ticketHash, guest }),
      name,
      side,
      bot: ticketHash === null || stoodIn,
      connected: runner.isConnected(seat),
    })),
    spectators: runner.spectators,
    turn: match?.turns.turn ?? null,
    deadline,
    outcome: match?.outcome ?? null,
    state: match?.toJSON() ?? null,
  };
}
