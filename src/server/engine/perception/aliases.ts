import type { EntityData } from "../world/entity-data.ts";

export type AliasData = readonly (readonly [worldId: string, alias: string])[];

/** One side's ids for entities, given as it meets them. A world's id would tell where a guard started. */
export class Aliases {
  readonly #ofWorldId = new Map<string, string>();
  readonly #worldIds = new Map<string, string>();
  /** By kind, the last number that was given. Those below it are taken too. */
  readonly #lastNumbers = new Map<string, number>();

  constructor(data: AliasData) {
    for (const [worldId, alias] of data) this.#add(worldId, alias);
  }

  /** The side's id for an entity, if it has met it. */
  of(worldId: string | null): string | undefined {
    return worldId === null ? undefined : this.#ofWorldId.get(worldId);
  }

  /** An alias that stands for nothing is returned as it is. No entity of the world has such an id. */
  worldId(alias: string): string {
    return this.#worldIds.get(alias) ?? alias;
  }

  /** What one seat alone meets gets a `tag` in place of a number, which its teammates would find to be missing. */
  meet({ id, kind }: EntityData, tag?: string): string {
    const known = this.#ofWorldId.get(id);
    if (known) return known;
    if (tag !== undefined) return this.#add(id, `${kind}~${tag}`);
    let number = this.#lastNumbers.get(kind) ?? 1;
    while (this.#worldIds.has(`${kind}-${number}`)) number++;
    this.#lastNumbers.set(kind, number);
    return this.#add(id, `${kind}-${number}`);
  }

  toJSON(): AliasData {
    return [...this.#ofWorldId];
  }

  #add(worldId: string, alias: string): string {
    this.#ofWorldId.set(worldId, alias);
    this.#worldIds.set(alias, worldId);
    return alias;
  }
}
