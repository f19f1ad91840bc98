import type { LobbyChoice, LobbyPicks, Locks, Picks } from "../../../shared/protocol/choice.ts";
import type { GameInfo } from "../../../shared/protocol/game-info.ts";
import { lockOn } from "../../../shared/protocol/locks.ts";
import { ok, type Reply, refuse } from "../../../shared/protocol/reply.ts";
import { HOST_SEAT } from "../../../shared/protocol/socket.ts";
import { checkPicks, withDefaults } from "../engine/definition/lobby.ts";
import type { JoinEntry } from "../store/entry.ts";
import { NOT_HOST, type Roster } from "./roster.ts";

interface Origin {
  /** From the journal. A stored pick that the game no longer offers is kept, and reads as the default. */
  readonly confirmed: boolean;
}

/** A player who is joining, or who has a seat. */
type Picker = Pick<JoinEntry, "guest">;

/** As they were when the player joined. Undefined if the game locks nothing. */
export function locksOf(game: GameInfo, picker: Picker | undefined): Locks | undefined {
  return game.locks && (picker?.guest?.locks ?? game.locks);
}

export function checkLocks(game: GameInfo, picks: Picks, by: Picker): Reply {
  const locks = locksOf(game, by);
  for (const { name, label, choices } of game.lobby ?? []) {
    const picked = choices.find(({ value }) => value === picks[name]);
    const reason = picked && lockOn(locks, name, picked.value);
    if (reason !== undefined) return refuse("locked", `${label}: ${picked?.label} is locked. ${reason}`);
  }
  return ok;
}

/** What has been picked in the lobby. It is kept with the seats, and so moves up with them. The host's has the match's too. */
export class RosterPicks {
  readonly #offered: readonly LobbyChoice[];
  readonly #game: GameInfo;
  readonly #roster: Roster;

  constructor(game: GameInfo, roster: Roster) {
    this.#offered = game.lobby ?? [];
    this.#game = game;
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

  /** `by` is whoever picks, who for a bot is the host. */
  check(seat: number, picks: Picks | undefined, by: Picker, { confirmed }: Origin): Reply {
    if (confirmed || !picks) return ok;
    const verdict = checkPicks(this.#offered, picks);
    if (!verdict.ok) return verdict;
    const hosts = this.#offered.find(({ name, per }) => per === "match" && Object.hasOwn(picks, name));
    if (hosts && seat !== HOST_SEAT)
      return refuse("not-host", `${hosts.label} is the host's to pick, for the whole match.`);
    return checkLocks(this.#game, picks, by);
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
    const verdict = this.check(seat, picks, roster.at(by), origin);
    if (verdict.ok) roster.at(seat).picks = { ...roster.at(seat).picks, ...picks };
    return verdict;
  }
}
