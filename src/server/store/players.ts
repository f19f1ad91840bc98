/** The indexes by which a player's matches are found: by name, and by the player's id. */
import type { JoinEntry, JournalEntry } from "./entry.ts";
import { hashOf } from "./hash.ts";
import { insertInto, type Step } from "./statement.ts";

/** Stands for the hash of an erased player's ticket. No ticket has it, and the seat is still not a bot's. */
export const NO_TICKET = "erased";

export interface Join {
  readonly id: string;
  readonly entry: JoinEntry;
}

const addNames = insertInto("players", { match_id: "text", name_hash: "text" }, "on conflict do nothing");
const addIds = insertInto(
  "player_matches",
  { match_id: "text", player: "text", name: "text" },
  "on conflict do nothing",
);

/** A player's id is their profile's, or without one the hash of their ticket. Null for a bot, and after erasure. */
export function playerOf(seated: Pick<JoinEntry, "guest"> & { ticketHash: string | null }): string | null {
  return seated.ticketHash === NO_TICKET ? null : (seated.guest?.profile ?? seated.ticketHash);
}

/** Alike for every case and spelling of a name. Being a hash, it is text that both databases take and compare alike. */
export function nameHashOf(name: string): string {
  return hashOf(name.normalize("NFKC").toUpperCase().toLowerCase());
}

export function joinsIn(id: string, entries: readonly JournalEntry[]): Join[] {
  return entries.flatMap((entry) => (entry.type === "join" ? { id, entry } : []));
}

/** Postgres refuses a NUL in a text, and an index must not be what fails a write that the journal would take. */
function textOf(name: string): string {
  return name.replaceAll("\0", "\ufffd");
}

export function playerSteps(joins: readonly Join[]): Step[] {
  const known = joins.filter(({ entry }) => playerOf(entry) !== null);
  return [
    addNames(known.map(({ id, entry }) => ({ match_id: id, name_hash: nameHashOf(entry.name) }))),
    addIds(
      known.map(({ id, entry }) => ({ match_id: id, player: playerOf(entry), name: textOf(entry.name) })),
    ),
  ];
}
