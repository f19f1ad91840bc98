import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useMemo, useState } from "preact/hooks";
import type { TalkLine } from "../../../../shared/protocol/frame.ts";
import { NO_SEAT } from "../../../../shared/protocol/socket.ts";
import { terrainOf } from "../../../../shared/space/index.ts";
import { Camera } from "../../board/camera.ts";
import { boundsOf } from "../../board/geometry.ts";
import type { Player } from "../../connection/index.ts";
import { performer, trackSelection } from "../../input/controls.ts";
import { listenToKeys } from "../../input/keyboard.ts";
import { Planner } from "../../input/planner.ts";
import { Replay } from "../replay/replay.tsx";
import { BoardView } from "./board-view.tsx";
import { Commands } from "./commands.tsx";
import { Crew } from "./crew.tsx";
import { Help } from "./help.tsx";
import { Menu } from "./menu.tsx";
import { PingCatcher } from "./pings.tsx";
import { Result } from "./result.tsx";
import { SidePanel } from "./side-panel.tsx";
import { type Table, TableContext } from "./table.ts";
import { TopBar } from "./top-bar.tsx";
import { TurnButtons } from "./turn-buttons.tsx";

const REFUSAL_SHOWS_MS = 4000;

export function Match({ player }: { player: Player }): VNode {
  const [replaying, setReplaying] = useState(false);
  if (replaying) return <Replay player={player} onClose={() => setReplaying(false)} />;
  return <Play player={player} onReplay={() => setReplaying(true)} />;
}

function Play({ player, onReplay }: { player: Player; onReplay: () => void }): VNode {
  // An object, so that the same refusal twice starts its time afresh.
  const [refusal, setRefusal] = useState<{ message: string } | null>(null);
  const [helpOpen, setHelpOpen] = useState(false);
  const [menuOpen, setMenuOpen] = useState(false);
  const [resultSeen, setResultSeen] = useState(false);
  const [pingTo, setPingTo] = useState<TalkLine["to"] | null>(null);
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

  function startPing(to: TalkLine["to"]): void {
    setPingTo(to);
    setPanelOpen(false);
  }

  const { phase, outcome, seat } = player.view;
  return (
    <TableContext.Provider value={table}>
      <main class="match" data-phase={phase}>
        <TopBar
          panelOpen={panelOpen}
          onTogglePanel={() => setPanelOpen(!panelOpen)}
          onMenu={() => setMenuOpen(true)}
        />
        <BoardView refusal={refusal?.message ?? null}>
          {pingTo && <PingCatcher to={pingTo} onDone={() => setPingTo(null)} />}
        </BoardView>
        <SidePanel open={panelOpen} onPing={startPing} />
        {seat !== NO_SEAT && (
          <>
            <div class="dock">
              <Crew />
              <Commands />
            </div>
            <TurnButtons />
          </>
        )}
      </main>
      {helpOpen && <Help game={player.game} onClose={() => setHelpOpen(false)} />}
      {menuOpen && <Menu onReplay={onReplay} onClose={() => setMenuOpen(false)} />}
      {outcome && !resultSeen && (
        <Result outcome={outcome} onReplay={onReplay} onClose={() => setResultSeen(true)} />
      )}
    </TableContext.Provider>
  );
}
