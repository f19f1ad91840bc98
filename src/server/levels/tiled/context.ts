import type { ImportRule } from "../../engine/definition/import-rule.ts";
import type { Budget } from "../problems/limits.ts";
import type { Problems } from "../problems/problems.ts";
import type { ReadOptions } from "../read-options.ts";

/** What every stage of reading one map is given. */
export interface Context {
  readonly options: ReadOptions;
  /** The stock rules, and then the game's. */
  readonly rules: readonly ImportRule[];
  readonly budget: Budget;
  readonly problems: Problems;
}
