/** How a match stands for each seat whose player has a profile. It reads public facts only, as a seat's frame shows them. */
import { sameJson } from "../../../shared/json.ts";
import type { Outcome } from "../../../shared/protocol/frame.ts";
import { hasLongTurns } from "../../../shared/protocol/limits.ts";
import type { OtherPlayer } from "../../../shared/protocol/my-matches.ts";
import { HOST_SEAT } from "../../../shared/protocol/socket.ts";
import type { Match } from "../engine/match.ts";
import type { TurnData } from "../engine/turns/turns.ts";
import type { SeatChanges, SeatRow } from "../store/seats.ts";
import type { MatchSession } from "./match-session.ts";
import type { RosterData } from "./roster.ts";

/** A running session and a stored snapshot both give these. */
export interface PublicFacts {
  readonly players: readonly Pick<
    RosterData[number],
    "name" | "side" | "ticketHash" | "guest" | "stoodIn" | "forfeited"
  >[];
  readonly capacity: number;
  readonly deadline: number | null;
  /** Undefined in the lobby. */
  readonly match?: PlayFacts | undefined;
}

interface PlayFacts {
  readonly turns: TurnData;
  readonly outcome: Outcome | null;
  readonly waitsForNobody: boolean;
  /** The seat that an open prompt asks. */
  readonly asked: number | undefined;
  moveKey(seat: number): string;
  isOut(seat: number): boolean;
}

export function standingsIn({ roster, record, match, deadline }: MatchSession): SeatRow[] {
  if (!roster.all.some(({ guest }) => guest)) return [];
  const facts = match && {
    turns: match.turns,
    outcome: match.outcome,
    // Real time stands still with nobody there, and in a match over days the players have to be told so.
    waitsForNobody: match.policy.realTime && !hasLongTurns(record),
    asked: match.prompt?.seat,
    moveKey: (seat: number) => moveKeyOf(match, seat),
    isOut: (seat: number) => match.sitsOut(seat),
  };
  return standingsOf({ players: roster.all, capacity: record.capacity, deadline, match: facts });
}

/** Another seat's prompt only interrupts a move, and a stretch of real time counts as one. */
function moveKeyOf(match: Match, seat: number): string {
  if (match.prompt?.seat === seat) return match.turnKey;
  return match.policy.realTime ? `real time ${match.turns.phase}` : match.planKey;
}

export function standingsOf(facts: PublicFacts): SeatRow[] {
  const { players, match, deadline } = facts;
  const stage = match ? (match.outcome ? "over" : "playing") : "lobby";
  const outcome = match?.outcome ? { ...match.outcome, summary: undefined } : null;
  return players.flatMap(({ name, side, ticketHash, guest, stoodIn, forfeited }, seat) => {
    if (!guest || ticketHash === null) return [];
    const others = players.flatMap((other, index): OtherPlayer[] => {
      // Only its own side is told whom a prompt asks.
      const mayKnow = match?.asked === undefined || other.side === side;
      const isAwaited = mayKnow && awaits(facts, index);
      return index === seat
        ? []
        : [{ name: other.name, side: other.side, isBot: other.ticketHash === null, isAwaited }];
    });
    const [turn, isOut] = [match?.turns.seats[seat]?.turn ?? 1, match?.isOut(seat) ?? false];
    const yourMove = !stoodIn && awaits(facts, seat);
    const standing = {
      stage,
      seat,
      side,
      name,
      turn,
      yourMove,
      deadline,
      outcome,
      others,
      isOut,
      ...(forfeited && { forfeited }),
      stoodIn,
    } as const;
    return {
      profile: guest.profile,
      ticketHash,
      moveKey: yourMove ? (match?.moveKey(seat) ?? stage) : "",
      standing,
    };
  });
}

/** A side's commit is its own secret, so its seat is awaited for as long as it has not ended its turn. */
function awaits({ players, capacity, match }: PublicFacts, seat: number): boolean {
  if (!match) return seat === HOST_SEAT && players.length === capacity;
  if (match.outcome) return false;
  if (match.asked !== undefined) return match.asked === seat;
  const { seats, current, initiative } = match.turns;
  const { side = "", ended = true } = seats[seat] ?? {};
  const isCurrent = initiative ? initiative.active?.seat === seat : current.includes(side);
  return isCurrent && !ended && !match.waitsForNobody && !match.isOut(seat);
}

/** Undefined if there are none. With `isWhole`, each row counts as changed. */
export function seatChanges(
  before: readonly SeatRow[],
  after: readonly SeatRow[],
  isWhole: boolean,
): SeatChanges | undefined {
  const changed = after.filter((row, index) => isWhole || !sameJson(row, before[index]));
  const gone = before
    .map(({ ticketHash }) => ticketHash)
    .filter((hash) => !after.some((row) => row.ticketHash === hash));
  return changed.length + gone.length > 0 ? { changed, gone } : undefined;
}
