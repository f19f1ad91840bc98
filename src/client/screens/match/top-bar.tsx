import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { SeatFrame } from "../../../../shared/protocol/frame.ts";
import { NO_SEAT } from "../../../../shared/protocol/socket.ts";
import type { Player, View } from "../../connection/index.ts";
import { canPlan, isAsked } from "../../input/commands/draft.ts";
import { Status } from "../common/connection-status.tsx";
import { absenceOf } from "../common/roster.tsx";
import { seatStyle } from "../common/seat-colour.ts";
import { preferences } from "../storage/preferences.ts";
import { useObservable } from "../widgets/hooks.ts";
import { Icon } from "../widgets/icon.tsx";
import { inWords } from "../widgets/in-words.ts";
import { ActionButton } from "./action-button.tsx";
import { describePhase, describeTime, gamePhaseOf, matchTurnOf } from "./describe.ts";
import { useMatch } from "./match-context.ts";
import { PanelSummary } from "./side-panel/meters.tsx";

const URGENT_MS = 10_000;

export function TopBar(): VNode {
  const { player, drawer } = useMatch();
  const { game, view } = player;
  const phase = gamePhaseOf(game, view);
  const isOut = useObservable(drawer);
  const { muted } = useObservable(preferences);
  return (
    <header class="top-bar">
      <h1>
        <a class="brand" href="./" title="Leave for the home screen">
          <Icon name="home" />
          {game.title}
        </a>
      </h1>
      <div class="turn" role="status" aria-label="Turn" data-own={canPlan(view) || isAsked(view)}>
        {phase && (
          <b class="phase" title={phase.help}>
            {phase.label}
          </b>
        )}{" "}
        {!game.realTime && <strong>Turn {matchTurnOf(view)}</strong>} <span>{describePhase(view, game)}</span>
      </div>
      {/* A question has its own. */}
      {isTimed(view) && !isAsked(view) && <Countdown player={player} />}
      <ul class="seats" aria-label="Players">
        {view.seat === NO_SEAT && (
          <li class="watching">
            <Icon name="sight" />
            {view.side ? `Watching ${inWords(view.side)}` : "Watching"}
          </li>
        )}
        {view.seats.length > 1 &&
          view.seats.map((seat) => <SeatChip key={seat.id} view={view} seat={seat} />)}
      </ul>
      <Status status={player.status} />
      <div class="tools">
        <span class="roomy">
          <ActionButton action="mute" label={muted ? "Unmute" : "Mute"} icon={muted ? "muted" : "sound"} />
        </span>
        <ActionButton action="help" icon="help" />
        <ActionButton action="menu" icon="menu" />
        <button
          type="button"
          class="square panel-toggle"
          aria-label="Objectives, plan and log"
          aria-expanded={isOut}
          onClick={() => drawer.set(!isOut)}
        >
          <Icon name={isOut ? "close" : "list"} />
          {view.entries.length > 0 && <b data-count={view.entries.length} aria-hidden="true" />}
        </button>
      </div>
      <PanelSummary view={view} />
    </header>
  );
}

function SeatChip({ view, seat }: { view: View; seat: SeatFrame }): VNode {
  const absence = absenceOf(view, seat);
  const isReady =
    seat.planning && seat.ended && view.phase === "plan" && !view.room.resigned.includes(seat.id);
  return (
    <li style={seatStyle(view, seat.id)} data-ready={isReady}>
      <bdi>{seat.name}</bdi>
      {isReady && <small>ready</small>}
      {absence && <small>{absence}</small>}
    </li>
  );
}

export function isTimed({ deadline, phase, prompt }: View): boolean {
  return deadline !== null && (phase === "plan" || prompt !== undefined);
}

export function Countdown({ player }: { player: Player }): VNode {
  const [, setSeconds] = useState(0);
  const leftMs = player.timeLeftMs ?? 0;
  useEffect(() => {
    const timer = setInterval(() => setSeconds(Math.ceil((player.timeLeftMs ?? 0) / 1000)), 250);
    return () => clearInterval(timer);
  }, [player]);
  return (
    <span class="countdown" role="timer" aria-label="Time left" data-urgent={leftMs < URGENT_MS}>
      <Icon name="clock" />
      {describeTime(leftMs)}
    </span>
  );
}
