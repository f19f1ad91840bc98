/** The seats that this browser can open: its profile's, and those that it holds by a ticket alone. */
import { LIMITS } from "../../../../shared/protocol/limits.ts";
import type { MyMatches } from "../../../../shared/protocol/my-matches.ts";
import { type MyMatch, type Player, RefusedError, type Server } from "../../connection/index.ts";
import { profileKey } from "../storage/browser-storage.ts";
import { dropTickets, type HeldSeat, heldSeats } from "../storage/seat-storage.ts";
import { resumeSeat } from "./resume-seat.ts";

/** One without `held` is the profile's. One without `match` is a seat that the server's index does not know. */
export type MySeat = { readonly invite: string } & (
  | { readonly match: MyMatch; readonly held?: undefined }
  | { readonly match: MyMatch | undefined; readonly held: HeldSeat }
);

export interface MySeats {
  readonly seats: readonly MySeat[];
  /** How far the server's clock is ahead of this device's. */
  readonly clockAheadMs: number;
}

/** In all matches, or in one. The tickets that turn out to be needless are dropped. */
export async function findSeats(server: Server, invite?: string): Promise<MySeats> {
  const held = heldIn(invite);
  const tickets = held.slice(0, LIMITS.ticketsListed).map(({ ticket }) => ticket);
  const answer = await server.mine({ profile: profileKey(), invite, tickets }).catch(noneIfRevoked);
  const needless = tickets.filter(
    (_, at) => answer.tickets?.[at] === "own" || answer.tickets?.[at] === "gone",
  );
  dropTickets(needless);
  if (needless.length > 0 && held.length > tickets.length) return findSeats(server, invite);

  const own = answer.matches.map((match): MySeat => ({ invite: match.invite, match }));
  const others = held.flatMap((seat, at): MySeat[] => {
    const standing = answer.tickets?.[at];
    const match = typeof standing === "object" ? standing : undefined;
    return needless.includes(seat.ticket) ? [] : [{ invite: seat.invite, match, held: seat }];
  });
  return { seats: [...own, ...others], clockAheadMs: answer.now - Date.now() };
}

/** What there is to offer when the server does not answer. */
export function seatsByTicket(invite?: string): MySeat[] {
  return heldIn(invite).map((held) => ({ invite: held.invite, match: undefined, held }));
}

export function openSeat(server: Server, { invite, match, held }: MySeat): Promise<Player> {
  return held
    ? resumeSeat(server, invite, held.ticket)
    : server.open(match.matchId, profileKey(), match.seat);
}

function heldIn(invite: string | undefined): HeldSeat[] {
  return heldSeats().filter((seat) => seat.invite === (invite ?? seat.invite));
}

function noneIfRevoked(error: unknown): MyMatches {
  if (error instanceof RefusedError && error.code === "revoked") return { now: Date.now(), matches: [] };
  throw error;
}
