import { type Condition, emptySlot, runIn, type Slot, type Task } from "./task.ts";

type Position = { index: number; slot: Slot };

/** One task after another, until one fails. */
export function sequence(...tasks: readonly Task[]): Task {
  const task: Task<Position> = {
    start: () => ({ index: 0, slot: emptySlot() }),
    run(agent, position) {
      for (let child = tasks[position.index]; child; child = tasks[++position.index]) {
        const status = runIn(position.slot, child, agent);
        if (status !== "success") return status;
      }
      return "success";
    },
  };
  return task;
}

/** The first task that does not fail. It asks from the top on every tick, so an earlier one interrupts a later. */
export function priority(...tasks: readonly Task[]): Task {
  const task: Task<Position> = {
    start: () => ({ index: 0, slot: emptySlot() }),
    run(agent, position) {
      for (const [index, child] of tasks.entries()) {
        const slot = index === position.index ? position.slot : emptySlot();
        const status = runIn(slot, child, agent);
        if (status === "failure") continue;
        position.index = index;
        position.slot = slot;
        return status;
      }
      return "failure";
    },
  };
  return task;
}

/** A task for as long as a condition holds. It fails on the first tick on which it does not. */
export function when(condition: Condition, child: Task): Task {
  const task: Task<Slot> = {
    start: emptySlot,
    run: (agent, slot) => (condition(agent) ? runIn(slot, child, agent) : "failure"),
  };
  return task;
}
