import { createHmac, randomBytes } from "node:crypto";

const TICKET_LENGTH = 32;

/** Random bytes as URL-safe text. */
export function secret(bytes: number): string {
  return randomBytes(bytes).toString("base64url");
}

/** Whether a text could have come from `secret`. No other is worth looking up. */
export function isSecret(text: string): boolean {
  return /^[\w-]+$/.test(text);
}

/**
 * A ticket names its match, so that any process can find the match from the ticket alone. The same attempt
 * to join gives the same ticket.
 */
export function newTicket(matchId: string, attempt = secret(24)): string {
  return `${matchId}.${createHmac("sha256", attempt).update(matchId).digest("base64url").slice(0, TICKET_LENGTH)}`;
}

const FURTHER = "own-";

/** One with which a profile's key opens a seat. Its form tells it from a seat's own, which so costs no look-up. */
export function furtherTicket(matchId: string, key: string, seatHash: string): string {
  return newTicket(matchId, `${key} ${seatHash}`).replace(".", `.${FURTHER}`);
}

export function isFurtherTicket(ticket: string): boolean {
  return ticket.split(".")[1]?.length === FURTHER.length + TICKET_LENGTH;
}

/** Lets a spectator see one side's view. It reveals nothing of the seed, and each kick on the side voids it. */
export function sideKeyOf(seed: string, side: string, kicks: number): string {
  return createHmac("sha256", seed).update(`spectator ${kicks} of ${side}`).digest("base64url").slice(0, 22);
}

export function matchIdOf(ticket: string): string {
  return ticket.split(".")[0] ?? "";
}
