import { OFF_BOARD } from "../../../../shared/protocol/frame.ts";
import type { Mark } from "../../../../shared/protocol/marks.ts";
import type { NodeSet } from "../../../../shared/space/index.ts";
import { type Acting, NOBODY_ACTS } from "../turns/acting.ts";
import {
  type AnnouncedEvent,
  addresseeOf,
  earshotOf,
  interruptedBy,
  SHUFFLED,
} from "../world/announcement.ts";
import type { ChangeSet } from "../world/change-set.ts";
import type { Entity } from "../world/entity.ts";
import type { EntityData } from "../world/entity-data.ts";
import type { WorldState } from "../world/world-state.ts";

/** An event on its way to those at one node, or to one actor. */
interface Arrival {
  readonly order: number;
  readonly event: AnnouncedEvent;
  /** For a sound: how much of its range is left. */
  readonly rangeLeft?: number;
}

/** A leap, a shot or the like, by the actor with this id. */
export interface VisibleArc {
  readonly actor: string;
  readonly arc: Extract<Mark, { type: "arc" }>;
}

const NO_EVENTS: readonly AnnouncedEvent[] = [];

/** What happened in one tick, indexed by where it can be perceived, so that a crowd costs no more per head. */
export class TickEvents {
  /** The entities that were removed from the board, as they last were. */
  readonly removed: readonly Entity[];
  /** Those who had the chance to act. */
  readonly acted: Acting;
  /** By node, the ids of the actors that stepped on it, though they may have moved on since. */
  readonly trodden = new Map<number, string[]>();
  /** The ids of the actors that are to drop their queues. */
  readonly interrupted: string[] = [];
  /** The ids of the entities off the board that were shuffled. */
  readonly shuffled: string[] = [];
  readonly arcs: VisibleArc[] = [];
  readonly #hasEvents: boolean;
  readonly #general: Arrival[] = [];
  readonly #sights = new Map<number, Arrival[]>();
  readonly #sounds = new Map<number, Arrival[]>();
  readonly #messages = new Map<string, Arrival[]>();

  constructor(state: WorldState, changeSets: readonly ChangeSet[], acted: Acting = NOBODY_ACTS) {
    const removed = new Map<string, EntityData>();
    let order = 0;
    for (const { actor, changes, events, marks } of changeSets) {
      for (const { id, before, after } of changes) {
        if (before && !state.store.get(id)) removed.set(id, before);
        if (before && after && before.at !== after.at) append(this.trodden, after.at, id);
      }
      for (const event of events) this.#index(state, { order: order++, event });
      for (const arc of marks) {
        if (actor && arc.type === "arc" && arc.manner) this.arcs.push({ actor: actor.id, arc });
      }
    }
    this.removed = [...removed.values()]
      .filter(({ at }) => at !== OFF_BOARD)
      .map((record) => state.handles.ofRemoved(record));
    this.acted = acted;
    this.#hasEvents = order > 0;
  }

  /**
   * The events that reach a side's observers, in order, given the nodes that they cover.
   * An observer from `removed` gets what befell it or was addressed to it, and hears nothing.
   */
  reaching(side: string | null, observers: readonly Entity[], covered: NodeSet): readonly AnnouncedEvent[] {
    if (!this.#hasEvents) return NO_EVENTS;
    const arrivals = this.#general.filter(
      ({ event: { audience } }) =>
        typeof audience === "string" || ("side" in audience && audience.side === side),
    );
    for (const [node, sights] of this.#sights) if (covered.has(node)) arrivals.push(...sights);
    for (const body of observers) {
      const sounds = this.#sounds.get(body.at);
      const messages = this.#messages.get(body.id);
      if (sounds && !body.suffers("stunned") && !this.removed.includes(body))
        arrivals.push(...sounds.filter((sound) => hears(body, sound)));
      if (messages) arrivals.push(...messages);
    }
    if (arrivals.length === 0) return NO_EVENTS;
    return [...new Set(arrivals.sort((a, b) => a.order - b.order).map(({ event }) => event))];
  }

  #index({ world, store, rules }: WorldState, arrival: Arrival): void {
    const { event } = arrival;
    const range = earshotOf(event);
    const addressee = addresseeOf(event);
    if (event.type === SHUFFLED && event.about !== null) {
      this.shuffled.push(event.about);
    } else if (addressee !== undefined) {
      append(this.#messages, addressee, arrival);
      if (interruptedBy(event) !== undefined) this.interrupted.push(addressee);
    } else if (range !== undefined) {
      for (const [node, distance] of event.at === null
        ? []
        : world.earshot(event.at, range + rules.game.keenestEar)) {
        if (store.idsAt(node).length > 0)
          append(this.#sounds, node, { order: arrival.order, event, rangeLeft: range - distance });
      }
    } else if (event.audience === "witnesses") {
      if (event.at !== null) append(this.#sights, event.at, arrival);
      // Whoever it befalls is a witness too, wherever it is by now, and though it did not survive.
      if (event.about !== null) append(this.#messages, event.about, arrival);
    } else if (event.audience !== "nobody") {
      this.#general.push(arrival);
    }
  }
}

function hears({ kind }: Entity, { rangeLeft = 0 }: Arrival): boolean {
  return kind.senses.some(({ earshot }) => earshot !== undefined && rangeLeft + earshot >= 0);
}

function append<Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): void {
  const list = lists.get(key);
  if (list) list.push(item);
  else lists.set(key, [item]);
}
