import type { VNode } from "preact";
import { useLayoutEffect, useMemo } from "preact/hooks";
import { NO_SEAT } from "../../../../shared/protocol/socket.ts";
import type { Player } from "../../connection/index.ts";
import { canPlan } from "../../input/draft.ts";
import { focusedControl } from "../../input/focus.ts";
import { useArt } from "../art.ts";
import { switchboard } from "../hint.tsx";
import { useCell } from "../hooks.ts";
import { preferences } from "../preferences.ts";
import { Replay } from "../replay/replay.tsx";
import { Settings } from "../settings/settings.tsx";
import { useTab } from "../tab.ts";
import { BoardView } from "./board-view.tsx";
import { useChronicle } from "./chronicle.ts";
import { ArtContext } from "./command-icon.tsx";
import { Commands } from "./commands.tsx";
import { Crew } from "./crew.tsx";
import { Help } from "./help.tsx";
import { Menu } from "./menu.tsx";
import { Result } from "./result.tsx";
import { SidePanel } from "./side-panel.tsx";
import { TableContext, tableFor, useTable } from "./table.ts";
import { TopBar } from "./top-bar.tsx";
import { TurnButtons } from "./turn-buttons.tsx";
import { describePhase } from "./words.ts";

export function Match({ player }: { player: Player }): VNode {
  const { game, view } = player;
  const table = useMemo(() => tableFor(player), [player, game]);
  const art = useArt(game, player.level);
  const sheet = useCell(table.sheet);
  const { speed } = useCell(preferences);
  const isOver = view.outcome !== null;
  const rest = (): void => table.sheet.set(isOver ? "result" : null);
  useTab(`${describePhase(view, game)} · ${game.title}`, canPlan(view) && !game.realTime);
  useLayoutEffect(() => table.planner.start(), [table]);
  useLayoutEffect(() => table.controls.trackSelection(), [table]);
  useLayoutEffect(() => {
    if (player.ticket && player.status === "connected") void player.setSpeed(speed);
  }, [speed, player.status]);
  useLayoutEffect(rest, [table, isOver]);

  if (sheet === "replay") return <Replay player={player} onClose={rest} />;
  const close = (): void => table.sheet.set(null);
  return (
    <TableContext.Provider value={table}>
      <ArtContext.Provider value={art}>
        <Play />
        {sheet === "help" && <Help onClose={close} />}
        {sheet === "menu" && <Menu onClose={close} />}
        {sheet === "settings" && <Settings onClose={close} />}
        {sheet === "result" && view.outcome && <Result outcome={view.outcome} onClose={close} />}
      </ArtContext.Provider>
    </TableContext.Provider>
  );
}

function Play(): VNode {
  const { player, effects } = useTable();
  const { phase, seat } = player.view;
  const lines = useChronicle(player);
  useLayoutEffect(() => switchboard.attach(effects), [effects]);

  return (
    <main class="match" data-phase={phase} data-seated={seat !== NO_SEAT} onPointerUp={releaseButton}>
      <TopBar />
      <BoardView lines={lines} />
      {seat !== NO_SEAT && (
        <>
          <div class="dock">
            <Crew />
            <Commands />
          </div>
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
