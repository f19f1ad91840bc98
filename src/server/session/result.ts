import { dailyTryOf } from "../engine/definition/daily.ts";
import { readVariable } from "../engine/definition/variable.ts";
import type { MatchResult, SeatResult } from "../store/match-results.ts";
import type { MatchSession } from "./match-session.ts";
import { RosterPicks } from "./picks.ts";

/** Undefined until the match is over. */
export function resultOf({ match, record, roster, game }: MatchSession): MatchResult | undefined {
  if (!match?.outcome) return undefined;
  const { summary: _, ...outcome } = match.outcome;
  const picks = new RosterPicks(game.info, roster).current;
  const { notes } = match.facts;
  const seats = roster.all.map(({ side, name, guest, ticketHash }, seat): SeatResult => {
    const { statistics, achievements } = match.ledger(seat);
    return {
      side,
      name,
      profile: guest?.profile ?? null,
      isBot: ticketHash === null,
      resigned: match.turns.seats[seat]?.resigned === true,
      score: null,
      isFirstTry: readVariable(notes, dailyTryOf(seat))?.counts === true,
      picks: picks?.seats[seat] ?? {},
      statistics,
      achievements,
    };
  });
  return {
    level: record.level.name,
    day: record.day ?? null,
    policy: record.terms.policy,
    picks: picks?.match ?? {},
    turns: match.turns.turn,
    outcome,
    seats,
  };
}
