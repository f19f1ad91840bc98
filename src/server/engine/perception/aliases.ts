import type { EntityData } from "../world/entity-data.ts";

export type AliasData = readonly (readonly [worldId: string, alias: string, isRetired?: true])[];

/** One side's ids for entities, given as it meets them. A world's id would tell where a guard started. */
export class Aliases {
  readonly #ofWorldId = new Map<string, string>();
  readonly #worldIds = new Map<string, string>();
  /** By kind, a number below which all are taken. */
  readonly #lastNumbers = new Map<string, number>();

  constructor(data: AliasData) {
    for (const [worldId, alias, isRetired] of data) {
      if (isRetired) this.#worldIds.set(alias, worldId);
      else this.#add(worldId, alias);
    }
  }

  /** The side's id for an entity, if it has met it. */
  of(worldId: string | null): string | undefined {
    return worldId === null ? undefined : this.#ofWorldId.get(worldId);
  }

  /** An alias that stands for nothing is returned as it is. No entity of the world has such an id. */
  worldId(alias: string): string {
    return this.#worldIds.get(alias) ?? alias;
  }

  /** What one seat alone meets gets a tag in place of a number, which its teammates would find to be missing. */
  meet({ id, kind }: EntityData, tagFor?: (attempt: number) => string): string {
    return this.#ofWorldId.get(id) ?? this.#add(id, tagFor ? this.#tagged(kind, tagFor) : this.next(kind));
  }

  /** The alias that the next of a kind will get. */
  next(kind: string): string {
    let number = this.#lastNumbers.get(kind) ?? 1;
    while (this.#worldIds.has(`${kind}-${number}`)) number++;
    this.#lastNumbers.set(kind, number);
    return `${kind}-${number}`;
  }

  /** The entity gets a new alias when it is next met. A command that names the old one still means it. */
  retire(worldId: string): void {
    this.#ofWorldId.delete(worldId);
  }

  /** One more alias for an entity, which it is never met under. */
  addRetired({ id, kind }: EntityData): string {
    const alias = this.next(kind);
    this.#worldIds.set(alias, id);
    return alias;
  }

  toJSON(): AliasData {
    return [...this.#worldIds].map(([alias, id]) =>
      this.#ofWorldId.get(id) === alias ? [id, alias] : [id, alias, true],
    );
  }

  #tagged(kind: string, tagFor: (attempt: number) => string): string {
    for (let attempt = 0; ; attempt++) {
      const alias = `${kind}~${tagFor(attempt)}`;
      if (!this.#worldIds.has(alias)) return alias;
    }
  }

  #add(worldId: string, alias: string): string {
    this.#ofWorldId.set(worldId, alias);
    this.#worldIds.set(alias, worldId);
    return alias;
  }
}
