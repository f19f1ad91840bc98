/** Widgets are drawn by a client that trusts them, so those that it could not draw are refused here, by name. */
import type { MapWidget, Outcome, PanelWidget } from "../../../../shared/protocol/frame.ts";
import { checkList, checkNode, checkObject, shown } from "../../../../shared/space/graph.ts";
import { type Terrain, terrainOf } from "../../../../shared/space/index.ts";
import { namesIn } from "../../../../shared/space/terrain/surfaces.ts";

const TONES: readonly string[] = ["plan", "info", "warning", "danger"];
/** A summary is stored with its match, and sent to every seat and spectator. */
const MOST_SUMMARY_CHARACTERS = 500_000;

/** A summary that is at fault is reported and left out: a slip in it must not cost the players their result. */
export function withCheckedSummary(outcome: Outcome, onFault: (error: unknown) => void): Outcome {
  const { summary, ...bare } = outcome;
  if (summary === undefined) return outcome;
  try {
    return { ...bare, summary: checkedSummary(summary) };
  } catch (error) {
    onFault(error);
    return bare;
  }
}

/** A copy as it will be after a reload. */
function checkedSummary(summary: readonly PanelWidget[]): readonly PanelWidget[] {
  checkList(summary, "An outcome's summary");
  for (const [index, widget] of summary.entries()) checkWidget(widget, `Item ${index} of the summary`);
  const text = JSON.stringify(summary);
  if (text.length <= MOST_SUMMARY_CHARACTERS) return JSON.parse(text);
  throw new RangeError(
    `The summary has ${text.length} characters as JSON, and may have ${MOST_SUMMARY_CHARACTERS}. Use fewer or smaller maps.`,
  );
}

function checkWidget(widget: PanelWidget, role: string): void {
  checkObject(widget, role);
  const type: unknown = widget.type;
  switch (widget.type) {
    case "text":
      checkText(widget.text, `${role}: its text`);
      break;
    case "counter":
      checkText(widget.label, `${role}: its label`);
      if (!Number.isFinite(widget.value))
        throw new RangeError(`${role}: its value must be a finite number, but is ${shown(widget.value)}.`);
      break;
    case "cards":
      checkText(widget.label, `${role}: its label`);
      checkList(widget.cards, `${role}: its cards`);
      for (const card of widget.cards) checkText(card?.label, `${role}: a card's label`);
      break;
    case "map":
      checkMap(widget);
      break;
    default:
      throw new RangeError(
        `${role} must be of type "text", "counter", "cards" or "map", not ${shown(type)}.`,
      );
  }
}

export function checkMap({ label, terrain, routes, pins, caption = "" }: MapWidget): void {
  checkText(label, "A map's label");
  const role = `The map ${shown(label)}`;
  const { graph } = terrainFor(terrain, role);
  checkText(caption, `${role}: its caption`);
  checkList(routes, `${role}: its routes`);
  for (const route of routes) {
    checkText(route?.label, `${role}: a route's label`);
    checkList(route.nodes, `${role}: the nodes of ${shown(route.label)}`);
    for (const node of route.nodes) checkNode(graph, node, `${role}: a node of ${shown(route.label)}`);
  }
  checkList(pins, `${role}: its pins`);
  for (const pin of pins) {
    checkText(pin?.text, `${role}: a pin's text`);
    checkNode(graph, pin.at, `${role}: the node of the pin ${shown(pin.text)}`);
    if (!TONES.includes(pin.tone))
      throw new RangeError(`${role}: a pin's tone is one of ${TONES.join(", ")}, not ${shown(pin.tone)}.`);
  }
}

function terrainFor(data: MapWidget["terrain"], role: string): Terrain {
  try {
    const terrain = terrainOf(data);
    namesIn(data);
    return terrain;
  } catch (cause) {
    const why = cause instanceof Error ? cause.message : String(cause);
    throw new RangeError(`${role} needs a terrain's data, such as world.terrain.data. ${why}`, { cause });
  }
}

function checkText(text: unknown, role: string): void {
  if (typeof text !== "string") throw new RangeError(`${role} must be a string, but is ${shown(text)}.`);
}
