import { createHash, randomBytes } from "node:crypto";

/** So many random bytes, as text that is safe in a link. */
export function secret(bytes: number): string {
  return randomBytes(bytes).toString("base64url");
}

/** A ticket names its match, so that any process can find the match from the ticket alone. */
export function newTicket(matchId: string): string {
  return `${matchId}.${secret(24)}`;
}

export function matchIdOf(ticket: string): string {
  return ticket.split(".")[0] ?? "";
}

/** Only this is stored, so that a copy of the store opens no seat. */
export function hashOf(ticket: string): string {
  return createHash("sha256").update(ticket).digest("base64url");
}
