import { action } from "../../ai/tree/leaves.ts";
import type { Task } from "../../ai/tree/task.ts";

/** Shows a sign over the actor's head, or given null, takes it away. */
export function emote(sign: string | null): Task {
  return action("emote", (agent) => {
    agent.emote(sign);
    return "success";
  });
}
