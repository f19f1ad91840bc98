import type { VNode } from "preact";
import { NO_SEAT } from "../../../../shared/protocol/socket.ts";
import { Problem } from "../card.tsx";
import { useAttempt } from "../hooks.ts";
import { profileKey } from "../memory.ts";
import { useVenue } from "../venue.ts";
import { useTable } from "./table.ts";

/** What can be done with a finished match. */
export function Afterwards({ onReplay }: { onReplay: () => void }): VNode {
  const { player } = useTable();
  const { server, sit } = useVenue();
  const attempt = useAttempt();

  async function rematch(): Promise<void> {
    sit(await server.rematch(player, profileKey()));
  }

  async function save(): Promise<void> {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([await server.export(player.ticket)]));
    link.download = `${player.game.name}-${player.matchId}.replay`;
    link.click();
    URL.revokeObjectURL(link.href);
  }

  return (
    <>
      <div class="buttons">
        <button type="button" onClick={onReplay}>
          Watch the replay
        </button>
        {player.seat !== NO_SEAT && (
          <>
            <button type="button" disabled={attempt.busy} onClick={() => attempt.run(save)}>
              Export
            </button>
            <button type="button" disabled={attempt.busy} onClick={() => attempt.run(rematch)}>
              {player.view.room.rematch ? "Accept the rematch" : "Rematch"}
            </button>
          </>
        )}
      </div>
      <Problem text={attempt.problem} />
    </>
  );
}
