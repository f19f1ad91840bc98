/**
 * A match's address holds its invite in the fragment, which browsers send to no server. It never
 * holds a ticket, so a player who shares the address does not give away the seat.
 */

export function inviteIn(fragment: string): string | null {
  return new URLSearchParams(fragment.replace(/^#/, "")).get("join") || null;
}

export function fragmentFor(invite: string): string {
  return `#${new URLSearchParams({ join: invite })}`;
}

export function inviteLink(base: string, invite: string): string {
  return `${base.replace(/\/+$/, "")}/${fragmentFor(invite)}`;
}
