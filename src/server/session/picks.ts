import type { LobbyChoice, LobbyPicks, Picks } from "../../../shared/protocol/choice.ts";
import { ok, type Reply, refuse } from "../../../shared/protocol/reply.ts";
import { HOST_SEAT } from "../../../shared/protocol/socket.ts";
import { checkPicks, withDefaults } from "../engine/definition/lobby.ts";
import { NOT_HOST, type Roster } from "./roster.ts";

interface Origin {
  /** From the journal. A stored pick that the game no longer offers is kept, and reads as the default. */
  readonly confirmed: boolean;
}

/** What has been picked in the lobby. It is kept with the seats, and so moves up with them. The host's has the match's too. */
export class RosterPicks {
  readonly #offered: readonly LobbyChoice[];
  readonly #roster: Roster;

  constructor(offered: readonly LobbyChoice[], roster: Roster) {
    this.#offered = offered;
    this.#roster = roster;
  }

  /** With the defaults filled in. Undefined if the game has nothing to pick. */
  get current(): LobbyPicks | undefined {
    const [offered, { all }] = [this.#offered, this.#roster];
    if (offered.length === 0) return undefined;
    return {
      match: withDefaults(offered, "match", all[HOST_SEAT]?.picks),
      seats: all.map(({ picks }) => withDefaults(offered, "seat", picks)),
    };
  }

  check(seat: number, picks: Picks | undefined, { confirmed }: Origin): Reply {
    if (confirmed || !picks) return ok;
    const verdict = checkPicks(this.#offered, picks);
    if (!verdict.ok || seat === HOST_SEAT) return verdict;
    const hosts = this.#offered.find(({ name, per }) => per === "match" && Object.hasOwn(picks, name));
    return hosts ? refuse("not-host", `${hosts.label} is the host's to pick, for the whole match.`) : ok;
  }

  /** A seat picks for itself, or the host for a bot. */
  set(
    by: number,
    { picks, seat = by }: { readonly picks: Picks; readonly seat?: number | undefined },
    origin: Origin,
  ): Reply {
    const roster = this.#roster;
    if (seat !== by && by !== HOST_SEAT) return NOT_HOST;
    if (seat !== by && roster.all[seat]?.ticketHash !== null)
      return refuse("unknown-seat", "No bot sits in that seat.");
    const verdict = this.check(seat, picks, origin);
    if (verdict.ok) roster.at(seat).picks = { ...roster.at(seat).picks, ...picks };
    return verdict;
  }
}
