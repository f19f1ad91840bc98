/** What has been picked in the lobby. It is kept with the seats, so it moves up with them. */
import type { LobbyChoice, LobbyPicks, Picks } from "../../../shared/protocol/choice.ts";
import { ok, type Reply, refuse } from "../../../shared/protocol/reply.ts";
import { HOST_SEAT } from "../../../shared/protocol/socket.ts";
import { checkPicks, withDefaults } from "../engine/definition/lobby.ts";
import type { Roster } from "./roster.ts";

export function picksOf(offered: readonly LobbyChoice[], { all }: Roster): LobbyPicks {
  return {
    match: withDefaults(offered, "match", all[HOST_SEAT]?.picks),
    seats: all.map(({ picks }) => withDefaults(offered, "seat", picks)),
  };
}

/** Whether these can be picked for a seat. Those for the match go with the host's. */
export function checkSeatPicks(offered: readonly LobbyChoice[], seat: number, picks: Picks): Reply {
  const verdict = checkPicks(offered, picks);
  if (!verdict.ok || seat === HOST_SEAT) return verdict;
  const hosts = offered.find(({ name, per }) => per === "match" && Object.hasOwn(picks, name));
  return hosts ? refuse("not-host", `${hosts.label} is the host's to pick, for the whole match.`) : ok;
}
