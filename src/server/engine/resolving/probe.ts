import type { Notice } from "../../../../shared/protocol/frame.ts";
import type { ChangeSet } from "../world/change-set.ts";
import type { RollPurpose } from "../world/world-state.ts";

export interface Roll extends RollPurpose {
  /** What was hashed with the seed. */
  readonly key: string;
  readonly value: number;
  /** Undefined for a brain's own roll, and for a pick, a roll or a shuffle. */
  readonly odds: number | undefined;
}

/** Lets the oracles and the inspector watch the real world. Nothing that it is told may reach a player. */
export interface Probe {
  onRoll?(roll: Roll): void;
  /** A command's `onResolve` is about to run. */
  onResolve?(): void;
  onNotice?(side: string, notice: Notice): void;
  /** Brains and sides have just perceived the world, after these changes. */
  onPerceived?(changeSets: readonly ChangeSet[]): void;
}
