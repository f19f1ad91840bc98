import { compareIds, sortedIds } from "../../../../shared/protocol/ids.ts";
import type { GroundMap } from "../../../../shared/space/terrain/ground-map.ts";
import type { EntityData } from "./entity-data.ts";

/** A store's own part: its entities, and the ids in its base that it has replaced or removed. */
export interface EntityStoreData {
  readonly entities: readonly EntityData[];
  readonly masked: readonly string[];
}

const NONE: readonly never[] = [];

/** Up to this many entities, going through them all is quicker than keeping an index by node. */
const FEW = 8;

/** Holds an entity's present record, so that a change touches neither the map nor the sorted list. */
export interface Slot {
  record: EntityData;
  /** The store's `edits` after its last change. */
  editedAt: number;
}

/**
 * A set of entities, by id and by node, and their ground. The world, a view, a draft and a guard's memory are each one of
 * these. Lists come in order of id, so they never depend on how the store came to be.
 *
 * A store can be an overlay on a base that never changes. That is how a thousand guards all know the level's
 * doors without a copy each.
 */
export class EntityStore {
  readonly #byId = new Map<string, Slot>();
  readonly #base: EntityStore | undefined;
  #byNode: Map<number, readonly string[]> | undefined;
  #masked: Set<string> | undefined;
  #sorted: readonly Slot[] | undefined;
  #ids: readonly string[] | undefined;
  #ground: GroundMap | undefined;
  #edits = 0;
  #arrivals = 0;
  /** The last list of changes, which all who ask in one tick share. */
  #changes: { readonly since: number; readonly records: readonly EntityData[] } | undefined;

  constructor(entities: Iterable<EntityData> = [], base?: EntityStore, masked: readonly string[] = NONE) {
    this.#base = base && base.ids.length > 0 ? base : undefined;
    this.#masked = masked.length > 0 ? new Set(masked) : undefined;
    for (const entity of entities) this.set(entity.id, entity);
  }

  /** Rises with each change. */
  get edits(): number {
    return this.#edits;
  }

  /** Undefined in a game whose ground is fixed. */
  get ground(): GroundMap | undefined {
    return this.#ground;
  }

  /** What `edits` was when an entity last came or went, or the ground changed. */
  get lastArrival(): number {
    return this.#arrivals;
  }

