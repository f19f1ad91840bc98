import type { Entity } from "../world/entity.ts";

/** Picks out entities, and tells the compiler which fields they have. Every kind is one. */
export interface Selector<E extends Entity = Entity> {
  readonly label: string;
  /** How traces speak of it, if the label would claim too much. @internal */
  readonly description?: string | undefined;
  /** The names of the kinds that it was made from. */
  readonly kinds: readonly string[];
  has(entity: Entity): entity is E;
  /** Those of them that pass a test. Traces and the inspector call them by `description`, such as "free Thief". */
  where(test: (entity: E) => boolean, description?: string): Selector<E>;
}

export function selector<E extends Entity>(
  label: string,
  has: (entity: Entity) => entity is E,
  kinds: readonly string[] = [],
  description = label,
): Selector<E> {
  return {
    label,
    description,
    kinds,
    has,
    // The label stays, since players read it and stored variables are named after it.
    where: (test, narrowed = `${description} where ${test.name || "…"}`) =>
      selector(label, (entity): entity is E => has(entity) && test(entity), kinds, narrowed),
  };
}

/** Every entity on the board, to narrow with `where`. */
export const anything: Selector = selector("Target", (entity): entity is Entity => !entity.isOffBoard);

/** Entities of any of several kinds, with the fields that those have in common. */
export function anyOf<E extends Entity>(label: string, kinds: readonly Selector<E>[]): Selector<E> {
  return selector(
    label,
    (entity): entity is E => kinds.some((kind) => kind.has(entity)),
    kinds.flatMap((each) => each.kinds),
  );
}

/** The entities on the board that offer an aspect with this tag. */
export function tagged(tag: string): Selector {
  return selector(tag, (entity): entity is Entity => entity.aspect(tag) !== undefined && !entity.isOffBoard);
}
