import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { SeatFrame } from "../../../../shared/protocol/frame.ts";
import { seatColour } from "../../board/palette.ts";
import { canPlan } from "../../input/draft.ts";
import { Icon } from "../icon.tsx";
import { absenceOf } from "../roster.tsx";
import { Status } from "../status.tsx";
import { ActionButton } from "./action-button.tsx";
import { useTable } from "./table.ts";
import { describePhase, describeTime } from "./words.ts";

const URGENT_MS = 10_000;

export function TopBar({
  panelOpen,
  onTogglePanel,
  onMenu,
}: {
  panelOpen: boolean;
  onTogglePanel: () => void;
  onMenu: () => void;
}): VNode {
  const { player } = useTable();
  const { game, view } = player;
  const phase = describePhase(view);

  // A tab in the background shows whose move it is.
  useEffect(() => {
    const before = document.title;
    document.title = `${phase} · ${game.title}`;
    return () => {
      document.title = before;
    };
  }, [phase, game]);

  return (
    <header class="top-bar">
      <a class="brand" href="/" title="Leave for the home screen">
        <Icon name="home" />
        {game.title}
      </a>
      <div class="turn" role="status" aria-label="Turn" data-own={canPlan(view)}>
        <strong>Turn {view.turn}</strong> <span>{phase}</span>
      </div>
      {view.deadline !== null && view.phase === "plan" && <Countdown deadline={view.deadline} />}
      <ul class="seats" aria-label="Players">
        {view.seats.length > 1 &&
          view.seats.map((seat) => <SeatChip key={seat.id} seat={seat} absence={absenceOf(view, seat)} />)}
      </ul>
      <Status status={player.status} />
      <ActionButton action="help" label="Help" icon="help" />
      <button type="button" class="square" aria-label="Match menu" title="Match menu" onClick={onMenu}>
        <Icon name="menu" />
      </button>
      <button
        type="button"
        class="square panel-toggle"
        aria-label="Objectives, plan and log"
        aria-expanded={panelOpen}
        onClick={onTogglePanel}
      >
        <Icon name={panelOpen ? "close" : "list"} />
        {view.entries.length > 0 && <b>{view.entries.length}</b>}
      </button>
    </header>
  );
}

function SeatChip({ seat, absence }: { seat: SeatFrame; absence: string | undefined }): VNode {
  return (
    <li style={{ "--seat": seatColour(seat.id) }} data-ready={seat.ended}>
      <bdi>{seat.name}</bdi>
      {seat.ended && absence !== "resigned" && <small>ready</small>}
      {absence && <small>{absence}</small>}
    </li>
  );
}

function Countdown({ deadline }: { deadline: number }): VNode {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 500);
    return () => clearInterval(timer);
  }, []);
  return (
    <span class="countdown" role="timer" aria-label="Time left" data-urgent={deadline - now < URGENT_MS}>
      <Icon name="clock" />
      {describeTime(deadline - now)}
    </span>
  );
}
