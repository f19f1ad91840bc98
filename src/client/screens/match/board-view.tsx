import type { ComponentChildren, VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { gestureListener } from "../../input/controls.ts";
import { listenToPointers } from "../../input/pointer.ts";
import { sceneOf } from "../../input/scene.ts";
import { messageOf } from "../hooks.ts";
import { ActionButton } from "./action-button.tsx";
import { AimPrompt } from "./aim-prompt.tsx";
import { Beacons } from "./beacons.tsx";
import { Pings } from "./pings.tsx";
import { NoticePins, OfferMenu, PointerTag } from "./pins.tsx";
import { type Table, useTable } from "./table.ts";

/** The canvas, and what floats over it. */
export function BoardView({
  refusal,
  children,
}: {
  refusal: string | null;
  children: ComponentChildren;
}): VNode {
  const table = useTable();
  const host = useRef<HTMLElement>(null);
  const surface = useRef<HTMLDivElement>(null);
  const [ready, setReady] = useState(false);
  const [problem, setProblem] = useState<string | null>(null);

  useEffect(() => {
    const leaving = new AbortController();
    if (!host.current || !surface.current) return;
    listenToPointers(surface.current, gestureListener(table), leaving.signal);
    openBoard(table, host.current, leaving.signal).then(
      () => setReady(true),
      (error: unknown) => setProblem(`The board cannot be drawn. ${messageOf(error)}`),
    );
    return () => leaving.abort();
  }, [table]);

  return (
    <section ref={host} class="board" aria-label="Board" aria-busy={!ready}>
      <div ref={surface} class="surface" />
      <Beacons />
      <NoticePins />
      <Pings />
      <PointerTag />
      <OfferMenu />
      {children}
      <div class="camera">
        <ActionButton action="zoomIn" label="Zoom in" icon="plus" />
        <ActionButton action="zoomOut" label="Zoom out" icon="minus" />
        <ActionButton action="overview" label="Show the whole level" icon="overview" />
        <ActionButton action="follow" label="Follow the selected actor" icon="follow" />
      </div>
      <div class="messages">
        <p class="refusal" role="alert">
          {problem ?? refusal}
        </p>
        <AimPrompt />
      </div>
    </section>
  );
}

async function openBoard(table: Table, host: HTMLElement, leaving: AbortSignal): Promise<void> {
  const { player, terrain, planner, camera } = table;
  const { Board } = await import("../../board/board.ts");
  const board = await Board.open({ host, game: player.game, terrain, camera });
  if (leaving.aborted) return board.close();

  const show = (): void => board.show(sceneOf(planner.situation, planner.intention));
  const unsubscribe = planner.subscribe(show);
  show();
  leaving.addEventListener("abort", () => {
    unsubscribe();
    board.close();
  });
}
