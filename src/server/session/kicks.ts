/** Who may take a seat from its player. */
import { ok, type Reply, refuse } from "../../../shared/protocol/reply.ts";
import { HOST_SEAT } from "../../../shared/protocol/socket.ts";
import type { Match } from "../engine/match.ts";
import type { JournalEntry } from "../store/entry.ts";
import type { MatchRecord } from "../store/journal.ts";
import { NO_TICKET } from "../store/players.ts";
import { NOT_HOST, type Roster } from "./roster.ts";

export interface Seated {
  readonly record: MatchRecord;
  readonly roster: Roster;
  readonly match: Match | undefined;
}

const HOST_STAYS = refuse("host", "The host cannot give up the first seat.");
const NO_SUCH_SEAT = refuse("unknown-seat", "Nobody else sits in that seat.");

/** Whoever asks: a lobby needs its host, and a match that is over keeps its players. */
export function checkMayVacate({ match }: Seated, seat: number): Reply {
  if (!match) return seat === HOST_SEAT ? HOST_STAYS : ok;
  return match.outcome ? refuse("over", "The match is over.") : ok;
}

/** For one player, of another. */
export function checkMayKick(session: Seated, by: number, seat: number): Reply {
  const { record, roster, match } = session;
  if (by !== HOST_SEAT) return NOT_HOST;
  if (seat === HOST_SEAT || seat >= roster.all.length) return NO_SUCH_SEAT;
  if (match && record.terms.startsWhenFull)
    return refuse("not-host", "A match that started by itself has no host.");
  if (match?.turns.seats[HOST_SEAT]?.resigned)
    return refuse("not-host", "A host who has resigned cannot kick.");
  return checkMayVacate(session, seat);
}

/** For a player who was erased while the match could not be loaded, and whose seat nobody can open. */
export function kickOfErased(session: Seated): JournalEntry | undefined {
  const seat = session.roster.all.findLastIndex(({ ticketHash }) => ticketHash === NO_TICKET);
  return seat >= 0 && checkMayVacate(session, seat).ok ? { type: "kick", seat } : undefined;
}
