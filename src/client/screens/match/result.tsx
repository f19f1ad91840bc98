import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Outcome } from "../../../../shared/protocol/frame.ts";
import type { View } from "../../connection/view.ts";
import { Dialog } from "../dialog.tsx";
import { Goals } from "./side-panel.tsx";

export function Result({ view, outcome }: { view: View; outcome: Outcome }): VNode | null {
  const [dismissed, setDismissed] = useState(false);
  if (dismissed) return null;
  const won = outcome.winners.includes(view.side);
  return (
    <Dialog title={won ? "Victory" : "Defeat"} tone={won ? "won" : "lost"} onClose={() => setDismissed(true)}>
      <p class="verdict">{outcome.text}</p>
      <Goals items={view.panel} />
      <a class="button primary" href="/">
        New game
      </a>
      <button type="button" onClick={() => setDismissed(true)}>
        Look at the board
      </button>
    </Dialog>
  );
}
