import type { Json } from "../../../../shared/json.ts";
import { compareIds } from "../../../../shared/protocol/ids.ts";
import { amended, type EntityData } from "../world/entity-data.ts";
import { privateTo } from "../world/off-board.ts";
import type { Rules } from "../world/rules.ts";
import type { WorldState } from "../world/world-state.ts";
import { type AliasData, Aliases } from "./aliases.ts";
import { redact } from "./redact.ts";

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
    // By what can be seen, so that the order tells nothing of ids in the world.
    const sorted = truths.toSorted((a, b) => a.at - b.at || compareIds(a.kind, b.kind));
    // All are met first, as one may hold or name another.
    for (const truth of sorted) {
      const isPrivate = this.aliases.of(truth.id) === undefined && privateTo(this.#real, truth) !== undefined;
      this.aliases.meet(truth, isPrivate ? this.#real.tagOf(`${this.#side} ${truth.id}`) : undefined);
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

  /** For an entity that the side has met. */
  toSide(truth: EntityData): EntityData {
    return this.#renamed(redact(this.#rules.kind(truth.kind), truth, this.#side), (id) =>
      this.aliases.of(id),
    );
  }

  /** What the side knows of an entity, under the world's ids. */
  toWorld(known: EntityData): EntityData {
    return this.#renamed(known, (alias) => this.aliases.worldId(alias));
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
