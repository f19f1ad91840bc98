/**
 * The tickets that this browser holds. A tab keeps its own, and returns to that seat unasked. The browser keeps one only
 * until the server says that the seat is its profile's, which leaves those that nothing but a ticket opens.
 */
import { read, readList, write, writeList } from "./browser-storage.ts";

const HELD = "takeback.held";
const TICKET = "takeback.ticket.";
/** The first release kept these, and a ticket for each invite. */
const RELEASED = { matches: "takeback.matches", laterSeats: "takeback.later-seats." } as const;

export interface HeldSeat {
  readonly invite: string;
  readonly ticket: string;
  /** The player's name and the game's title, or "" if they are not known. */
  readonly name: string;
  readonly title: string;
  /** It is off the list until it is the player's move in a later turn than this. */
  readonly hiddenIn?: number | undefined;
}

export function ticketOfTab(invite: string): string | null {
  return read("sessionStorage", TICKET + invite);
}

/** Of this tab's seat, or else of one that the browser holds. */
export function ownTicket(invite: string): string | null {
  return ticketOfTab(invite) ?? heldSeats().find((seat) => seat.invite === invite)?.ticket ?? null;
}

/** The latest first. */
export function heldSeats(): HeldSeat[] {
  const held = readList(HELD, hasTexts("invite", "ticket", "name", "title"));
  const keys = releasedKeys();
  if (keys.length === 0) return held;
  const isNew = ({ ticket }: HeldSeat): boolean => !held.some((seat) => seat.ticket === ticket);
  const all = [...held, ...releasedSeats(keys).filter(isNew)];
  writeList(HELD, all);
  // Not if the storage was too full to take the new list.
  if (localStorage.getItem(HELD) === read("localStorage", HELD))
    for (const key of keys) write("localStorage", key, null);
  return all;
}

export function saveSeat(seat: HeldSeat): void {
  write("sessionStorage", TICKET + seat.invite, seat.ticket);
  const held = heldSeats();
  const before = held.find(({ ticket }) => ticket === seat.ticket);
  writeList(HELD, [{ ...before, ...seat }, ...held.filter((each) => each !== before)]);
}

/** The browser's other seats in that match stay. */
export function forgetSeat(invite: string, ticket: string): void {
  if (ticketOfTab(invite) === ticket) write("sessionStorage", TICKET + invite, null);
  dropTickets([ticket]);
}

/** A tab keeps its own. */
export function dropTickets(tickets: readonly string[]): void {
  const kept = heldSeats().filter(({ ticket }) => !tickets.includes(ticket));
  if (tickets.length > 0) writeList(HELD, kept);
}

/** Without a turn, the match's seats are back on the list. */
export function hideHeld(invite: string, hiddenIn: number | undefined): void {
  const held = heldSeats().map((seat) => (seat.invite === invite ? { ...seat, hiddenIn } : seat));
  writeList(HELD, held);
}

function releasedKeys(): string[] {
  const starts = [TICKET, RELEASED.laterSeats, RELEASED.matches];
  try {
    return Object.keys(localStorage).filter((key) => starts.some((start) => key.startsWith(start)));
  } catch {
    return [];
  }
}

function releasedSeats(keys: readonly string[]): HeldSeat[] {
  const listed = readList(RELEASED.matches, hasTexts("invite", "title"));
  const invites = keys.flatMap((key) => (key.startsWith(TICKET) ? key.slice(TICKET.length) : []));
  return [...new Set([...listed.map(({ invite }) => invite), ...invites])].flatMap((invite) => {
    const title = listed.find((match) => match.invite === invite)?.title ?? "";
    const first = read("localStorage", TICKET + invite);
    const later = readList(RELEASED.laterSeats + invite, hasTexts("ticket", "name"));
    const seats = first === null ? later : [{ ticket: first, name: "" }, ...later];
    return seats.map(({ ticket, name }) => ({ invite, ticket, name, title }));
  });
}

function hasTexts<Key extends string>(...keys: Key[]): (item: unknown) => item is Record<Key, string> {
  return (item): item is Record<Key, string> => keys.every((key) => typeof Object(item)[key] === "string");
}
