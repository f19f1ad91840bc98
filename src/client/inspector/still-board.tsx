import type { ComponentChildren, VNode } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { EntityFrame } from "../../../shared/protocol/frame.ts";
import type { GameInfo } from "../../../shared/protocol/game-info.ts";
import type { Mark } from "../../../shared/protocol/marks.ts";
import { BLANK } from "../../../shared/protocol/replay.ts";
import { NO_SEAT } from "../../../shared/protocol/socket.ts";
import { type TerrainData, terrainOf } from "../../../shared/space/index.ts";
import type { Board } from "../board/board.ts";
import { Camera } from "../board/camera.ts";
import { boundsOf, nodeMeant } from "../board/geometry.ts";
import { type View, viewOf } from "../connection/view.ts";
import { listenToPointers } from "../input/pointer.ts";
import { Problem } from "../screens/card.tsx";
import { useAttempt } from "../screens/hooks.ts";
import { Icon } from "../screens/icon.tsx";

export interface Picture {
  readonly seats: readonly { readonly name: string; readonly side: string }[];
  readonly entities: readonly EntityFrame[];
}

interface Props {
  readonly game: GameInfo;
  readonly terrain: TerrainData;
  readonly level: string;
  readonly view: Picture | undefined;
  readonly selected: string | null;
  readonly marks: readonly Mark[];
  /** The node that the camera keeps in view. */
  readonly subject: number | undefined;
  readonly onPick: (node: number) => void;
  readonly children: ComponentChildren;
}

const NO_INTENTION = { reach: [], targets: [], pointer: null, refused: false, preview: [] };
const ZOOM_STEP = 1.4;

/** A board without fog, on which nothing can be planned. */
export function StillBoard(props: Props): VNode {
  const { game, view, selected, marks, subject, children } = props;
  const host = useRef<HTMLElement>(null);
  const surface = useRef<HTMLDivElement>(null);
  const onPick = useRef(props.onPick);
  onPick.current = props.onPick;
  const [board, setBoard] = useState<Board | null>(null);
  const attempt = useAttempt();
  const terrain = useMemo(() => terrainOf(props.terrain), [props.terrain]);
  const camera = useMemo(() => new Camera(boundsOf(terrain)), [terrain]);
  const everywhere = useMemo(() => Array.from({ length: terrain.graph.size }, (_, node) => node), [terrain]);

  useEffect(() => {
    const leaving = new AbortController();
    attempt.run(async () => {
      const { Board } = await import("../board/board.ts");
      if (!host.current || !surface.current) return;
      const ignore = (): void => undefined;
      listenToPointers(
        surface.current,
        {
          hover: ignore,
          cancel: ignore,
          tap: (pixel) => onPick.current(nodeMeant(terrain, camera.toTerrain(pixel)) ?? -1),
          pan: (by) => camera.pan(by),
          zoom: (factor, around) => camera.zoom(factor, around),
        },
        leaving.signal,
      );
      const opened = await Board.open({ host: host.current, game, terrain, camera, silent: true });
      if (leaving.signal.aborted) return opened.close();
      leaving.signal.addEventListener("abort", () => opened.close());
      setBoard(opened);
    });
    return () => leaving.abort();
  }, [terrain]);

  useEffect(() => {
    if (view) board?.show({ ...NO_INTENTION, view: revealing(view, everywhere), selected, marks });
  }, [board, view, selected, marks]);

  useEffect(() => camera.track(subject === undefined ? null : terrain.graph.position(subject)), [subject]);
  useEffect(() => camera.follow(), [selected]);

  const moves = [
    { label: "Zoom in", icon: "plus", move: () => camera.zoom(ZOOM_STEP) },
    { label: "Zoom out", icon: "minus", move: () => camera.zoom(1 / ZOOM_STEP) },
    { label: "Show the whole level", icon: "overview", move: () => camera.overview() },
    { label: "Follow the selected actor", icon: "follow", move: () => camera.follow() },
  ] as const;
  return (
    <section ref={host} class="board" aria-label="Board" aria-busy={!board}>
      <div ref={surface} class="surface" />
      {children}
      <div class="camera">
        {moves.map(({ label, icon, move }) => (
          <button key={label} type="button" class="square" title={label} aria-label={label} onClick={move}>
            <Icon name={icon} />
          </button>
        ))}
      </div>
      <div class="messages">
        <Problem text={attempt.problem} />
      </div>
    </section>
  );
}

function revealing({ seats, entities }: Picture, sight: readonly number[]): View {
  const idle = { connected: true, turn: 1, planning: false, ended: false, canRedo: false };
  const sides = [...new Set(seats.map(({ side }) => side))];
  return viewOf(
    {
      ...BLANK,
      ...{ phase: "resolve", tick: 0, deadline: null, capacity: seats.length, outcome: null },
      ...{ entities, sight, ghosts: [], entries: [], talk: [] },
      seats: seats.map((seat, id) => ({ id, ...seat, ...idle })),
      room: { sides, bots: [], stoodIn: [], resigned: [], tallies: [], rematch: false },
    },
    { seat: NO_SEAT, side: "" },
  );
}
