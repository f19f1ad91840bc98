import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Notice, PanelItem, TalkLine } from "../../../../shared/protocol/frame.ts";
import { Chat } from "../chat.tsx";
import { Icon } from "../icon.tsx";
import { PlanList } from "./plan-list.tsx";
import { useTable } from "./table.ts";

/** Beside the board, or on a small screen over it while `open`. */
export function SidePanel({ open, onPing }: { open: boolean; onPing: (to: TalkLine["to"]) => void }): VNode {
  const { player, terrain, camera } = useTable();
  const { panel, seats, room, side } = player.view;
  const hasCompany = seats.length - room.bots.length > 1 || player.setup.spectators;
  return (
    <aside class="side-panel" data-open={open}>
      {panel.length > 0 && (
        <section>
          <h2>Objectives</h2>
          <Goals items={panel} />
        </section>
      )}
      <section class="plan">
        <h2>Plan</h2>
        {side ? (
          <PlanList />
        ) : (
          <p class="empty">A spectator sees only what everyone is told, until the match is over.</p>
        )}
      </section>
      <section class="log">
        <h2>Log</h2>
        <Log />
      </section>
      {hasCompany && (
        <section>
          <Chat
            player={player}
            onPing={onPing}
            onShow={(node) => camera.visit(terrain.graph.position(node))}
          />
        </section>
      )}
    </aside>
  );
}

export function Goals({ items }: { items: readonly PanelItem[] }): VNode {
  return (
    <ul class="goals">
      {items.map((item) =>
        item.type === "objective" ? (
          <li key={item.text} class="objective" data-done={item.done}>
            <span class="tick" role="img" aria-label={item.done ? "Done" : "To do"}>
              {item.done && <Icon name="check" />}
            </span>
            {item.text}
          </li>
        ) : (
          <li key={item.label} class="meter">
            {item.label} <b>{item.value}</b>
            <progress aria-label={item.label} value={item.value} max={item.max} />
          </li>
        ),
      )}
    </ul>
  );
}

function Log(): VNode {
  const { log } = useTable().player.view;
  const list = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => list.current?.scrollTo({ top: list.current.scrollHeight }), [log.at(-1)?.id]);
  return (
    <div ref={list} class="scrolls" role="log" aria-label="Log">
      {log.length === 0 && <p class="empty">Nothing has happened yet.</p>}
      {log.map((notice) => (
        <LogLine key={notice.id} notice={notice} />
      ))}
    </div>
  );
}

function LogLine({ notice: { turn, tone, text, at } }: { notice: Notice }): VNode {
  const { terrain, camera } = useTable();
  return (
    <p class="notice" data-tone={tone}>
      <small title={`Turn ${turn}`}>{turn}</small>
      {at === null ? (
        <span>{text}</span>
      ) : (
        <button type="button" title="Show where" onClick={() => camera.visit(terrain.graph.position(at))}>
          {text}
        </button>
      )}
    </p>
  );
}
