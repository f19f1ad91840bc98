import type { VNode } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { NO_SEAT } from "../../../../shared/protocol/socket.ts";
import type { Player } from "../../connection/index.ts";
import { focusedControl } from "../../input/actions/focus.ts";
import { canPlan, isAsked } from "../../input/commands/draft.ts";
import { Observable } from "../../input/observable.ts";
import { speaker } from "../../sound/speaker.ts";
import { useApp } from "../app-context.ts";
import { AwayDialog } from "../away/away-dialog.tsx";
import { useMissed } from "../away/missed.ts";
import { ArtContext, editionOf, useArt } from "../common/art.ts";
import { Replay } from "../replay/replay.tsx";
import { Settings } from "../settings/settings.tsx";
import { preferences } from "../storage/preferences.ts";
import { dispatcher } from "../widgets/hint.tsx";
import { useObservable } from "../widgets/hooks.ts";
import { useTabTitle } from "../widgets/tab-title.ts";
import { describePhase } from "./describe.ts";
import { Help } from "./dialogs/help.tsx";
import { Menu } from "./dialogs/menu.tsx";
import { Result } from "./dialogs/result.tsx";
import { Dock } from "./dock/dock.tsx";
import { TurnButtons } from "./dock/turn-buttons.tsx";
import { MatchContext, type Modal, matchStateFor, useMatch } from "./match-context.ts";
import { BoardView } from "./overlays/board-view.tsx";
import { usePause } from "./pause.ts";
import { useLogLines } from "./side-panel/log-lines.ts";
import { SidePanel } from "./side-panel/side-panel.tsx";
import { TopBar } from "./top-bar.tsx";

export function Match({ player }: { player: Player }): VNode {
  const { game, view } = player;
  const modals = useMemo(() => new Observable<Modal | null>(null), [player, editionOf(game)]);
  const match = useMemo(() => matchStateFor(player, modals), [modals, player.ground.base]);
  const art = useArt(game, view.floor?.level ?? player.level);
  const modal = useObservable(match.modal);
  const { speed } = useObservable(preferences);
  const { catalogue } = useApp();
  const missed = useMissed(player);
  const floor = useRef(view.floor);
  const isOver = view.outcome !== null;
  const rest = (): void => match.modal.set(isOver ? "result" : null);
  useTabTitle(
    `${describePhase(view, game)} · ${game.title}`,
    isAsked(view) || (canPlan(view) && !game.realTime),
  );
  useLayoutEffect(() => match.builder.start(), [match]);
  useLayoutEffect(() => match.controls.trackSelection(), [match]);
  useLayoutEffect(() => {
    if (player.ticket && player.status === "connected") void player.setSpeed(speed);
  }, [speed, player.status]);
  // A board sounds what changes on it, and a new floor's has nothing to compare with.
  useLayoutEffect(() => {
    if (floor.current !== view.floor) speaker.play("turn");
    floor.current = view.floor;
  }, [view.floor]);
  useLayoutEffect(rest, [modals, isOver]);
  // An author goes from seat to seat, and has been away from none.
  useLayoutEffect(() => void (missed && !catalogue.dev && match.modal.set("away")), []);
  usePause(player, modal !== null);

  if (modal === "replay" || modal === "missed-turns") {
    const catchingUp = modal === "missed-turns" && missed && { firstTurn: missed.firstTurn, onEnd: rest };
    return (
      <ArtContext.Provider value={art}>
        <Replay player={player} onClose={rest} {...catchingUp} />
      </ArtContext.Provider>
    );
  }
  const close = (): void => match.modal.set(null);
  return (
    <MatchContext.Provider value={match}>
      <ArtContext.Provider value={art}>
        <Play />
        {modal === "away" && missed && (
          <AwayDialog
            {...{ player, missed }}
            onWatch={() => match.modal.set("missed-turns")}
            onClose={rest}
          />
        )}
        {modal === "help" && <Help onClose={close} />}
        {modal === "menu" && <Menu onClose={close} />}
        {modal === "settings" && <Settings onClose={close} />}
        {modal === "result" && view.outcome && <Result outcome={view.outcome} onClose={close} />}
      </ArtContext.Provider>
    </MatchContext.Provider>
  );
}

function Play(): VNode {
  const { player, handlers } = useMatch();
  const { phase, seat } = player.view;
  const lines = useLogLines(player);
  useLayoutEffect(() => dispatcher.attach(handlers), [handlers]);

  return (
    <main class="match" data-phase={phase} data-seated={seat !== NO_SEAT} onPointerUp={releaseButton}>
      <TopBar />
      <BoardView lines={lines} />
      {seat !== NO_SEAT && (
        <>
          <Dock />
          <TurnButtons />
        </>
      )}
      <SidePanel lines={lines} />
    </main>
  );
}

/** A button that was clicked would keep the focus, and so take the arrows and Enter from the board. */
function releaseButton(): void {
  const control = focusedControl();
  if (control?.matches("button")) control.blur();
}
