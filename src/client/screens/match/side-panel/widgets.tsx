/** A panel's text, counters, cards and maps, to be read. The cards that a seat can play are in its dock. */
import type { VNode } from "preact";
import { capitalised } from "../../../../../shared/capitalised.ts";
import type { Card, PanelWidget } from "../../../../../shared/protocol/frame.ts";
import { sideColourOf } from "../../../board/looks.ts";
import type { View } from "../../../connection/index.ts";
import { GameIcon } from "../../common/game-icon.tsx";
import { inWords } from "../../widgets/in-words.ts";
import { rounded } from "../describe.ts";
import { FloorPlan } from "../summary/floor-plan.tsx";

type Counter = Extract<PanelWidget, { type: "counter" }>;

/** A colour alone would not tell two sides' counters of one name apart. */
export function labelOf({ label, side }: Counter, widgets: readonly PanelWidget[]): string {
  const namesakes = widgets.filter((each) => each.type === "counter" && each.label === label);
  return side !== undefined && namesakes.length > 1 ? `${label} (${inWords(side)})` : label;
}

export function Widgets({
  widgets,
  seats,
}: {
  widgets: readonly PanelWidget[];
  seats: View["seats"];
}): VNode | null {
  function contents(widget: PanelWidget): VNode | null {
    switch (widget.type) {
      case "text":
        return <p data-tone={widget.tone}>{widget.text}</p>;
      case "counter":
        return (
          <p class="counter" style={{ "--fill": sideColourOf(seats, widget.side ?? null) }}>
            <GameIcon icon={widget.icon} />
            <span>{labelOf(widget, widgets)}</span> <b>{rounded(widget.value)}</b>
          </p>
        );
      case "cards":
        return (
          <>
            <small>{widget.label}</small>
            <ul class="cards" aria-label={widget.label}>
              {widget.cards.map((card, index) => (
                <li key={index} class="playing-card" title={card.help}>
                  <CardFace card={card} />
                </li>
              ))}
            </ul>
          </>
        );
      case "map":
        return <FloorPlan map={widget} among={widgets} />;
      default:
        return null;
    }
  }

  if (widgets.length === 0) return null;
  return (
    <ul class="readouts" aria-label="Standing">
      {widgets.map((widget, index) => (
        <li key={index}>{contents(widget)}</li>
      ))}
    </ul>
  );
}

export function CardFace({ card: { icon, label, badge } }: { card: Card }): VNode {
  return (
    <>
      <GameIcon icon={icon} />
      <span>{capitalised(label)}</span> {badge && <b class="badge">{badge}</b>}
    </>
  );
}
