/** Commands, costs and turns, put into words from what the game declares. */

import type { Json } from "../../../../shared/json.ts";
import type { CommandData, Preview } from "../../../../shared/protocol/frame.ts";
import type { GameInfo, InputInfo, PhaseInfo } from "../../../../shared/protocol/game-info.ts";
import type { Mark } from "../../../../shared/protocol/marks.ts";
import type { View } from "../../connection/view.ts";
import { isAsked } from "../../input/commands/draft.ts";
import { describeDuration } from "../widgets/duration.ts";

const COMPASS = ["east", "south-east", "south", "south-west", "west", "north-west", "north", "north-east"];

export function nameOf(view: View, id: Json): string {
  const known = [...view.entities, ...(view.offBoard ?? [])];
  return known.find((entity) => entity.id === id)?.name ?? "something out of sight";
}

function compassOf(degrees: number): string {
  return COMPASS[Math.round(degrees / 45) % COMPASS.length] ?? `${degrees}°`;
}

/** A node has no name, and is left out: the board shows it. */
export function describeValue(view: View, { target }: InputInfo, value: Json): string {
  if (target === "node") return "";
  if (target === "entity") return nameOf(view, value);
  return target === "facing" ? compassOf(Number(value)) : String(value);
}

export function describeCommand(game: GameInfo, view: View, command: CommandData): string {
  const info = game.commands.find(({ type }) => type === command.type);
  if (!info) return command.type;
  const values = info.inputs.map((input) => {
    const value = command[input.name];
    return value === undefined ? "" : describeValue(view, input, value);
  });
  return [info.label, ...values].filter(Boolean).join(" ");
}

/** In real time a cost is ticks, and is told in seconds. */
export function describeCost(
  { cost, odds }: Pick<Preview, "cost" | "odds">,
  pace?: Pick<GameInfo, "realTime" | "tickMs">,
): string {
  const points = pace?.realTime ? `${rounded((cost * pace.tickMs) / 1000)} s` : `${rounded(cost)} AP`;
  return odds < 1 ? `${points} · ${Math.round(odds * 100)}%` : points;
}

export const RISK_WORDS = { sight: "Seen", hearing: "Heard" } as const;

/** The senses by which someone known would notice an actor. A risk that has a label of its own is about a thing. */
export function risksOf({ marks }: Pick<Preview, "marks">): (keyof typeof RISK_WORDS)[] {
  const labelled = warningLabelsOf(marks).flatMap(({ at, tone }) => (tone === "danger" ? at : []));
  const senses = marks.flatMap((mark) =>
    mark.type === "risk" && mark.nodes.some((node) => mark.sense === "hearing" || !labelled.includes(node))
      ? mark.sense
      : [],
  );
  return [...new Set(senses)];
}

/** Such as "Runs out of time" or "Guard 1 may notice". */
export function warningsOf({ marks }: Pick<Preview, "marks">): string[] {
  return [...new Set(warningLabelsOf(marks).map(({ text }) => text))];
}

function warningLabelsOf(marks: Preview["marks"]): Extract<Mark, { type: "label" }>[] {
  return marks.flatMap((mark) =>
    mark.type === "label" && ["warning", "danger"].includes(mark.tone) ? mark : [],
  );
}

export function rounded(points: number): number {
  return Math.round(points * 10) / 10;
}

export function describePhase(view: View, { realTime }: Pick<GameInfo, "realTime">): string {
  if (view.phase === "over") return "Match over";
  if (view.room.forfeited?.includes(view.seat)) return "You missed too many turns";
  if (view.room.resigned.includes(view.seat)) return "You have resigned";
  if (view.prompt) return describeAsking(view);
  // "Your move" would promise that the world waits.
  if (realTime) return "In real time";
  const active = view.entities.find(({ id }) => id === view.order?.active);
  if (view.phase === "resolve") return active ? `${active.name} acts…` : "Playing out…";
  const own = view.seats[view.seat];
  if (own?.planning && !own.ended)
    return active && view.actors.length > 1 ? `Your move: ${active.name}` : "Your move";
  const awaited = view.seats.filter(({ planning, ended }) => planning && !ended);
  return awaited.length === 1 ? `Waiting for ${awaited[0]?.name}` : "Waiting for the others";
}

/** Who a prompt waits for. Only its own side is told which seat that is. */
export function describeAsking(view: View): string {
  if (isAsked(view)) return "Your answer";
  return `${view.seats[view.prompt?.seat ?? -1]?.name ?? "Someone"} is choosing…`;
}

/** Which of the game's own phases is on. */
export function gamePhaseOf({ phases }: GameInfo, { gamePhase }: View): PhaseInfo | undefined {
  return gamePhase === undefined ? undefined : phases?.[gamePhase];
}

/** How long an effect lasts. */
export function describeLasting(view: View, lastTurn: number): string {
  return lastTurn <= matchTurnOf(view) ? "ends this turn" : `through turn ${lastTurn}`;
}

/** A seat that waits for its turn still has the number of its last. */
export function matchTurnOf({ matchTurn, seats }: View): number {
  return matchTurn ?? Math.max(...seats.map(({ turn }) => turn));
}

/** As on a clock, "0:09", or from an hour up with its units: "1 h 30 min". */
export function describeTime(milliseconds: number): string {
  const seconds = Math.max(0, Math.ceil(milliseconds / 1000));
  if (seconds >= 3600) return describeDuration(seconds, "short");
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}
