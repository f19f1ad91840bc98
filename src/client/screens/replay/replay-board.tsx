import type { VNode } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { REVEALED, type Still } from "../../../../shared/protocol/replay.ts";
import { terrainOf } from "../../../../shared/space/index.ts";
import type { Board } from "../../board/board.ts";
import { Camera } from "../../board/camera.ts";
import { boundsOf } from "../../board/geometry.ts";
import type { Player } from "../../connection/index.ts";
import type { GestureListener } from "../../input/gestures.ts";
import { listenToPointers } from "../../input/pointer.ts";
import { Problem } from "../card.tsx";
import { useAttempt } from "../hooks.ts";

interface Props {
  readonly player: Player;
  readonly still: Still | undefined;
  readonly viewpoint: string;
}

const NO_INTENTION = { selected: null, reach: [], targets: [], pointer: null, refused: false, preview: [] };

/** A board that can be panned and zoomed, and nothing else. */
export function ReplayBoard({ player, still, viewpoint }: Props): VNode {
  const host = useRef<HTMLElement>(null);
  const surface = useRef<HTMLDivElement>(null);
  const [board, setBoard] = useState<Board | null>(null);
  const attempt = useAttempt();
  const terrain = useMemo(() => terrainOf(player.terrain), [player]);
  const everywhere = useMemo(() => Array.from({ length: terrain.graph.size }, (_, node) => node), [terrain]);

  useEffect(() => {
    const leaving = new AbortController();
    const camera = new Camera(boundsOf(terrain));
    attempt.run(async () => {
      const { Board } = await import("../../board/board.ts");
      if (!host.current || !surface.current) return;
      listenToPointers(surface.current, cameraOnly(camera), leaving.signal);
      camera.resize({ width: host.current.clientWidth, height: host.current.clientHeight });
      camera.overview();
      const opened = await Board.open({ host: host.current, game: player.game, terrain, camera });
      if (leaving.signal.aborted) return opened.close();
      leaving.signal.addEventListener("abort", () => opened.close());
      setBoard(opened);
    });
    return () => leaving.abort();
  }, [terrain]);

  useEffect(() => {
    if (!board || !still) return;
    const sight = viewpoint === REVEALED ? everywhere : still.sight;
    board.show({
      ...NO_INTENTION,
      view: { ...player.view, ...still, sight, ghosts: [], entries: [], plan: [] },
    });
  }, [board, still]);

  return (
    <section ref={host} class="board" aria-label="Board" aria-busy={!board}>
      <div ref={surface} class="surface" />
      <div class="messages">
        <Problem text={attempt.problem} />
      </div>
    </section>
  );
}

function cameraOnly(camera: Camera): GestureListener {
  const ignore = (): void => undefined;
  return {
    hover: ignore,
    tap: ignore,
    cancel: ignore,
    pan: (by) => camera.pan(by),
    zoom: (factor, around) => camera.zoom(factor, around),
  };
}
