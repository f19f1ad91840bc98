/** A view read as its plans would leave it, which is what a player points at. */
import type { EntityFrame } from "../../../../shared/protocol/frame.ts";
import type { View } from "../../connection/view.ts";

export function planned(view: View, id: string | null): EntityFrame | undefined {
  return view.ghosts.find((ghost) => ghost.id === id) ?? view.entities.find((entity) => entity.id === id);
}

/** What would stand or lie on a node. Things that are carried are left out. */
export function plannedAt(view: View, node: number): EntityFrame[] {
  return view.entities
    .map((entity) => planned(view, entity.id) ?? entity)
    .filter((entity) => entity.at === node && entity.holder === null);
}

/**
 * What a pointer on a node can mean: that, and any actor of another side who stands there and whom the plan leaves
 * elsewhere. A guard who will be stunned further on is drawn twice, and either figure is him.
 */
export function pointedAt(view: View, node: number): EntityFrame[] {
  const leaving = view.entities
    .filter(({ at, side, holder }) => at === node && holder === null && side !== null && side !== view.side)
    .map((entity) => planned(view, entity.id) ?? entity)
    .filter(({ at, holder }) => at !== node && holder === null);
  return [...plannedAt(view, node), ...leaving];
}

export function canPlan(view: View): boolean {
  const seat = view.seats[view.seat];
  return view.phase === "plan" && !view.prompt && seat?.planning === true && !seat.ended;
}

/** Whether the seat has ended a turn that others are still planning, and can take that back. */
export function canReopen(view: View): boolean {
  const seat = view.seats[view.seat];
  return view.phase === "plan" && !view.prompt && seat?.planning === true && seat.ended && hasActors(view);
}

/** On the board or off it. */
export function hasActors({ actors, offBoard = [], seat }: View): boolean {
  return actors.length > 0 || offBoard.some((entity) => entity.seat === seat);
}

/** Whether a prompt waits for this seat's answer. */
export function isAsked({ prompt, seat }: View): boolean {
  return prompt?.question !== undefined && prompt.seat === seat;
}
