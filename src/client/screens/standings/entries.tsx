/** The ways into leaderboards and the history, which are fetched when they are first needed. */
import type { VNode } from "preact";
import { useErrorBoundary, useState } from "preact/hooks";
import { NO_SEAT } from "../../../../shared/protocol/socket.ts";
import type { Player } from "../../connection/index.ts";
import { onDemand } from "../widgets/on-demand.tsx";
import { Awaited } from "./awaited.tsx";
import type { BoardChoice } from "./leaderboard-dialog.tsx";

const LeaderboardDialog = onDemand(async () => (await import("./leaderboard-dialog.tsx")).LeaderboardDialog);
const HistoryDialog = onDemand(async () => (await import("./history-dialog.tsx")).HistoryDialog);
const Placings = onDemand(async () => (await import("./placings.tsx")).Placings, Awaited);

/** For the home page. The leaderboard opens at what has been chosen there. */
export function StandingsButtons(first: BoardChoice): VNode {
  const [shown, setShown] = useState<"leaderboard" | "history" | null>(null);
  const close = (): void => setShown(null);
  return (
    <>
      <div class="buttons">
        {(first.game.leaderboard || first.game.isRated) && (
          <button type="button" onClick={() => setShown("leaderboard")}>
            Leaderboard
          </button>
        )}
        <button type="button" onClick={() => setShown("history")}>
          Past matches
        </button>
      </div>
      {shown === "leaderboard" && <LeaderboardDialog first={first} onClose={close} />}
      {shown === "history" && <HistoryDialog onClose={close} />}
    </>
  );
}

/** For the result dialog, which must stay even if this cannot be fetched. */
export function ResultPlacings({ player }: { player: Player }): VNode | null {
  const [failure] = useErrorBoundary();
  const { seat, seats, side, room } = player.view;
  const facesPeople = seats.some((other) => other.side !== side && !room.bots.includes(other.id));
  if (failure || seat === NO_SEAT || !(facesPeople || player.game.leaderboard)) return null;
  return <Placings player={player} facesPeople={facesPeople} />;
}
