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

  get ids(): readonly string[] {
    return this.#over(this.ownIds, this.#base?.ids);
  }

  get(id: string): EntityData | undefined {
    return this.#byId.get(id) ?? (this.#masked.has(id) ? undefined : this.#base?.get(id));
  }

  idsAt(node: number): readonly string[] {
    return this.#over(this.#byNode.get(node) ?? NONE, this.#base?.idsAt(node));
  }

  all(): EntityData[] {
    return this.ids.flatMap((id) => this.get(id) ?? []);
  }

  /** Without those of the base, and in no fixed order. */
  own(): Iterable<EntityData> {
    return this.#byId.values();
  }

  /** Adds, replaces or, given `undefined`, removes. */
  set(id: string, after: EntityData | undefined): void {
    const before = this.#byId.get(id);
    this.#edits += 1;
    if (!before && this.#base?.get(id)) this.#masked.add(id);
    if (after) this.#byId.set(id, after);
    else this.#byId.delete(id);
    if (!before || !after) this.#ownIds = undefined;
    if (before?.at === after?.at) return;
    if (before) this.#leave(id, before.at);
    if (after) this.#byNode.set(after.at, [...(this.#byNode.get(after.at) ?? NONE), id].sort(compareIds));
  }

  clone(): Scene {
    return new Scene(this.#byId.values(), this.#base, this.#masked);
  }

  toJSON(): SceneData {
    return {
      entities: this.ownIds.flatMap((id) => this.get(id) ?? []),
      masked: [...this.#masked].sort(compareIds),
    };
  }

  #over(own: readonly string[], beneath: readonly string[] = NONE): readonly string[] {
    if (beneath.length === 0 || beneath.every((id) => this.#masked.has(id))) return own;
    return [...own, ...beneath.filter((id) => !this.#masked.has(id))].sort(compareIds);
  }

  #leave(id: string, node: number): void {
    const others = (this.#byNode.get(node) ?? NONE).filter((other) => other !== id);
    if (others.length > 0) this.#byNode.set(node, others);
    else this.#byNode.delete(node);
  }
}

/** Shorter first, so that "thief-2" comes before "thief-10". */
export function compareIds(a: string, b: string): number {
  return a.length - b.length || Number(a > b) - Number(a < b);
}
