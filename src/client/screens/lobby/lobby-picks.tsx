import type { VNode } from "preact";
import type { Picks } from "../../../../shared/protocol/choice.ts";
import type { Reply } from "../../../../shared/protocol/reply.ts";
import { HOST_SEAT, NO_SEAT } from "../../../../shared/protocol/socket.ts";
import type { Player } from "../../connection/index.ts";
import { choicesPer, FoldedPicks, PickFields } from "../common/picks.tsx";

/** What this player can pick: for their own seat, and as the host for the match and for each bot. */
export function LobbyPicks({
  player,
  ask,
}: {
  player: Player;
  ask: (request: Promise<Reply>) => void;
}): VNode | null {
  const { game, level, locks, view } = player;
  const { picks, bots } = view.room;
  if (!picks || view.seat === NO_SEAT) return null;
  const ofSeat = choicesPer(game, "seat");
  const onPick = (change: Picks, seat?: number): void => ask(player.pick(change, seat));
  return (
    <>
      <PickFields {...{ game, level, locks, onPick }} choices={ofSeat} picks={picks.seats[view.seat]} />
      {view.seat === HOST_SEAT && (
        <>
          <FoldedPicks
            {...{ game, level, locks, onPick }}
            choices={choicesPer(game, "match")}
            picks={picks.match}
          />
          {bots.map((seat) => (
            <FoldedPicks
              key={seat}
              {...{ game, level, locks }}
              choices={ofSeat}
              picks={picks.seats[seat]}
              lead={view.seats[seat]?.name ?? ""}
              owner={view.seats[seat]?.name ?? ""}
              onPick={(change) => onPick(change, seat)}
            />
          ))}
        </>
      )}
    </>
  );
}
