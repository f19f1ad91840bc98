import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { TalkLine } from "../../../../shared/protocol/frame.ts";
import { seatColour } from "../../board/palette.ts";
import { useTable } from "./table.ts";

/** The pings, and the latest line of chat, that have come since the board opened. The style sheet fades each one out. */
export function Pings(): VNode {
  const { player, terrain } = useTable();
  const { talk } = player.view;
  const [heardBefore] = useState(talk.at(-1)?.id ?? 0);
  const latest = talk.findLast(({ id, at }) => id > heardBefore && at === null);
  return (
    <div>
      {latest && (
        <p key={latest.id} class="overheard" aria-hidden="true" style={{ "--seat": seatColour(latest.seat) }}>
          <bdi>{latest.name}</bdi>: <bdi>{latest.text}</bdi>
        </p>
      )}
      {talk.map(({ id, seat, name, at }) => {
        if (at === null || id <= heardBefore) return null;
        const { x, y } = terrain.graph.position(at);
        return (
          <div key={id} class="ping" style={{ "--x": x, "--y": y, "--seat": seatColour(seat) }}>
            <bdi>{name}</bdi>
          </div>
        );
      })}
    </div>
  );
}

/** Lies over the board and takes its next click, so that pointing at a place queues nothing. */
export function PingCatcher({ to, onDone }: { to: TalkLine["to"]; onDone: () => void }): VNode {
  const { player, planner, terrain, camera } = useTable();

  function ping({ offsetX, offsetY }: MouseEvent): void {
    const { x, y } = camera.toTerrain({ x: offsetX, y: offsetY });
    const node = terrain.nodeAt(x, y);
    if (node !== undefined) void planner.report(player.ping(node, to));
    onDone();
  }

  return (
    <button type="button" class="ping-catcher" onClick={ping}>
      <span>Pick a place to ping</span>
    </button>
  );
}
