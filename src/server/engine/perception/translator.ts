import type { Json } from "../../../../shared/json.ts";
import { compareIds } from "../../../../shared/protocol/ids.ts";
import { amended, type EntityData } from "../world/entity-data.ts";
import { privateTo } from "../world/off-board.ts";
import type { Rules } from "../world/rules.ts";
import type { WorldState } from "../world/world-state.ts";
import { type AliasData, Aliases } from "./aliases.ts";
import { redact } from "./redact.ts";
import { withoutSeatFields } from "./seat-secrets.ts";

interface Truth extends Pick<WorldState, "rules" | "store"> {
  tagOf(id: string): string;
}

/** Turns the world's records into one side's, redacted and under its own ids, and back. */
export class Translator {
  readonly aliases: Aliases;
  readonly #real: Truth;
  readonly #rules: Rules;
  readonly #side: string;
  /** By world id, valid while the truth is the same record. An unchanged entity is then quick to tell as such. */
  readonly #cache = new Map<string, { readonly truth: EntityData; readonly translation: EntityData }>();

  constructor(real: Truth, side: string, aliases: AliasData) {
    this.aliases = new Aliases(aliases);
    this.#real = real;
    this.#rules = real.rules;
    this.#side = side;
  }

  /** The side meets these entities, if it has not yet. */
  meet(truths: readonly EntityData[]): EntityData[] {
    const sorted = truths.toSorted(byPlace);
    // All are met first, as one may hold or name another.
    for (const truth of this.inOrder(sorted.filter(({ id }) => this.aliases.of(id) === undefined))) {
      const tagFor = (attempt: number): string => this.#real.tagOf(`${this.#side} ${truth.id} ${attempt}`);
      this.aliases.meet(truth, privateTo(this.#real, truth) === undefined ? undefined : tagFor);
    }
    return sorted.map((truth) => {
      const cached = this.#cache.get(truth.id);
      if (cached?.truth === truth) return cached.translation;
      const translation = this.toSide(truth);
      // A holder or a reference may be an entity that the side has yet to meet.
      const isFinal =
        this.#referencesIn(translation).length === 0 &&
        (truth.holder === null || translation.holder !== null);
      if (isFinal) this.#cache.set(truth.id, { truth, translation });
      return translation;
    });
  }

  /** By what can be seen, so that the order tells nothing of ids in the world. */
  inOrder(truths: readonly EntityData[]): EntityData[] {
    const keys = new Map<EntityData, string>();
    const keyOf = (truth: EntityData): string => {
      const key = keys.get(truth) ?? this.#sortKeyOf(truth);
      keys.set(truth, key);
      return key;
    };
    // Off the board, any number of one kind are in one place.
    const tieOf = (a: EntityData, b: EntityData): number =>
      this.#rules.game.hasOffBoard ? Number(keyOf(a) > keyOf(b)) - Number(keyOf(a) < keyOf(b)) : 0;
    return truths.toSorted((a, b) => byPlace(a, b) || tieOf(a, b));
  }

  /** See `Aliases.retire`. */
  retire(worldId: string): void {
    this.aliases.retire(worldId);
    this.#cache.clear();
  }

  /** With no id, if the side has not met it. */
  toSide(truth: EntityData): EntityData {
    return this.#renamed(redact(this.#rules.kind(truth.kind), truth, this.#side), (id) =>
      this.aliases.of(id),
    );
  }

  /** What the side knows of an entity, under the world's ids. */
  toWorld(known: EntityData): EntityData {
    return this.#renamed(known, (alias) => this.aliases.worldId(alias));
  }

  /** Among those that look alike, the dice decide, and otherwise in each deal. */
  #sortKeyOf(truth: EntityData): string {
    const { side, seat, holder, fields } = this.toSide(truth);
    const shown = withoutSeatFields(this.#rules.kind(truth.kind), fields);
    const lot = this.#real.tagOf(`${this.#side} ${truth.id} ${this.aliases.next(truth.kind)}`);
    return JSON.stringify([side, seat, holder, shown, lot]);
  }

  #renamed(entity: EntityData, rename: (id: string) => string | undefined): EntityData {
    const renamed = (id: Json | undefined): string | null =>
      typeof id === "string" ? (rename(id) ?? null) : null;
    const references = this.#referencesIn(entity).map((name) => [name, renamed(entity.fields[name])]);
    const fields =
      references.length > 0 ? { ...entity.fields, ...Object.fromEntries(references) } : entity.fields;
    return amended(entity, { id: renamed(entity.id) ?? "", holder: renamed(entity.holder), fields });
  }

  #referencesIn({ kind, fields }: EntityData): string[] {
    const declared = this.#rules.kind(kind).fields;
    return Object.keys(fields).filter((name) => declared.get(name)?.refers);
  }
}

function byPlace(a: EntityData, b: EntityData): number {
  return a.at - b.at || compareIds(a.kind, b.kind);
}