  /**
   * The list of changes, which senses, memories, views and pictures are all kept up from: the records that were set
   * since `edits` had this value. Undefined if `lastArrival` is later, and the reader must start afresh.
   */
  changedSince(edits: number): readonly EntityData[] | undefined {
    if (edits < this.#arrivals) return undefined;
    if (edits === this.#edits) return NONE;
    if (this.#changes?.since !== edits) {
      const records: EntityData[] = [];
      for (const slot of this.#slots()) if (slot.editedAt > edits) records.push(slot.record);
      this.#changes = { since: edits, records };
    }
    return this.#changes.records;
  }

  /** The same list until an entity comes or goes. */
  get ids(): readonly string[] {
    this.#ids ??= this.#withBase(
      this.#slots().map(({ record }) => record.id),
      this.#base?.ids,
    );
    return this.#ids;
  }

  /** Without those of the base. */
  get own(): EntityData[] {
    return this.#slots().map(({ record }) => record);
  }

  all(): EntityData[] {
    return this.#base ? this.records(this.ids) : this.own;
  }

  get(id: string): EntityData | undefined {
    return this.slotOf(id)?.record;
  }

  /** It stays the entity's until `lastArrival` changes. */
  slotOf(id: string): Readonly<Slot> | undefined {
    return this.#byId.get(id) ?? (this.#masked?.has(id) ? undefined : this.#base?.slotOf(id));
  }

  /** The records for these ids; missing ones are skipped. */
  records(ids: Iterable<string>): EntityData[] {
    const records: EntityData[] = [];
    for (const id of ids) {
      const record = this.get(id);
      if (record) records.push(record);
    }
    return records;
  }

  idsAt(node: number): readonly string[] {
    const own = this.#ownAt(node);
    return this.#base ? this.#withBase(own, this.#base.idsAt(node)) : own;
  }

  /** It goes through the entities or through the nodes, whichever is quicker. */
  idsWithin(nodes: ReadonlySet<number>): readonly string[] {
    const own: string[] = [];
    if (this.#byId.size < 2 * nodes.size) {
      for (const { record } of this.#slots()) if (nodes.has(record.at)) own.push(record.id);
    } else {
      for (const node of nodes) for (const id of this.#ownAt(node)) own.push(id);
      sortedIds(own);
    }
    return this.#withBase(own, this.#base?.idsWithin(nodes));
  }

  /** Those of the base on these nodes that still stand. */
  inheritedWithin(nodes: ReadonlySet<number>): EntityData[] {
    return this.#base ? this.records(this.#unmasked(this.#base.idsWithin(nodes))) : [];
  }

  /** Adds, replaces or, given `undefined`, removes. */
  set(id: string, after: EntityData | undefined): void {
    const slot = this.#byId.get(id);
    const before = slot?.record;
    if (before && before === after) return;
    this.#edits += 1;
    this.#changes = undefined;
    if (slot && after) {
      slot.record = after;
      slot.editedAt = this.#edits;
    } else {
      this.#addOrRemove(id, after);
    }
    if (!this.#byNode || before?.at === after?.at) return;
    if (before) unindex(this.#byNode, id, before.at);
    if (after) index(this.#byNode, id, after.at);
  }

  /** Whatever was worked out on the former ground may no longer hold, so readers start afresh. */
  setGround(ground: GroundMap | undefined): this {
    if (ground === this.#ground) return this;
    this.#ground = ground;
    this.#edits += 1;
    this.#arrivals = this.#edits;
    return this;
  }

  clone(): EntityStore {
    const copy = new EntityStore([], this.#base, [...(this.#masked ?? NONE)]);
    copy.#ground = this.#ground;
    const slots = this.#slots().map(({ record }) => ({ record, editedAt: 0 }));
    for (const slot of slots) copy.#byId.set(slot.record.id, slot);
    copy.#sorted = slots;
    return copy;
  }

  /** Makes a clone equal to its original again. `since` is what its own `edits` was when it last was. */
  resetTo(original: EntityStore, since: number): void {
    const ids = this.changedSince(since)?.map(({ id }) => id) ?? [...this.ids, ...original.ids];
    for (const id of ids) this.set(id, original.get(id));
    this.setGround(original.ground);
  }

  toJSON(): EntityStoreData {
    return { entities: this.own, masked: sortedIds([...(this.#masked ?? NONE)]) };
  }

  #slots(): readonly Slot[] {
    this.#sorted ??= [...this.#byId.values()].sort((a, b) => compareIds(a.record.id, b.record.id));
    return this.#sorted;
  }

  #addOrRemove(id: string, record: EntityData | undefined): void {
    if (this.#base?.get(id)) this.#masked = (this.#masked ?? new Set<string>()).add(id);
    if (record) this.#byId.set(id, { record, editedAt: this.#edits });
    else this.#byId.delete(id);
    this.#arrivals = this.#edits;
    this.#sorted = undefined;
    this.#ids = undefined;
  }

  #unmasked(ids: readonly string[]): readonly string[] {
    const masked = this.#masked;
    return masked && ids.length > 0 ? ids.filter((id) => !masked.has(id)) : ids;
  }

  #withBase(own: readonly string[], beneath: readonly string[] = NONE): readonly string[] {
    const showing = this.#unmasked(beneath);
    if (showing.length === 0) return own;
    return own.length === 0 ? showing : sortedIds(showing.concat(own));
  }

  #ownAt(node: number): readonly string[] {
    if (this.#byId.size <= FEW) {
      let ids: readonly string[] = NONE;
      for (const { record } of this.#slots()) if (record.at === node) ids = [...ids, record.id];
      return ids;
    }
    if (!this.#byNode) {
      this.#byNode = new Map();
      for (const { record } of this.#slots()) index(this.#byNode, record.id, record.at);
    }
    return this.#byNode.get(node) ?? NONE;
  }
}

function index(byNode: Map<number, readonly string[]>, id: string, node: number): void {
  const others = byNode.get(node);
  byNode.set(node, others ? sortedIds([...others, id]) : [id]);
}

function unindex(byNode: Map<number, readonly string[]>, id: string, node: number): void {
  const present = byNode.get(node) ?? NONE;
  if (present.length <= 1) byNode.delete(node);
  else
    byNode.set(
      node,
      present.filter((other) => other !== id),
    );
}
