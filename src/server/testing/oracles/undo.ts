import { sameJson } from "../../../../shared/json.ts";
import type { Match } from "../../engine/match.ts";
import { demand } from "./broken-promise.ts";

/** Runs some planning that ends with all of it taken back. */
export function undoIsFree(match: Match, seat: number, detour: () => void): void {
  const side = match.turns.seats[seat]?.side ?? "";
  const observe = () => {
    const { entities, notes, minds } = match.toJSON();
    const { seats, ...frame } = match.frame(side, seat);
    return { world: { entities, notes, minds }, frame };
  };
  const before = observe();
  detour();
  const after = observe();
  demand(sameJson(after.world, before.world), "undo", "planning changed the world.");
  demand(sameJson(after.frame, before.frame), "undo", "undoing did not restore the side's view and draft.");
}

/** Runs some planning of one seat. */
export function planningIsPrivate(match: Match, seat: number, planning: () => void): void {
  const { seats } = match.turns;
  const frames = () => [
    match.publicFrame(),
    ...seats.flatMap(({ side }, other) => (side === seats[seat]?.side ? [] : match.frame(side, other))),
  ];
  const before = frames();
  planning();
  demand(sameJson(frames(), before), "secrecy", "one side's planning reached another.");
}
