import type { VNode } from "preact";
import type { Board } from "../../../board/board.ts";
import { asPlanned } from "../../../board/known-ground.ts";
import { sceneOf } from "../../../input/commands/scene.ts";
import { BoardFrame } from "../../common/board-frame.tsx";
import { SpeedButton } from "../../common/speed-button.tsx";
import { useMatch } from "../match-context.ts";
import type { LogEntry } from "../side-panel/log-lines.ts";
import { AimPrompt } from "./aim-prompt.tsx";
import { ContextMenu } from "./context-menu.tsx";
import { LandmarkArrows } from "./landmark-arrows.tsx";
import { PingPrompt, Pings } from "./pings.tsx";
import { NoticePins, RefusalPin } from "./pins.tsx";
import { Question } from "./question.tsx";
import { Tooltip } from "./tooltip.tsx";
import { Herald, OrderStrip, PhaseNote } from "./turn-order.tsx";
import { Tutorial } from "./tutorial.tsx";

/** The canvas, and what floats over it. */
export function BoardView({ lines }: { lines: readonly LogEntry[] }): VNode {
  const { player, builder, camera, controls } = useMatch();
  const { game, view } = player;
  const level = view.floor?.level ?? player.level;
  const ground = asPlanned(player.ground, view);

  function onOpen(board: Board): () => void {
    const show = (): void => board.show(sceneOf(builder.situation, builder.state));
    show();
    return builder.subscribe(show);
  }

  const tools = !game.realTime && <SpeedButton />;
  return (
    <BoardFrame {...{ game, level, ground, camera, onOpen, tools }} listener={controls}>
      <LandmarkArrows />
      <NoticePins lines={lines} />
      <Pings key={view.floor?.number} />
      <Tooltip />
      <RefusalPin />
      <ContextMenu />
      <OrderStrip />
      <Herald />
      <div class="messages">
        {builder.state.aim ? <AimPrompt /> : <PingPrompt />}
        <Question />
        <PhaseNote />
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
