import { compareIds, sortedIds } from "../../../shared/protocol/ids.ts";
import type { Json } from "../../../shared/protocol/json.ts";

/** Stunned: neither acts nor senses. Paralysed: senses, but cannot act. Pushed: was just moved against its will. */
export type Effect = "stunned" | "paralysed" | "pushed";

export interface Pose {
  readonly at: number;
  readonly facing: number;
}

/** One entity at one moment. A change makes a new record, so records can be shared and kept for undo. */
export interface EntityData {
  readonly id: string;
  readonly kind: string;
  readonly at: number;
  readonly facing: number;
  /** How far it is off the ground. */
  readonly altitude: number;
  readonly stance: string;
  /** Each with the time at which it wears off. */
  readonly effects: { readonly [Name in Effect]?: number };
  readonly side: string | null;
  readonly seat: number | null;
  readonly controller: "seat" | "brain" | null;
  readonly holder: string | null;
  readonly points: number;
  readonly emote: string | null;
  /** A second node that it looks from, until it moves. */
  readonly vantage: number | null;
  /** The name of its patrol route. */
  readonly route: string | null;
  readonly fields: Readonly<Record<string, Json>>;
  /** In a view or a memory: the time at which it went out of sight. */
  readonly lostAt: number | null;
  /** In a view: where it means to stand and look in its next turn, in order. */
  readonly intent: readonly Pose[];
  /** In a memory: the sense that last found it. */
  readonly sense: string | null;
  /** In a memory: how far it has been noticed, from 0 to 1. */
  readonly awareness: number;
}

/** A record with some changes. Every property is spelt out, so that all records have one shape for the compiler. */
export function amended(entity: EntityData, change: Partial<EntityData>): EntityData {
  const copy: EntityData = {
    id: entity.id,
    kind: entity.kind,
    at: entity.at,
    facing: entity.facing,
    altitude: entity.altitude,
    stance: entity.stance,
    effects: entity.effects,
    side: entity.side,
    seat: entity.seat,
    controller: entity.controller,
    holder: entity.holder,
    points: entity.points,
    emote: entity.emote,
    vantage: entity.vantage,
    route: entity.route,
    fields: entity.fields,
    lostAt: entity.lostAt,
    intent: entity.intent,
    sense: entity.sense,
    awareness: entity.awareness,
  };
  return Object.assign(copy, change);
}

/** A scene's own part: its entities, and the ids in its base that it has replaced or removed. */
export interface SceneData {
  readonly entities: readonly EntityData[];
  readonly masked: readonly string[];
}

const NONE: readonly string[] = [];

/**
 * A set of entities, by id and by node. The world, a view, a draft and a guard's memory are each one of
 * these. Lists come in order of id, so they never depend on how the scene came to be.
 *
 * A scene can lie over a base that never changes. That is how a thousand guards all know the level's
 * doors without a copy each.
 */
export class Scene {
  readonly #byId = new Map<string, EntityData>();
  readonly #byNode = new Map<number, readonly string[]>();
  readonly #base: Scene | undefined;
  readonly #masked: Set<string>;
  #ownIds: readonly string[] | undefined;
  #ids: readonly string[] | undefined;
  #edits = 0;

  constructor(entities: Iterable<EntityData> = [], base?: Scene, masked: Iterable<string> = []) {
    this.#base = base;
    this.#masked = new Set(masked);
    for (const entity of entities) this.set(entity.id, entity);
  }

  /** Rises with each change. */
  get edits(): number {
    return this.#edits;
  }

  /** Without those of the base. */
  get ownIds(): readonly string[] {
    this.#ownIds ??= [...this.#byId.keys()].sort(compareIds);
    return this.#ownIds;
  }

  /** The same list until an entity comes or goes. */
  get ids(): readonly string[] {
    this.#ids ??= this.#over(this.ownIds, this.#base?.ids);
    return this.#ids;
  }

  get(id: string): EntityData | undefined {
    return this.#byId.get(id) ?? (!this.#base || this.#masked.has(id) ? undefined : this.#base.get(id));
  }

  idsAt(node: number): readonly string[] {
    const own = this.#byNode.get(node) ?? NONE;
    return this.#base ? this.#over(own, this.#base.idsAt(node)) : own;
  }

  /** It goes through the nodes or through the entities, whichever are fewer. */
  idsWithin(nodes: ReadonlySet<number>): readonly string[] {
    const own: string[] = [];
    if (this.#byId.size < nodes.size) {
      for (const { id, at } of this.#byId.values()) if (nodes.has(at)) own.push(id);
    } else {
      for (const node of nodes) for (const id of this.#byNode.get(node) ?? NONE) own.push(id);
    }
    return this.#over(sortedIds(own), this.#base?.idsWithin(nodes));
  }

  all(): EntityData[] {
    return this.records(this.ids);
  }

  /** Without those of the base. */
  get own(): EntityData[] {
    return this.records(this.ownIds);
  }

  /** Those of the base on these nodes that still stand. */
  inheritedWithin(nodes: ReadonlySet<number>): EntityData[] {
    return this.#base ? this.records(this.#over(NONE, this.#base.idsWithin(nodes))) : [];
  }

  /** Adds, replaces or, given `undefined`, removes. */
  set(id: string, after: EntityData | undefined): void {
    const before = this.#byId.get(id);
    if (before && before === after) return;
    this.#edits += 1;
    if (!before && this.#base?.get(id)) this.#masked.add(id);
    if (after) this.#byId.set(id, after);
    else this.#byId.delete(id);
    if (!before || !after) [this.#ownIds, this.#ids] = [undefined, undefined];
    if (before?.at === after?.at) return;
    if (before) this.#leave(id, before.at);
    if (after) this.#byNode.set(after.at, sortedIds([...(this.#byNode.get(after.at) ?? NONE), id]));
  }

  clone(): Scene {
    const copy = new Scene([], this.#base, this.#masked);
    for (const [id, entity] of this.#byId) copy.#byId.set(id, entity);
    for (const [node, ids] of this.#byNode) copy.#byNode.set(node, ids);
    copy.#ownIds = this.#ownIds;
    return copy;
  }

  toJSON(): SceneData {
    return {
      entities: this.own,
      masked: [...this.#masked].sort(compareIds),
    };
  }

  /** Those of these that exist. */
  records(ids: Iterable<string>): EntityData[] {
    const records: EntityData[] = [];
    for (const id of ids) {
      const record = this.get(id);
      if (record) records.push(record);
    }
    return records;
  }

  #over(own: readonly string[], beneath: readonly string[] = NONE): readonly string[] {
    if (beneath.length === 0) return own;
    const showing = beneath.filter((id) => !this.#masked.has(id));
    return showing.length === 0 ? own : sortedIds(showing.concat(own));
  }

  #leave(id: string, node: number): void {
    const others = (this.#byNode.get(node) ?? NONE).filter((other) => other !== id);
    if (others.length > 0) this.#byNode.set(node, others);
    else this.#byNode.delete(node);
  }
}
