/** The order of initiative: as it is, and as far as one side knows it. */
import type { OrderFrame } from "../../../../shared/protocol/frame.ts";
import type { Entity } from "../world/entity.ts";
import type { WorldState } from "../world/world-state.ts";
import type { Initiative, Slot } from "./acting.ts";
import { copyOfTurns, type TurnData } from "./turns.ts";

/** What a look ahead is given in place of the match's own clock. */
export interface KnownTurns {
  readonly data: TurnData;
  /** Under `initiative`: the known actors, in the order that the next round will have. */
  readonly next: readonly Slot[];
}

/** The highest rank first. Equals keep their `former` order, and newcomers follow by what can be seen of them. */
export function orderOf(state: WorldState, former: readonly string[]): Entity[] {
  const ranked = state.handles.actors.flatMap((actor) => {
    const rank = rankOf(state, actor);
    const place = former.includes(actor.id) ? former.indexOf(actor.id) : former.length;
    return rank === undefined ? [] : [{ actor, rank, place }];
  });
  ranked.sort((a, b) => b.rank - a.rank || a.place - b.place || a.actor.at - b.actor.at);
  return ranked.map(({ actor }) => actor);
}

function rankOf({ policy, rules }: WorldState, actor: Entity): number | undefined {
  if (actor.remembered || (actor.isOffBoard && !actor.kind.per)) return undefined;
  try {
    const rank = policy.rankOf?.(actor);
    if (rank === undefined || Number.isFinite(rank)) return rank;
    throw new RangeError(`The initiative of ${actor.name} is ${rank}. It must be a finite number.`);
  } catch (error) {
    rules.onFault(error);
    return 0;
  }
}

/** `aliasOf` gives the side's id for an actor that it perceives now. */
export function knownOrder(
  { order, active }: Initiative,
  aliasOf: (id: string) => string | undefined,
  former: OrderFrame | undefined,
): OrderFrame {
  const actors = order.flatMap((id) => aliasOf(id) ?? []);
  const shown = active ? aliasOf(active.id) : undefined;
  // A seat's turn is public. A hidden brain's, like the tick between two turns, must change nothing.
  const last = active && active.seat !== null ? undefined : actors.find((id) => id === former?.active);
  return { actors, active: shown ?? last ?? null };
}

/** A copy of the clock with only the known order in it, for a state that holds what one side knows. */
export function knownTurns(state: WorldState, turns: TurnData, order: OrderFrame | undefined): KnownTurns {
  const data = copyOfTurns(turns);
  if (!turns.initiative || !order) return { data, next: [] };
  const next = orderOf(state, order.actors).map(({ id, side, seat, controller }) => ({
    id,
    side: side ?? "",
    seat: controller === "seat" ? (seat ?? null) : null,
  }));
  const { active, seatTurns } = turns.initiative;
  const index = order.actors.indexOf(order.active ?? "");
  data.initiative = {
    order: order.actors,
    index,
    active: active && { ...active, id: order.active ?? "" },
    seatTurns,
  };
  return { data, next };
}
