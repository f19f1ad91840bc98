/** What a game tells of a finished match. Counters that follow each other share a row, and maps a gallery. */
import type { VNode } from "preact";
import type { PanelWidget } from "../../../../../shared/protocol/frame.ts";
import { sideColourOf } from "../../../board/looks.ts";
import type { View } from "../../../connection/index.ts";
import { GameIcon } from "../../common/game-icon.tsx";
import { labelOf, Widgets } from "../side-panel/widgets.tsx";
import { FloorPlan } from "./floor-plan.tsx";

interface Props {
  readonly widgets: readonly PanelWidget[];
  readonly seats: View["seats"];
}

export function Summary({ widgets, seats }: Props): VNode {
  function item(widget: PanelWidget, key: number): VNode {
    switch (widget.type) {
      case "text":
        return (
          <p key={key} data-tone={widget.tone}>
            {widget.text}
          </p>
        );
      case "counter":
        return (
          <p key={key} style={{ "--fill": sideColourOf(seats, widget.side ?? null) }}>
            <small>{labelOf(widget, widgets)}</small>{" "}
            <b>
              <GameIcon icon={widget.icon} />
              {widget.value.toLocaleString(undefined, { maximumFractionDigits: 1 })}
            </b>
          </p>
        );
      case "map":
        return <FloorPlan key={key} map={widget} among={widgets} />;
      default:
        return <Widgets key={key} widgets={[widget]} seats={seats} />;
    }
  }

  return (
    <section class="summary" aria-label="Summary">
      {runsOf(widgets).map((run, index) => (
        <div key={index} data-type={run[0]?.type}>
          {run.map(item)}
        </div>
      ))}
    </section>
  );
}

function runsOf(widgets: readonly PanelWidget[]): PanelWidget[][] {
  const runs: PanelWidget[][] = [];
  for (const widget of widgets) {
    const last = runs.at(-1);
    if (last?.[0]?.type === widget.type) last.push(widget);
    else runs.push([widget]);
  }
  return runs;
}
