import { inSight } from "../../ai/conditions.ts";
import type { Task } from "../../ai/task.ts";
import type { Selector } from "../../engine/kind.ts";
import { goTo } from "./go-to.ts";

/** Runs at the nearest one in sight, or else to the lead, in the kind's "chase" style. */
export function chase(quarry: Selector): Task {
  return goTo((agent) => inSight(agent, quarry)[0]?.at ?? agent.lead, { style: "chase" });
}
