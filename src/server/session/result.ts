import { hasLongTurns } from "../../../shared/protocol/limits.ts";
import { dailyTryOf } from "../engine/definition/daily.ts";
import { readVariable } from "../engine/definition/variable.ts";
import type { JournalEntry } from "../store/entry.ts";
import type { Concession, FinalSeat, FinalState } from "../store/match-results.ts";
import type { MatchSession } from "./match-session.ts";
import { RosterPicks } from "./picks.ts";

/** Undefined until the match is over. */
export function resultOf({ match, record, roster, game }: MatchSession): FinalState | undefined {
  if (!match?.outcome) return undefined;
  const { summary: _, ...outcome } = match.outcome;
  const picks = new RosterPicks(game.info, roster).current;
  const { notes } = match.facts;
  const seats = roster.all.map(({ side, name, guest, ticketHash }, seat): FinalSeat => {
    const { statistics, achievements } = match.ledger(seat);
    return {
      side,
      name,
      profile: guest?.profile ?? null,
      isBot: ticketHash === null,
      resigned: match.turns.seats[seat]?.resigned === true,
      score: match.score(seat) ?? null,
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
    leaderboard: game.info.leaderboard,
    seats,
  };
}

/**
 * What the host concedes by this entry, which is yet to be applied. A bot takes a kicked player's seat and so ends the
 * rating of the match, and the host could then abandon it. So it is the kick that costs the loss, unless that player had
 * stopped playing.
 */
export function concessionBy(
  { match, roster, record }: MatchSession,
  entry: JournalEntry,
  isConnected: (seat: number) => boolean,
): Concession | undefined {
  if (!match || entry.type !== "intent" || entry.intent.action.type !== "kick") return undefined;
  const { seat } = entry.intent.action;
  const [host, kicked] = [roster.all[entry.seat], roster.all[seat]];
  if (!host?.guest || !kicked || match.sitsOut(seat)) return undefined;
  const isWhole = (side: string): boolean => roster.all.every((each) => each.side !== side || each.guest);
  const opponents =
    kicked.side === host.side ? roster.sidesTaken.filter((side) => side !== host.side) : [kicked.side];
  const isRated =
    isWhole(host.side) && opponents.some(isWhole) && kicked.guest?.profile !== host.guest.profile;
  const isPlaying = isConnected(seat) || (hasLongTurns(record) && !kicked.stoodIn && !kicked.missed);
  return isRated && isPlaying ? { profile: host.guest.profile, name: host.name } : undefined;
}
