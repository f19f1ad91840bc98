import type { Logger } from "pino";
import { LIMITS } from "../../../shared/protocol/limits.ts";
import type { MyMatch, MyMatches, TicketStanding } from "../../../shared/protocol/my-matches.ts";
import { refuse } from "../../../shared/protocol/reply.ts";
import type { HideRequest, MineRequest, OpenRequest } from "../../../shared/protocol/requests.ts";
import { fromStore, refused } from "../session/refusals.ts";
import { hashOf } from "../store/hash.ts";
import type { Journal } from "../store/journal.ts";
import type { Profiles } from "./profiles.ts";
import type { SeatBackfill } from "./seat-backfill.ts";
import { furtherTicket, isSecret, matchIdOf } from "./tickets.ts";

interface ProfileMatchesOptions {
  readonly journal: Journal;
  readonly profiles: Profiles;
  readonly backfill: SeatBackfill;
  readonly log: Logger;
}

/** Just after an upgrade, a request waits this long for the older matches to be indexed, and then does without the rest. */
export const BACKFILL_WAIT_MS = 3000;

/** The same whether or not there is such a match. */
const NOT_YOURS = refuse("unknown-match", "This profile has no seat in such a match.");

/** A profile's matches, from the store's index of seats. It loads none, and any node can answer. */
export class ProfileMatches {
  readonly #options: ProfileMatchesOptions;

  constructor(options: ProfileMatchesOptions) {
    this.#options = options;
  }

  async list({ profile: key, invite, tickets }: MineRequest): Promise<MyMatches> {
    const { log } = this.#options;
    const members = await this.#membersOf(key);
    const matches = await fromStore(this.#matchesOf(members, invite), log);
    const standings = tickets && (await fromStore(this.#standingsOf(tickets, members), log));
    return { now: Date.now(), matches, tickets: standings };
  }

  /** A ticket of this key's own for the seat. Asking again gives the same one. */
  async ticketFor({ matchId, profile: key, seat }: OpenRequest): Promise<string> {
    const { journal, log } = this.#options;
    const members = await this.#membersOf(key);
    const seats = isSecret(matchId) ? await fromStore(journal.seats.seatsIn(matchId, members), log) : [];
    const found = seats.find(({ standing }) => standing.seat === (seat ?? standing.seat));
    if (!found) throw refused(NOT_YOURS);
    const ticket = furtherTicket(matchId, key, found.ticketHash);
    await fromStore(journal.seats.addTicket(matchId, hashOf(ticket), found.ticketHash), log);
    return ticket;
  }

  async hide({ matchId, profile: key, hidden = true }: HideRequest): Promise<void> {
    const { journal, log } = this.#options;
    const members = await this.#membersOf(key);
    const isTheirs =
      isSecret(matchId) && (await fromStore(journal.seats.setHidden(matchId, members, hidden), log));
    if (!isTheirs) throw refused(NOT_YOURS);
  }

  /** In the whole list, a match in which they have several seats comes once, with the most pressing of them. */
  async #matchesOf(members: readonly string[], invite: string | undefined): Promise<MyMatch[]> {
    const { journal } = this.#options;
    if (invite !== undefined)
      return isSecret(invite) ? journal.seats.list(members, LIMITS.myMatches, invite) : [];
    const seats = await journal.seats.list(members, LIMITS.myMatches);
    return seats.filter(
      ({ matchId }, index) => seats.findIndex((each) => each.matchId === matchId) === index,
    );
  }

  /** One at a time, so that a request holds no more than one of the store's connections. */
  async #standingsOf(tickets: readonly string[], members: readonly string[]): Promise<TicketStanding[]> {
    const standings: TicketStanding[] = [];
    for (const ticket of tickets) {
      const id = matchIdOf(ticket);
      const seat = isSecret(id) ? await this.#options.journal.seats.seatOf(id, hashOf(ticket)) : undefined;
      if (seat) standings.push(members.includes(seat.profile) ? "own" : seat.match);
      else standings.push(seat === null ? "unlisted" : "gone");
    }
    return standings;
  }

  async #membersOf(key: string): Promise<readonly string[]> {
    const { profiles, backfill } = this.#options;
    const { members } = await profiles.identify(key);
    await backfill.waitAtMost(BACKFILL_WAIT_MS);
    return members;
  }
}
