import type { ComponentChildren, VNode } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { GameInfo } from "../../../../shared/protocol/game-info.ts";
import type { Mark } from "../../../../shared/protocol/marks.ts";
import type { GroundMap } from "../../../../shared/space/terrain/ground-map.ts";
import type { Board } from "../../board/board.ts";
import { Camera } from "../../board/camera.ts";
import { boundsOf } from "../../board/geometry.ts";
import { exploredBox } from "../../board/known-ground.ts";
import type { View } from "../../connection/index.ts";
import type { ActionHandlers } from "../../input/actions/actions.ts";
import { cameraHandlers, type NodeListener } from "../../input/actions/camera-controls.ts";
import { dispatcher } from "../widgets/hint.tsx";
import { BoardFrame } from "./board-frame.tsx";

interface Props {
  readonly game: GameInfo;
  readonly level: string;
  readonly ground: GroundMap;
  readonly view: View | undefined;
  readonly selected?: string | null;
  readonly marks?: readonly Mark[];
  /** The node for the camera to follow. */
  readonly subject?: number | undefined;
  readonly pointer?: number | null;
  readonly onPoint?: (node: number | null) => void;
  readonly onPick?: (node: number) => void;
  /** What keys and gamepads do here, besides moving the camera. */
  readonly handlers?: ActionHandlers;
  readonly tools?: ComponentChildren;
  readonly children?: ComponentChildren;
}

const NO_HIGHLIGHTS = { reach: [], targets: [], refused: false, preview: [] };

/** A board to look at, on which nothing can be planned. */
export function ReadOnlyBoard(props: Props): VNode {
  const {
    game,
    level,
    ground,
    view,
    selected = null,
    pointer = null,
    marks,
    subject,
    handlers,
    tools,
    children,
  } = props;
  const [board, setBoard] = useState<Board | null>(null);
  const terrain = ground.base;
  const camera = useMemo(() => new Camera(boundsOf(terrain)), [terrain]);
  const latest = useRef(props);
  latest.current = props;

  useEffect(() => dispatcher.attach({ ...cameraHandlers(camera), ...handlers }), [camera, handlers]);
  useEffect(
    () => camera.track(subject === undefined ? null : terrain.graph.position(subject)),
    [camera, subject],
  );
  useEffect(() => camera.frame(exploredBox(ground, view?.entities)), [camera, ground, view]);
  useEffect(() => camera.follow(), [camera, selected]);
  useEffect(() => {
    if (view) board?.show({ ...NO_HIGHLIGHTS, game, view, ground, selected, pointer, marks });
  }, [board, view, ground, selected, pointer, marks]);

  function onOpen(opened: Board): () => void {
    setBoard(opened);
    return () => setBoard(null);
  }

  const listener: NodeListener = {
    point: (node) => latest.current.onPoint?.(node),
    pick: (node) => node !== null && latest.current.onPick?.(node),
  };
  return <BoardFrame {...{ game, level, ground, camera, listener, onOpen, tools, children }} />;
}
