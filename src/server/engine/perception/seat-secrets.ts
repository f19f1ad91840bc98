/** A side's view holds what each of its seats alone knows. This is the boundary between those seats. */
import { sameJson } from "../../../../shared/json.ts";
import { NO_SEAT } from "../../../../shared/protocol/socket.ts";
import type { Kind } from "../definition/kind.ts";
import { amended, type EntityData } from "../world/entity-data.ts";
import { isForSeat } from "../world/off-board.ts";
import type { WorldState } from "../world/world-state.ts";
import type { View } from "./view.ts";

/** A record of a view or a draft, as one seat may know it. Undefined if it may not know of the entity at all. */
export function shownTo(seat: number, state: WorldState, record: EntityData): EntityData | undefined {
  if (!isForSeat(state, record, seat)) return undefined;
  const kind = state.rules.kind(record.kind);
  if (record.seat === seat || kind.seatFields.length === 0) return record;
  return amended(record, { fields: withoutSeatFields(kind, record.fields) });
}

export function withoutSeatFields({ seatFields }: Kind, fields: EntityData["fields"]): EntityData["fields"] {
  return Object.fromEntries(Object.entries(fields).filter(([name]) => !seatFields.includes(name)));
}

export type SeatTicksData = readonly (readonly [seat: number, tick: number])[];

/** Counts for each seat, and for `NO_SEAT`, the ticks that changed what it knows. The view's own count would tell of a teammate's hand. */
export class SeatTicks {
  readonly #view: View;
  readonly #state: WorldState;
  readonly #counts: Map<number, { tick: number; known: unknown }>;

  constructor(view: View, viewState: WorldState, seats: readonly number[], data: SeatTicksData = []) {
    const stored = new Map(data);
    this.#view = view;
    this.#state = viewState;
    this.#counts = new Map(
      [NO_SEAT, ...seats].map((seat) => [
        seat,
        { tick: stored.get(seat) ?? view.tick, known: this.#knownTo(seat) },
      ]),
    );
  }

  of(seat: number): number {
    return this.#counts.get(seat)?.tick ?? 0;
  }

  /** To be called when the view has closed a tick. */
  count(beganTurn: boolean): void {
    for (const [seat, count] of this.#counts) {
      const known = this.#knownTo(seat);
      if (beganTurn || !sameJson(known, count.known)) count.tick += 1;
      count.known = known;
    }
  }

  toJSON(): SeatTicksData {
    return [...this.#counts].map(([seat, { tick }]) => [seat, tick]);
  }

  #knownTo(seat: number): unknown {
    const { store, sight, log, cues, order } = this.#view;
    return [
      sight,
      log,
      cues,
      order,
      store.ground?.patches,
      store.all().flatMap((record) => shownTo(seat, this.#state, record) ?? []),
    ];
  }
}
