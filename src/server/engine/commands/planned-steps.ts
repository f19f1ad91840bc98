import type { Json } from "../../../../shared/json.ts";
import { OFF_BOARD } from "../../../../shared/protocol/frame.ts";
import type { ChangeSet } from "../world/change-set.ts";
import { type Edit, editBetween } from "../world/entity-data.ts";
import type { WorldState } from "../world/world-state.ts";
import { cellsSetBy, type TakenStep } from "./step-runner.ts";

export interface PlannedStep {
  readonly step: Json;
  /** The node on which it left the actor. */
  readonly at: number;
  /** What it is certain to do to things that lie about. The side takes that as done, though it may not see it. */
  readonly edits?: readonly Edit[];
  /** Likewise to the ground. */
  readonly cells?: ChangeSet["cells"];
}

/** A command's steps, as a draft ran them. */
export interface PlannedSteps {
  readonly steps: readonly PlannedStep[];
  /** Where the entities that it is aimed at stood. */
  readonly aims: readonly number[];
}

export function plannedStepOf({ rules, store }: WorldState, step: Json, taken: TakenStep): PlannedStep {
  const { at, odds, changeSets } = taken;
  const edits: Edit[] = [];
  for (const { changes } of odds === 1 ? changeSets : []) {
    for (const { id, before, after } of changes) {
      const isLoose =
        before && after?.holder === null && after.at !== OFF_BOARD && !rules.kind(after.kind).isActor;
      if (isLoose) edits.push([id, editBetween(before, after) ?? {}]);
    }
  }
  const planned = edits.length > 0 ? { step, at, edits } : { step, at };
  const cells = store.ground && odds === 1 ? cellsSetBy([taken]) : undefined;
  return cells?.length ? { ...planned, cells } : planned;
}
