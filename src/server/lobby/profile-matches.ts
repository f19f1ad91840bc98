import type { Logger } from "pino";
import { LIMITS } from "../../../shared/protocol/limits.ts";
import type { MyMatches } from "../../../shared/protocol/my-matches.ts";
import { refuse } from "../../../shared/protocol/reply.ts";
import type { HideRequest, OpenRequest } from "../../../shared/protocol/requests.ts";
import { fromStore, refused } from "../session/refusals.ts";
import { hashOf } from "../store/hash.ts";
import type { Journal } from "../store/journal.ts";
import type { Profiles } from "./profiles.ts";
import type { SeatBackfill } from "./seat-backfill.ts";
import { furtherTicket, isSecret } from "./tickets.ts";

interface ProfileMatchesOptions {
  readonly journal: Journal;
  readonly profiles: Profiles;
  readonly backfill: SeatBackfill;
  readonly log: Logger;
}

/** Just after an upgrade, a request waits this long for the older matches to be indexed, and then does without the rest. */
const BACKFILL_WAIT_MS = 3000;

/** The same whether or not there is such a match. */
const NOT_YOURS = refuse("unknown-match", "This profile has no seat in such a match.");

/** A profile's matches, from the store's index of seats. It loads none, and any node can answer. */
export class ProfileMatches {
  readonly #options: ProfileMatchesOptions;

  constructor(options: ProfileMatchesOptions) {
    this.#options = options;
  }

  /** A match in which it has several seats comes once, with the most pressing of them. */
  async list(key: string): Promise<MyMatches> {
    const { journal, log } = this.#options;
    const seats = await fromStore(journal.seats.list(await this.#membersOf(key), LIMITS.myMatches), log);
    const matches = seats.filter(
      ({ matchId }, index) => seats.findIndex((each) => each.matchId === matchId) === index,
    );
    return { now: Date.now(), matches };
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

  async #membersOf(key: string): Promise<readonly string[]> {
    const { profiles, backfill, log } = this.#options;
    const { members } = await profiles.identify(key);
    await fromStore(backfill.finish(AbortSignal.timeout(BACKFILL_WAIT_MS)), log);
    return members;
  }
}
