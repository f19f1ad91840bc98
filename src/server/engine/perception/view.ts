import type { Cue, Notice, OrderFrame } from "../../../../shared/protocol/frame.ts";
import type { GroundMap } from "../../../../shared/space/terrain/ground-map.ts";
import type { EntityData } from "../world/entity-data.ts";
import { EntityStore } from "../world/entity-store.ts";
import { dataOfGround, type GroundData, sideGround } from "../world/ground.ts";
import type { Rules } from "../world/rules.ts";

export type EntityUpdate =
  { readonly type: "know"; readonly entity: EntityData } | { readonly type: "forget"; readonly id: string };

/** Something that one side was told. Its events, in order, are all that its view is made of. */
export type ViewEvent =
  | EntityUpdate
  | { readonly type: "sight"; readonly nodes: readonly number[] }
  | { readonly type: "ground"; readonly ground: GroundMap }
  | { readonly type: "notice"; readonly notice: Notice }
  | { readonly type: "cue"; readonly cue: Cue }
  | { readonly type: "order"; readonly order: OrderFrame | undefined }
  /** Closes the events of one tick. */
  | { readonly type: "tick" };

export interface ViewData {
  readonly entities: readonly EntityData[];
  readonly ground?: GroundData;
  readonly sight: readonly number[];
  readonly log: readonly Notice[];
  readonly cues?: readonly Cue[];
  readonly order?: OrderFrame | undefined;
  readonly tick: number;
}

/** The side of those who only watch. It has no seat and no actor, so it is told only what everyone is. */
export const PUBLIC = "";

const LOG_LENGTH = 20;
const CUES_KEPT = 16;

const BLANK: ViewData = { entities: [], sight: [], log: [], tick: 0 };

/** What one side knows: its own actors, what it sees, and what it remembers. */
export class View {
  readonly store: EntityStore;
  #sight: readonly number[];
  #log: readonly Notice[];
  #cues: readonly Cue[];
  #order: OrderFrame | undefined;
  #tick: number;
  #hasChanged = false;

  constructor(rules: Rules, { entities, ground, sight, log, cues = [], order, tick }: ViewData = BLANK) {
    this.store = new EntityStore(entities).setGround(sideGround(rules, ground));
    this.#sight = sight;
    this.#log = log;
    this.#cues = cues;
    this.#order = order;
    this.#tick = tick;
  }

  get sight(): readonly number[] {
    return this.#sight;
  }

  get log(): readonly Notice[] {
    return this.#log;
  }

  get cues(): readonly Cue[] {
    return this.#cues;
  }

  /** Under `initiative`. */
  get order(): OrderFrame | undefined {
    return this.#order;
  }

  get tick(): number {
    return this.#tick;
  }

  apply(event: ViewEvent): void {
    this.#hasChanged = event.type !== "tick";
    if (event.type === "sight") this.#sight = event.nodes;
    else if (event.type === "ground") this.store.setGround(event.ground);
    else if (event.type === "notice") this.#log = [...this.#log.slice(1 - LOG_LENGTH), event.notice];
    else if (event.type === "cue") this.#cues = [...this.#cues.slice(1 - CUES_KEPT), event.cue];
    else if (event.type === "order") this.#order = event.order;
    else if (event.type === "tick") this.#tick += 1;
    else applyUpdate(this.store, event);
  }

  /** Closes a tick, and says whether it counts. One that changed nothing here counts only if it began a turn. */
  flush(beganTurn: boolean): boolean {
    // Senses can read the turn's number, so cones may differ from now on.
    const counts = beganTurn || this.#hasChanged;
    if (counts) this.apply({ type: "tick" });
    return counts;
  }

  toJSON(): ViewData {
    const { sight, log, cues, order, tick } = this;
    return {
      entities: this.store.all(),
      ground: dataOfGround(this.store.ground),
      sight,
      log,
      cues,
      order,
      tick,
    };
  }
}

export function applyUpdate(store: EntityStore, learning: EntityUpdate): void {
  if (learning.type === "know") store.set(learning.entity.id, learning.entity);
  else store.set(learning.id, undefined);
}
