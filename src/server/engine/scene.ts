import type { Json } from "../../../shared/protocol/json.ts";
import type { Mark } from "../../../shared/protocol/marks.ts";

/** One entity at one moment. A change makes a new record, so records can be shared and kept for undo. */
export interface EntityData {
  readonly id: string;
  readonly kind: string;
  readonly at: number;
  readonly facing: number;
  readonly side: string | null;
  readonly seat: number | null;
  readonly holder: string | null;
  readonly points: number;
  readonly emote: string | null;
  /** A second node that it looks from, until it moves. */
  readonly vantage: number | null;
  /** The name of its patrol route. */
  readonly route: string | null;
  readonly fields: Readonly<Record<string, Json>>;
  /** In a view: the time at which it went out of sight. */
  readonly lostAt: number | null;
  /** In a view: what it means to do next. */
  readonly intent: readonly Mark[];
}

const NONE: readonly string[] = [];

/**
 * A set of entities, by id and by node. The world, a view, a draft and a guard's memory are each one of
 * these. Lists come in order of id, so they never depend on how the scene came to be.
 */
export class Scene {
  readonly #byId = new Map<string, EntityData>();
  readonly #byNode = new Map<number, readonly string[]>();
  #ids: readonly string[] | undefined;

  constructor(entities: Iterable<EntityData> = []) {
    for (const entity of entities) this.set(entity.id, entity);
  }

  get ids(): readonly string[] {
    this.#ids ??= [...this.#byId.keys()].sort(compareIds);
    return this.#ids;
  }

  get(id: string): EntityData | undefined {
    return this.#byId.get(id);
  }

  idsAt(node: number): readonly string[] {
    return this.#byNode.get(node) ?? NONE;
  }

  all(): EntityData[] {
    return this.ids.flatMap((id) => this.#byId.get(id) ?? []);
  }

  /** Adds, replaces or, given `undefined`, removes. */
  set(id: string, after: EntityData | undefined): void {
    const before = this.#byId.get(id);
    if (after) this.#byId.set(id, after);
    else this.#byId.delete(id);
    if (!before || !after) this.#ids = undefined;
    if (before?.at === after?.at) return;
    if (before) this.#leave(id, before.at);
    if (after) this.#byNode.set(after.at, [...this.idsAt(after.at), id].sort(compareIds));
  }

  clone(): Scene {
    return new Scene(this.#byId.values());
  }

  #leave(id: string, node: number): void {
    const others = this.idsAt(node).filter((other) => other !== id);
    if (others.length > 0) this.#byNode.set(node, others);
    else this.#byNode.delete(node);
  }
}

/** Shorter first, so that "thief-2" comes before "thief-10". */
export function compareIds(a: string, b: string): number {
  return a.length - b.length || Number(a > b) - Number(a < b);
}
