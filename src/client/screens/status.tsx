import type { VNode } from "preact";
import type { Player } from "../connection/index.ts";
import { Dialog } from "./dialog.tsx";

const WORDS: Readonly<Record<Player["status"], string>> = {
  connected: "Online",
  reconnecting: "Reconnecting…",
  replaced: "Opened elsewhere",
  gone: "Match gone",
  kicked: "Removed",
  closed: "Offline",
};

export function Status({ status }: { status: Player["status"] }): VNode {
  return (
    <span class="status" data-status={status} role="status" aria-label="Connection">
      {WORDS[status]}
    </span>
  );
}

/** Covers the screen when the connection will not come back by itself. */
export function LostSeat({ player }: { player: Player }): VNode | null {
  if (player.status === "replaced") {
    return (
      <Dialog title="Your seat is open elsewhere">
        <p class="pitch">Another tab or device took it over, with your plan.</p>
        <button type="button" class="primary" onClick={() => location.reload()}>
          Play here instead
        </button>
      </Dialog>
    );
  }
  if (player.status === "kicked") {
    return (
      <Dialog title="The host has removed you">
        <a class="button primary" href="/">
          New game
        </a>
      </Dialog>
    );
  }
  // A finished match has nothing left to lose.
  if (player.status !== "gone" || player.view.phase === "over") return null;
  return (
    <Dialog title="This match is gone">
      <p class="pitch">{player.problem ?? "The server no longer has it."}</p>
      <a class="button primary" href="/">
        New game
      </a>
    </Dialog>
  );
}
