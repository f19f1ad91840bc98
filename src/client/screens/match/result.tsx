import type { VNode } from "preact";
import type { Outcome } from "../../../../shared/protocol/frame.ts";
import { seatColour } from "../../board/palette.ts";
import type { View } from "../../connection/view.ts";
import { Dialog } from "../dialog.tsx";
import { Afterwards } from "./afterwards.tsx";
import { Goals } from "./side-panel.tsx";
import { useTable } from "./table.ts";
import { rounded } from "./words.ts";

interface Props {
  readonly outcome: Outcome;
  readonly onReplay: () => void;
  readonly onClose: () => void;
}

export function Result({ outcome, onReplay, onClose }: Props): VNode {
  const { view } = useTable().player;
  const won = outcome.winners.includes(view.side);
  const verdict = won ? "Victory" : "Defeat";
  return (
    <Dialog
      title={view.side ? verdict : "Match over"}
      tone={won || !view.side ? "won" : "lost"}
      onClose={onClose}
    >
      <p class="verdict">{outcome.text}</p>
      <Goals items={view.panel} />
      <Tallies view={view} />
      <Afterwards onReplay={onReplay} />
      <a class="button primary" href="/">
        New game
      </a>
      <button type="button" onClick={onClose}>
        Look at the board
      </button>
    </Dialog>
  );
}

function Tallies({ view: { room, seats } }: { view: View }): VNode {
  return (
    <ul class="roster" aria-label="Statistics">
      {seats.map(({ id, name }) => {
        const { statistics = {}, achievements = [] } = room.tallies[id] ?? {};
        const counts = Object.entries(statistics).map(([what, amount]) => `${what}: ${rounded(amount)}`);
        const deeds = [...counts, ...achievements.map((title) => `★ ${title}`)];
        if (deeds.length === 0) return null;
        return (
          <li key={id} style={{ "--seat": seatColour(id) }}>
            <span class="who">
              <bdi>{name}</bdi>
              <small>{deeds.join(" · ")}</small>
            </span>
          </li>
        );
      })}
    </ul>
  );
}
