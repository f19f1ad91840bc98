/**
 * A pause only puts off the next tick. The rules count ticks and never read a clock, so it leaves no trace in the
 * journal or in a replay, and nothing of it is stored.
 */
import { soloSeat } from "../../../shared/protocol/pause.ts";
import type { Connections } from "./connections.ts";
import type { MatchSession } from "./match-session.ts";

/** Whether a real-time match waits for its only human. One who is away, or has a stand-in, still counts. */
export function isPaused({ match, roster }: MatchSession, connections: Connections | undefined): boolean {
  if (!match?.policy.realTime || match.resolving) return false;
  const seat = soloSeat(roster.all.length, {
    bots: roster.seatsWhere(({ ticketHash }) => ticketHash === null),
    resigned: roster.seatsWhere((_, each) => match.turns.seats[each]?.resigned === true),
  });
  return seat !== undefined && connections?.wantsPause(seat) === true;
}
