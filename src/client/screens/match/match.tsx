import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useMemo, useState } from "preact/hooks";
import { terrainOf } from "../../../../shared/space/index.ts";
import { Camera } from "../../board/camera.ts";
import { boundsOf } from "../../board/geometry.ts";
import type { Player } from "../../connection/index.ts";
import { performer, trackSelection } from "../../input/controls.ts";
import { listenToKeys } from "../../input/keyboard.ts";
import { Planner } from "../../input/planner.ts";
import { BoardView } from "./board-view.tsx";
import { Commands } from "./commands.tsx";
import { Crew } from "./crew.tsx";
import { Help } from "./help.tsx";
import { Result } from "./result.tsx";
import { SidePanel } from "./side-panel.tsx";
import { type Table, TableContext } from "./table.ts";
import { TopBar } from "./top-bar.tsx";
import { TurnButtons } from "./turn-buttons.tsx";

const REFUSAL_SHOWS_MS = 4000;

export function Match({ player }: { player: Player }): VNode {
  // An object, so that the same refusal twice starts its time afresh.
  const [refusal, setRefusal] = useState<{ message: string } | null>(null);
  const [helpOpen, setHelpOpen] = useState(false);
  const [panelOpen, setPanelOpen] = useState(false);

  const table = useMemo((): Table => {
    const terrain = terrainOf(player.terrain);
    const planner = new Planner(player, terrain, (message) => setRefusal({ message }));
    const controlled = { player, terrain, planner, camera: new Camera(boundsOf(terrain)) };
    return { ...controlled, perform: performer(controlled, () => setHelpOpen(true)) };
  }, [player]);

  useLayoutEffect(() => {
    const keys = new AbortController();
    listenToKeys(table.perform, keys.signal);
    const stops = [table.planner.start(), trackSelection(table), () => keys.abort()];
    return () => {
      for (const stop of stops) stop();
    };
  }, [table]);

  useEffect(() => {
    const timer = refusal ? setTimeout(() => setRefusal(null), REFUSAL_SHOWS_MS) : undefined;
    return () => clearTimeout(timer);
  }, [refusal]);

  return (
    <TableContext.Provider value={table}>
      <main class="match" data-phase={player.view.phase}>
        <TopBar panelOpen={panelOpen} onTogglePanel={() => setPanelOpen(!panelOpen)} />
        <BoardView refusal={refusal?.message ?? null} />
        <SidePanel open={panelOpen} />
        <div class="dock">
          <Crew />
          <Commands />
        </div>
        <TurnButtons />
      </main>
      {helpOpen && <Help game={player.game} onClose={() => setHelpOpen(false)} />}
      {player.view.outcome && <Result view={player.view} outcome={player.view.outcome} />}
    </TableContext.Provider>
  );
}
