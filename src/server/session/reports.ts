/** A report holds the server's own copy of the words, so that nobody can be reported for what they did not say. */
import type { ReportRequest } from "../../../shared/protocol/moderation.ts";
import { type Answer, refuse } from "../../../shared/protocol/reply.ts";
import { playerOf } from "../store/players.ts";
import type { NewReport } from "../store/reports.ts";
import type { MatchSession } from "./match-session.ts";

interface Reporter {
  /** Whose chat they hear. */
  readonly side: string;
  /** Null for a spectator. */
  readonly ticketHash: string | null;
}

interface Reported {
  readonly player: string | null;
  readonly name: string;
  readonly text: string | null;
}

const UNKNOWN_LINE = refuse("unknown-line", "The chat no longer shows that line.");
const NO_PLAYER = refuse("unknown-seat", "No player sits in that seat.");
const OWN = refuse("invalid", "You cannot report yourself.");

export function reportFrom(
  session: MatchSession,
  { side, ticketHash }: Reporter,
  request: ReportRequest,
): Answer<{ readonly report: NewReport }> {
  const { record, roster } = session;
  const reported = "line" in request ? lineIn(session, side, request.line) : nameIn(session, request.arrival);
  if (!reported) return "line" in request ? UNKNOWN_LINE : NO_PLAYER;
  const { player, name, text } = reported;
  if (player === null) return NO_PLAYER;
  const own = roster.all.find((each) => ticketHash !== null && each.ticketHash === ticketHash);
  const ownId = own && playerOf(own);
  if (ownId === player) return OWN;
  const reporter = own && ownId ? { player: ownId, name: own.name } : null;
  const reason = request.reason ?? null;
  return {
    ok: true,
    report: { matchId: record.id, game: record.game, player, name, text, reporter, reason },
  };
}

function nameIn({ roster }: MatchSession, arrival: number): Reported | undefined {
  const occupant = roster.all.find((each) => each.arrival === arrival);
  return occupant && { player: playerOf(occupant), name: occupant.name, text: null };
}

function lineIn({ chat, roster }: MatchSession, side: string, id: number): Reported | undefined {
  const found = chat.find(side, id);
  if (!found) return undefined;
  const { seat, name, text, at } = found.line;
  // The first release did not store who spoke, but the seat's player may still be the same.
  const occupant = roster.all[seat];
  const player = found.speaker ?? (occupant?.name === name ? playerOf(occupant) : null);
  return { player, name, text: at === null ? text : "(a ping)" };
}
