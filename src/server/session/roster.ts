import type { Seen } from "../../../shared/protocol/away.ts";
import type { Picks } from "../../../shared/protocol/choice.ts";
import { ok, type Reply, refuse } from "../../../shared/protocol/reply.ts";
import type { JoinEntry } from "../store/entry.ts";
import { Receipts, type ReceiptsData } from "./receipts.ts";

interface Occupant {
  readonly name: string;
  /** How many took a seat before it. Unlike the seat's number, it never changes or passes to another. */
  readonly arrival: number;
  readonly guest?: JoinEntry["guest"];
  readonly receipts: Receipts;
  /** Null for a bot. */
  readonly ticketHash: string | null;
  side: string;
  epoch: number;
  /** What has been picked for it in the lobby. The host's also has what was picked for the match. */
  picks?: Picks | undefined;
  /** How many of the journal's entries its player has caused, if any. */
  entries?: number;
  /** Whether a bot plays the seat until its player is back. */
  stoodIn: boolean;
  /** With long turns: how many its player has missed in a row, and the key of the last in which they acted. */
  missed?: number | undefined;
  actedIn?: string | undefined;
  forfeited?: true;
  /** Where the match stood when its player last acted or opened the seat. The first release stored none. */
  seen?: Seen | undefined;
  /** Whether it is the bot that took the seat of a kicked player. */
  readonly inherited?: boolean;
}

interface OccupantData extends Omit<Occupant, "receipts" | "arrival"> {
  readonly receipts: ReceiptsData;
  /** The first release stored none. */
  readonly arrival?: number;
}

export type RosterData = readonly OccupantData[];

export const NOT_HOST = refuse("not-host", "Only the host can do that.");
export const FULL = refuse("full", "Every seat in that match is taken.");

/** Who sits in which seat, and on which side. */
export class Roster {
  /** The side of each seat that the level has room for. */
  readonly #offered: readonly string[];
  readonly #occupants: Occupant[];
  #arrivals: number;

  constructor(offered: readonly string[], data: RosterData, arrivals = data.length) {
    this.#offered = offered;
    this.#occupants = data.map((occupant, seat) => ({
      ...occupant,
      arrival: occupant.arrival ?? seat,
      receipts: new Receipts(occupant.receipts),
    }));
    this.#arrivals = arrivals;
  }

  /** How many have taken a seat, those who have left included. */
  get arrivals(): number {
    return this.#arrivals;
  }

  get all(): readonly Readonly<Occupant>[] {
    return this.#occupants;
  }

  get sidesOffered(): string[] {
    return [...new Set(this.#offered)];
  }

  get sidesTaken(): string[] {
    return [...new Set(this.#occupants.map(({ side }) => side))];
  }

  at(seat: number): Occupant {
    const occupant = this.#occupants[seat];
    if (!occupant) throw new RangeError(`Nobody sits in seat ${seat}.`);
    return occupant;
  }

  seatsWhere(test: (occupant: Occupant, seat: number) => boolean): number[] {
    const seats: number[] = [];
    this.#occupants.forEach((occupant, seat) => {
      if (test(occupant, seat)) seats.push(seat);
    });
    return seats;
  }

  seatOf(ticketHash: string): number | undefined {
    return this.seatsWhere((occupant) => occupant.ticketHash === ticketHash)[0];
  }

  /** Seats a player, or without one a bot. Unless a side is named, it is the one with the fewest. */
  add(player?: JoinEntry, side = this.#emptiestSide()): Reply {
    if (side === undefined) return FULL;
    const verdict = this.#checkRoomOn(side);
    if (verdict.ok) this.#occupants.push(newOccupant(side, this.#arrivals++, this.#botName(), player));
    return verdict;
  }

  /** Adds the bots that a game for so many needs, on as many sides if the level has them. */
  fillTo(players: number): void {
    const sides = Math.min(players, this.sidesOffered.length);
    while (this.#occupants.length < players || this.sidesTaken.length < sides) {
      if (!this.add().ok) return;
    }
  }

  move(seat: number, side: string): Reply {
    const verdict = this.at(seat).side === side ? ok : this.#checkRoomOn(side);
    if (verdict.ok) this.at(seat).side = side;
    return verdict;
  }

  countEntry(seat: number): void {
    const occupant = this.at(seat);
    occupant.entries = (occupant.entries ?? 0) + 1;
  }

  /** The later seats move up, so this is for the lobby only. */
  remove(seat: number): void {
    this.#occupants.splice(seat, 1);
  }

  /** The seat's ticket opens it no more. */
  giveToBot(seat: number): void {
    const { side, arrival, picks } = this.at(seat);
    this.#occupants[seat] = { ...newOccupant(side, arrival, this.#botName()), picks, inherited: true };
  }

  /** How many of a side's players were kicked in mid-match. */
  kicksOn(side: string): number {
    return this.seatsWhere((occupant) => occupant.side === side && occupant.inherited === true).length;
  }

  toJSON(): RosterData {
    return this.#occupants.map((occupant) => ({ ...occupant, receipts: occupant.receipts.toJSON() }));
  }

  #botName(): string {
    let number = 1;
    while (this.#occupants.some(({ name }) => name === `Bot ${number}`)) number += 1;
    return `Bot ${number}`;
  }

  #countOn(side: string): number {
    return this.seatsWhere((occupant) => occupant.side === side).length;
  }

  #checkRoomOn(side: string): Reply {
    const room = this.#offered.filter((offered) => offered === side).length;
    if (room === 0) return refuse("unknown-side", `The sides are: ${this.sidesOffered.join(", ")}.`);
    return this.#countOn(side) < room ? ok : refuse("side-full", "Every seat on that side is taken.");
  }

  #emptiestSide(): string | undefined {
    const open = this.sidesOffered.filter((side) => this.#checkRoomOn(side).ok);
    return open.sort((a, b) => this.#countOn(a) - this.#countOn(b))[0];
  }
}

function newOccupant(side: string, arrival: number, botName: string, player?: JoinEntry): Occupant {
  const { name = botName, ticketHash = null, guest, picks } = player ?? {};
  return {
    name,
    arrival,
    ticketHash,
    guest,
    picks,
    side,
    epoch: 0,
    stoodIn: false,
    receipts: new Receipts(),
  };
}
