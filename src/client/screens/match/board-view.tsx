import type { VNode } from "preact";
import type { Board } from "../../board/board.ts";
import { canPlan } from "../../input/draft.ts";
import { sceneOf } from "../../input/scene.ts";
import { BoardFrame } from "../board-frame.tsx";
import { SpeedButton } from "../speed-button.tsx";
import { AimPrompt } from "./aim-prompt.tsx";
import { Beacons } from "./beacons.tsx";
import type { Line } from "./chronicle.ts";
import { OfferMenu } from "./offer-menu.tsx";
import { PingPrompt, Pings } from "./pings.tsx";
import { NoticePins, RefusalPin } from "./pins.tsx";
import { PointerTag } from "./pointer-tag.tsx";
import { useTable } from "./table.ts";
import { Tutorial } from "./tutorial.tsx";

/** The canvas, and what floats over it. */
export function BoardView({ lines }: { lines: readonly Line[] }): VNode {
  const { player, terrain, planner, camera, controls } = useTable();
  const { game, level, view } = player;

  function onOpen(board: Board): () => void {
    const show = (): void => board.show(sceneOf(planner.situation, planner.intention));
    show();
    return planner.subscribe(show);
  }

  const tools = !game.realTime && <SpeedButton />;
  return (
    <BoardFrame {...{ game, level, terrain, camera, onOpen, tools }} listener={controls}>
      <Beacons />
      <NoticePins lines={lines} />
      <Pings />
      <PointerTag />
      <RefusalPin />
      <OfferMenu />
      {!game.realTime && view.turn > 1 && canPlan(view) && (
        <div key={view.turn} class="herald" data-text={`Turn ${view.turn}`} aria-hidden="true" />
      )}
      <div class="messages">
        {planner.intention.aim ? <AimPrompt /> : <PingPrompt />}
        <Tutorial />
        {!view.side && !view.outcome && (
          <p class="tag">
            Until the match is over, you see only what everyone is told. A player can share a side's view with
            you.
          </p>
        )}
      </div>
    </BoardFrame>
  );
}
