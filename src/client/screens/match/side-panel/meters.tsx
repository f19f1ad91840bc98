/** What a game puts in the side panel. */
import type { VNode } from "preact";
import type { PanelItem } from "../../../../../shared/protocol/frame.ts";
import { sideColourOf } from "../../../board/looks.ts";
import type { View } from "../../../connection/index.ts";
import { Icon } from "../../widgets/icon.tsx";
import { rounded } from "../describe.ts";
import { labelOf } from "./widgets.tsx";

type MeterItem = Extract<PanelItem, { type: "meter" }>;

/** Up to this many, a meter is cut into pieces that can be counted. */
const MOST_NOTCHES = 10;

/** The meters of an entity, or without one those of the match. */
export function metersOf(panel: readonly PanelItem[], entity?: string): MeterItem[] {
  return panel.filter((item) => item.type === "meter").filter(({ about }) => about === entity);
}

export function Meter({ meter, colour }: { meter: MeterItem; colour?: string | null }): VNode {
  const { label, value, max, tone } = meter;
  const notches = Number.isInteger(max) && max > 1 && max <= MOST_NOTCHES ? max : 1;
  return (
    <div class="meter" data-tone={tone} style={{ "--fill": colour, "--notches": notches }}>
      <span>{label}</span>
      <progress aria-label={label} value={value} max={max} />
      <b>
        {rounded(value)}
        <small>/{rounded(max)}</small>
      </b>
    </div>
  );
}

/** The objectives, and the meters that belong to no entity. */
export function Goals({ view: { panel, seats } }: { view: Pick<View, "panel" | "seats"> }): VNode {
  return (
    <ul class="goals">
      {panel
        .filter((item) => item.type === "objective")
        .map(({ text, done }) => (
          <li key={text} class="objective" data-done={done}>
            <span class="tick" role="img" aria-label={done ? "Done" : "To do"}>
              {done && <Icon name="check" />}
            </span>
            {text}
          </li>
        ))}
      {metersOf(panel).map((meter, index) => (
        <li key={index}>
          <Meter meter={meter} colour={sideColourOf(seats, meter.side ?? null)} />
        </li>
      ))}
    </ul>
  );
}

/** The same in a line, for a screen on which the side panel is out of sight. Screen readers have the panel. */
export function PanelSummary({ view: { panel, widgets = [] } }: { view: View }): VNode {
  const open = panel.filter((item) => item.type === "objective").find(({ done }) => !done);
  return (
    <div class="glance" aria-hidden="true">
      {open && <span class="aim" data-text={open.text} />}
      {metersOf(panel).map(({ label, value, max }, index) => (
        <span key={index} data-text={label}>
          {rounded(value)}/{rounded(max)}
        </span>
      ))}
      {widgets.map((widget, index) => {
        if (widget.type === "text") return <span key={index} class="remark" data-text={widget.text} />;
        if (widget.type !== "counter") return null;
        return (
          <span key={index} data-text={labelOf(widget, widgets)}>
            {rounded(widget.value)}
          </span>
        );
      })}
    </div>
  );
}
