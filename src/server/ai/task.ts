import type { Json } from "../../../shared/protocol/json.ts";
import type { Mind, Status } from "../engine/brain.ts";

/** What tasks and conditions are given: the mind, and what every stock brain keeps track of. */
export interface Agent extends Mind {
  /** The place that last wanted looking into: an enemy seen, or a noise heard. It fades with time. */
  readonly lead: number | undefined;
  /** Where it stood, and how it faced, when it appeared. */
  readonly post: { readonly at: number; readonly facing: number };
  /** The turn in which it entered its present state. */
  readonly stateSince: number;
  dropLead(): void;
}

export type Condition = (agent: Agent) => boolean;

/** Something to do over several ticks. It is shared, so all that changes goes in `progress`. */
export interface Task<Progress extends Json = Json> {
  start(agent: Agent): Progress;
  run(agent: Agent, progress: Progress): Status;
}

/** Where a parent keeps the progress of one task. */
export type Slot = { running: boolean; progress: Json };

export function emptySlot(): Slot {
  return { running: false, progress: null };
}

/** Runs a task for one tick, starting it if it is not under way. */
export function runIn(slot: Slot, task: Task, agent: Agent): Status {
  if (!slot.running) slot.progress = task.start(agent);
  const status = task.run(agent, slot.progress);
  slot.running = status === "running";
  if (!slot.running) slot.progress = null;
  return status;
}

/** A task with nothing to remember. */
export function action(run: (agent: Agent) => Status): Task {
  return { start: () => null, run };
}
