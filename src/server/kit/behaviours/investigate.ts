import { sequence } from "../../ai/composites.ts";
import { emptySlot, runIn, type Slot, type Task } from "../../ai/task.ts";
import { type Gait, goTo, lead } from "./go-to.ts";
import { lookAround } from "./look-around.ts";

/** Goes to the lead and looks around, then drops it, also if it cannot get there. A new lead starts it afresh. */
export function investigate(gait: Gait = {}): Task {
  const search = sequence(goTo(lead, gait), lookAround());
  const task: Task<{ at: number | null; slot: Slot }> = {
    start: () => ({ at: null, slot: emptySlot() }),
    run(agent, progress) {
      if (agent.lead === undefined) return "failure";
      if (agent.lead !== progress.at) progress.slot = emptySlot();
      progress.at = agent.lead;
      const status = runIn(progress.slot, search, agent);
      if (status !== "running") agent.dropLead();
      return status;
    },
  };
  return task;
}
