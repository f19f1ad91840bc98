import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { LIMITS } from "../../../../../shared/protocol/limits.ts";
import { NO_SEAT } from "../../../../../shared/protocol/socket.ts";
import { useApp } from "../../app-context.ts";
import { Roster } from "../../common/roster.tsx";
import { TermsList } from "../../common/terms-list.tsx";
import { watchLink } from "../../routes.ts";
import { Problem } from "../../widgets/card.tsx";
import { ConfirmButton } from "../../widgets/confirm-button.tsx";
import { Copyable } from "../../widgets/copyable.tsx";
import { Dialog } from "../../widgets/dialog.tsx";
import { orThrow, useAttempt } from "../../widgets/hooks.ts";
import { useMatch } from "../match-context.ts";

/** All that a player can do about the match, as opposed to in it. */
export function Menu({ onClose }: { onClose: () => void }): VNode {
  const { player, modal } = useMatch();
  const { address } = useApp();
  const { view, setup, invite } = player;
  return (
    <Dialog title="This match" onClose={onClose}>
      <TermsList player={player} />
      <Roster player={player} />
      {setup.spectators && <Copyable label="Link for spectators" text={watchLink(address, invite)} />}
      <div class="buttons">
        <button type="button" onClick={() => modal.set("settings")}>
          Settings
        </button>
        <button type="button" onClick={() => modal.set(view.outcome ? "result" : "replay")}>
          {view.outcome ? "Show the result" : "See the last turn again"}
        </button>
      </div>
      {!view.outcome && view.seat !== NO_SEAT && <SeatButtons onResigned={onClose} />}
      <button type="button" class="primary" onClick={onClose}>
        Back to the board
      </button>
    </Dialog>
  );
}

function SeatButtons({ onResigned }: { onResigned: () => void }): VNode {
  const { player } = useMatch();
  const { server, address } = useApp();
  const [shown, setShown] = useState<{ label: string; text: string } | null>(null);
  const attempt = useAttempt();

  async function showCode(): Promise<void> {
    const label = `Code for the other device's home screen: good once, for ${LIMITS.codeSeconds / 60} minutes`;
    setShown({ label, text: await server.handOver(player.ticket) });
  }

  async function showSideLink(): Promise<void> {
    const { sideKey } = await orThrow(player.sideKey());
    setShown({
      label: "Link to your side's view, plans and chat",
      text: watchLink(address, player.invite, sideKey),
    });
  }

  function resign(): void {
    attempt.run(() => orThrow(player.resign()).then(() => player.view.outcome ?? onResigned()));
  }

  return (
    <>
      <div class="buttons">
        <button type="button" onClick={() => attempt.run(showCode)}>
          Move to another device
        </button>
        {player.setup.spectators && (
          <button type="button" onClick={() => attempt.run(showSideLink)}>
            Share my side's view
          </button>
        )}
      </div>
      {shown && <Copyable key={shown.text} {...shown} />}
      {!player.view.room.resigned.includes(player.seat) && (
        <ConfirmButton
          question="Resign?"
          consequence="You leave this match, and cannot come back to it."
          yes="Yes, resign for good"
          onConfirm={resign}
        >
          Resign
        </ConfirmButton>
      )}
      <Problem text={attempt.problem} />
    </>
  );
}
