import type { Outcome } from "./frame.ts";

export interface OtherPlayer {
  readonly name: string;
  readonly side: string;
  readonly isBot: boolean;
  /** Whether the match waits for that seat, as far as this one may know. */
  readonly isAwaited: boolean;
}

/** How a match stands for one seat. All of it is in that seat's frames too. */
export interface Standing {
  readonly stage: "lobby" | "playing" | "over";
  readonly seat: number;
  readonly side: string;
  readonly name: string;
  /** The seat's own. */
  readonly turn: number;
  /** The match waits for this seat: to end its turn, to answer a prompt, or as the host of a full lobby to start. */
  readonly yourMove: boolean;
  /** When the time is up for what the match waits for, in milliseconds since 1970. */
  readonly deadline: number | null;
  /** Without its summary. */
  readonly outcome: Outcome | null;
  readonly others: readonly OtherPlayer[];
  /** It has resigned or forfeited, or its side is out. */
  readonly isOut: boolean;
  /** It is out for having missed too many turns. */
  readonly forfeited?: true | undefined;
  /** A bot plays it until its player is back. */
  readonly stoodIn: boolean;
}

/** One of a profile's matches. */
export interface MyMatch extends Standing {
  readonly matchId: string;
  readonly invite: string;
  readonly game: string;
  /** The one that it began on. */
  readonly level: string;
}

/**
 * How a ticket's seat stands. `own`: it is one of the profile's. `gone`: the server no longer has the match. `unlisted`:
 * the index has no such seat, as for a player without a profile, so only opening it will tell.
 */
export type TicketStanding = MyMatch | "own" | "gone" | "unlisted";

/** The answer to `POST /api/mine`. */
export interface MyMatches {
  /** The server's clock, to set deadlines against. */
  readonly now: number;
  /** The most pressing first. */
  readonly matches: readonly MyMatch[];
  /** One for each of the request's `tickets`. */
  readonly tickets?: readonly TicketStanding[] | undefined;
}
