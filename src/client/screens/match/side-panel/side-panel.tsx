import type { VNode } from "preact";
import type { TalkLine } from "../../../../../shared/protocol/frame.ts";
import { NO_SEAT } from "../../../../../shared/protocol/socket.ts";
import { Chat } from "../../common/chat.tsx";
import { Feed } from "../../widgets/feed.tsx";
import { useObservable } from "../../widgets/hooks.ts";
import { Icon } from "../../widgets/icon.tsx";
import { focusBoard, useMatch } from "../match-context.ts";
import { Inventories } from "./inventories.tsx";
import type { LogEntry } from "./log-lines.ts";
import { Goals } from "./meters.tsx";
import { PlanList } from "./plan-list.tsx";
import { Widgets } from "./widgets.tsx";

/** Beside the board, or on a small screen over it while the drawer is out. */
export function SidePanel({ lines }: { lines: readonly LogEntry[] }): VNode {
  const { player, terrain, camera, controls, drawer, talkBefore } = useMatch();
  const { panel, seat, seats, room, side, widgets = [] } = player.view;
  const readouts = widgets.filter(({ type }) => type !== "cards" || seat === NO_SEAT);
  const hasCompany = seats.length - room.bots.length > 1 || player.setup.spectators;

  function show(node: number): void {
    drawer.set(false);
    camera.visit(terrain.graph.position(node));
  }

  function startPing(to: TalkLine["to"]): void {
    drawer.set(false);
    controls.pinging.set(to);
    focusBoard();
  }

  return (
    <aside class="side-panel" data-open={useObservable(drawer)}>
      {panel.length > 0 && (
        <section>
          <h2>Objectives</h2>
          <Goals view={player.view} />
        </section>
      )}
      {readouts.length > 0 && (
        <section>
          <Widgets widgets={readouts} seats={seats} />
        </section>
      )}
      <Inventories />
      {side && (
        <section class="plan">
          <h2>Plan</h2>
          <PlanList />
        </section>
      )}
      <section class="log">
        <h2>Log</h2>
        <Feed label="Log" latest={lines.at(-1)?.id}>
          {lines.length === 0 && <p class="empty">Nothing has happened yet.</p>}
          {lines.map((line) => (
            <LogLine key={line.id} line={line} onShow={show} />
          ))}
        </Feed>
      </section>
      {hasCompany && (
        <section>
          <Chat player={player} onPing={startPing} onShow={show} placesAfter={talkBefore} />
        </section>
      )}
    </aside>
  );
}

function LogLine({ line, onShow }: { line: LogEntry; onShow: (node: number) => void }): VNode {
  const { turn, tone, text, count, last } = line;
  const { at } = last;
  // In real time, turns mean nothing to a player.
  const isDated = !useMatch().player.game.realTime;
  return (
    <p class="notice" data-tone={tone}>
      {isDated && (
        <small title={`Turn ${turn}`}>
          <span class="unseen">Turn </span>
          {turn}
        </small>
      )}
      {(tone === "warning" || tone === "danger") && (
        <span role="img" aria-label={tone}>
          <Icon name={tone} />
        </span>
      )}
      {at === null ? (
        <span>{text}</span>
      ) : (
        <button type="button" title="Show where" onClick={() => onShow(at)}>
          {text}
        </button>
      )}
      {/* Hidden from screen readers, which would read the whole line out again for each repeat. */}
      <b aria-hidden="true">{count > 1 && `×${count}`}</b>
    </p>
  );
}
