import type { ComponentChildren, VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { GameInfo } from "../../../../shared/protocol/game-info.ts";
import type { GroundMap } from "../../../../shared/space/terrain/ground-map.ts";
import type { Board } from "../../board/board.ts";
import type { Camera } from "../../board/camera.ts";
import type { OverlaySelectors } from "../../board/labels/page-overlays.ts";
import type { Action } from "../../input/actions/actions.ts";
import { cameraHandlers, gestureListener, type NodeListener } from "../../input/actions/camera-controls.ts";
import { listenToPointers } from "../../input/devices/pointer.ts";
import { motion, preferences } from "../storage/preferences.ts";
import { IconButton } from "../widgets/hint.tsx";
import { messageOf } from "../widgets/hooks.ts";
import type { IconName } from "../widgets/icon.tsx";
import { artOf, editionOf } from "./art.ts";

interface Props {
  readonly game: GameInfo;
  readonly level: string;
  /** As it is pointed at. The board opens anew only for another floor's. */
  readonly ground: GroundMap;
  readonly camera: Camera;
  /** It is taken when the board opens. */
  readonly listener: NodeListener;
  /** Is handed the board once it can be drawn on, and may return what to do before it closes. */
  readonly onOpen: (board: Board) => (() => void) | undefined;
  /** More buttons, beside the camera's. */
  readonly tools?: ComponentChildren;
  /** What floats over the canvas. */
  readonly children?: ComponentChildren;
}

/** All that lies over a board. */
const OVERLAYS: OverlaySelectors = {
  fixed:
    ".camera, .order, .messages > *, .offers, .over-bar > *, .banner p, .dev-bar, .layers label, .whereabouts",
  urgent: [".beacon", ".pin:has(.refusal)", ".refusal.placeless", ".cursor .pin"],
  passing: [".news", ".ping > *", ".overheard", ".herald"],
};

/** Loads a board, gives it room, a camera's buttons and pointers, and says so if it cannot be drawn. */
export function BoardFrame(props: Props): VNode {
  const { game, level, ground, camera, listener, onOpen, tools, children } = props;
  const host = useRef<HTMLElement>(null);
  const surface = useRef<HTMLDivElement>(null);
  const [openFor, setOpenFor] = useState<Camera | null>(null);
  const ready = openFor === camera;
  const [problem, setProblem] = useState<string | null>(null);
  const latest = useRef(ground);
  latest.current = ground;
  /** Settles once the board before has gone. */
  const vacated = useRef<Promise<void> | undefined>(undefined);

  async function open(element: HTMLElement, pointed: HTMLElement, leaving: AbortSignal): Promise<void> {
    const [{ Board }, art] = await Promise.all([
      import("../../board/board.ts"),
      artOf(game, level),
      document.fonts.ready,
      vacated.current,
    ]);
    if (leaving.aborted) return;
    const fadesIn = vacated.current !== undefined;
    const board = await Board.open({
      host: element,
      game,
      ground,
      camera,
      art,
      motion,
      fadesIn,
      overlays: OVERLAYS,
    });
    if (leaving.aborted) return board.close();
    listenToPointers(
      pointed,
      gestureListener(() => latest.current.terrain, camera, listener),
      leaving,
    );
    const onClose = onOpen(board);
    const unsubscribe = preferences.subscribe(() => board.redraw());
    leaving.addEventListener("abort", () => {
      unsubscribe();
      onClose?.();
      vacated.current = board.leave();
    });
    setOpenFor(camera);
  }

  useEffect(() => {
    const leaving = new AbortController();
    if (!host.current || !surface.current) return;
    open(host.current, surface.current, leaving.signal).catch((error: unknown) =>
      setProblem(messageOf(error)),
    );
    return () => leaving.abort();
  }, [editionOf(game), ground.base, camera]);

  const handlers = cameraHandlers(camera);
  const button = (action: Action, icon: IconName): VNode => (
    <IconButton action={action} icon={icon} onClick={() => handlers[action]?.()} />
  );
  return (
    <section ref={host} class="board" aria-label="Board" aria-busy={!ready && problem === null}>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the role tells a screen reader to pass keys on. */}
      <div ref={surface} class="surface" role="application" aria-label="Map" tabIndex={0} />
      {children}
      <div class="camera">
        {tools}
        <span class="zoom">
          {button("zoomIn", "plus")}
          {button("zoomOut", "minus")}
        </span>
        {button("overview", "overview")}
        {button("follow", "follow")}
      </div>
      {problem !== null && (
        <div class="card breakdown" role="alert">
          <strong>The board cannot be drawn</strong>
          <p class="pitch">{problem}</p>
          <button type="button" class="primary" onClick={() => location.reload()}>
            Try again
          </button>
        </div>
      )}
    </section>
  );
}
