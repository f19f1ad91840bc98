import { boundOf } from "../definition/sense.ts";
import type { Entity } from "../world/entity.ts";
import type { EntityData } from "../world/entity-data.ts";
import type { WorldState } from "../world/world-state.ts";
import { type Look, type Past, searches, sensesOf } from "./senses.ts";

/** In a crowd, looking again is quicker than going through all that has changed. */
const MAX_CHANGES = 64;

/** What a look depended on. While none of that changes, another would find the same, and so is not taken. */
export class LookDependencies {
  readonly #state: WorldState;
  readonly #body: Entity;
  readonly #pose: EntityData | undefined;
  readonly #opaque: ReadonlySet<number> | undefined;
  readonly #areas: readonly ReadonlySet<number>[];
  readonly #tracked: readonly Entity[];
  readonly #others: readonly Entity[];
  readonly #turn: number;
  /** What a trigger caught in passing is gone by the next look. */
  readonly #isPassing: boolean;
  /** How many edits the store had seen when this was last found to hold. */
  #edits: number;

  constructor(state: WorldState, { body, searched, considered, triggered, past }: Look) {
    // An aspect's `when` and an author's own sense can read anything.
    const isLocal = sensesOf(body).every(
      (sense) => !searches(sense) || (boundOf(sense) && !(sense.tags && considered.length > 0)),
    );
    this.#state = state;
    this.#body = body;
    this.#pose = state.store.get(body.id);
    this.#opaque = isLocal ? state.handles.opaque : undefined;
    this.#areas = searched;
    this.#tracked = past.tracked;
    this.#others = considered;
    this.#turn = state.clock.turn;
    this.#isPassing = triggered.some(({ entity, at }) => entity.at !== at);
    this.#edits = state.store.edits;
  }

  holds({ tracked, trodden }: Past): boolean {
    const { store, clock, rules, handles } = this.#state;
    if (rules.isPlain || this.#isPassing || !isSameList(tracked, this.#tracked)) return false;
    if (!this.#opaque) return store.edits === this.#edits && clock.turn === this.#turn;
    const changed = store.changedSince(this.#edits);
    if (changed?.length === 0) return true;
    if (!changed || !isSamePose(this.#pose, store.get(this.#body.id)) || handles.opaque !== this.#opaque)
      return false;
    if (this.#isAffectedBy(changed, trodden)) return false;
    this.#edits = store.edits;
    return true;
  }

  #isAffectedBy(changed: readonly EntityData[], trodden: Past["trodden"]): boolean {
    const body = this.#body;
    if (changed.length > MAX_CHANGES) return true;
    if (trodden && body.kind.senses.some(({ triggers }) => triggers))
      for (const node of trodden.keys()) if (this.#covers(node)) return true;
    const mindsCover = this.#tracked.length > 0 || this.#others.some(({ kind }) => kind.roams);
    return changed.some(({ id, kind, at }) => {
      if (id === body.id) return false;
      const isIt = (other: Entity): boolean => other.id === id;
      if (this.#covers(at) || this.#others.some(isIt) || this.#tracked.some(isIt)) return true;
      return mindsCover && !this.#state.rules.kind(kind).roams;
    });
  }

  #covers(node: number): boolean {
    return node === this.#body.at || this.#areas.some((area) => area.has(node));
  }
}

function isSamePose(a: EntityData | undefined, b: EntityData | undefined): boolean {
  if (!a || !b) return false;
  const isSamePlace = a.at === b.at && a.facing === b.facing && a.vantage === b.vantage;
  // Its side decides which fields it is shown of what it finds.
  return (
    isSamePlace &&
    a.side === b.side &&
    a.altitude === b.altitude &&
    a.stance === b.stance &&
    a.effects === b.effects
  );
}

export function isSameList<T>(a: readonly T[], b: readonly T[]): boolean {
  return a === b || (a.length === b.length && a.every((item, index) => item === b[index]));
}
