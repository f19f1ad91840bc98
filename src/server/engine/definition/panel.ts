import { sameJson } from "../../../../shared/json.ts";
import type { Frame, PanelItem, PanelWidget } from "../../../../shared/protocol/frame.ts";
import type { World } from "../world/world.ts";
import { checkMap } from "./widget-checks.ts";

/** Whom a panel is for. It can stand as the owner in `world.get` and `world.the`. */
export interface Viewer {
  readonly side: string;
  /** -1 in a replay and for a side's spectators, to whom all that a seat alone knows reads as its first value. */
  readonly seat: number;
  /** The view with the side's plan carried out. */
  readonly draft: World;
}

export type PanelParts = Pick<Frame, "panel" | "widgets">;

/**
 * Widgets travel apart, since a released client knows objectives and meters only. A part that is as it was in `former`
 * stays the very same list.
 */
export function partsOf(
  items: readonly (PanelItem | PanelWidget)[],
  former: PanelParts | undefined,
): PanelParts {
  const panel = items.filter((item) => item.type === "objective" || item.type === "meter");
  const widgets = items.filter((item) => item.type !== "objective" && item.type !== "meter");
  const isAsBefore = sameJson(widgets, former?.widgets ?? []);
  if (!isAsBefore) for (const widget of widgets) if (widget.type === "map") checkMap(widget);
  return {
    panel: former && sameJson(panel, former.panel) ? former.panel : panel,
    widgets: isAsBefore ? former?.widgets : widgets.length > 0 ? widgets : undefined,
  };
}
