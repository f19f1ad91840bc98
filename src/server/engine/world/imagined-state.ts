import type { ChangeSet } from "./change-set.ts";
import type { Entity } from "./entity.ts";
import { idFor } from "./entity-data.ts";
import { NO_DICE, WorldState } from "./world-state.ts";

/**
 * A view, a draft, a memory or a forecast. It has no dice, so every chance succeeds, and neither `onResolve` nor
 * handlers run, since they know things that no actor does.
 */
export class ImaginedState extends WorldState {
  override readonly isWhole: boolean = false;

  override succeeds(): boolean {
    return true;
  }

  override random(_actor: string): number {
    return 0;
  }

  override draw(): () => number {
    throw new Error(NO_DICE);
  }

  override resolve(_work: () => void): void {}

  override answer(steps: readonly ChangeSet[]): readonly ChangeSet[] {
    return steps;
  }

  override beginTick(actors: Entity[]): Entity[] {
    return actors;
  }

  /** Not from the clock, so that a ghost keeps its id for as long as it is planned. */
  override newId(kind: string, place: number | string): string {
    return idFor(kind, place, 0, (id) => this.store.get(id) !== undefined);
  }

  override retireId(): void {}

  override checkRoute(): void {}
}
