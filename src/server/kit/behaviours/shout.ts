import { action, type Task } from "../../ai/task.ts";
import { defineCommand } from "../../engine/command-definition.ts";

interface ShoutOptions {
  /** How far it carries. 8 by default. */
  readonly range?: number;
}

/** Gives friends in earshot a lead to the shouter. It takes no time. */
export function shout({ range = 8 }: ShoutOptions = {}): Task {
  const command = defineCommand({
    label: "Shout",
    cost: 0,
    execute: ({ world, actor }) =>
      world.noise({ at: actor.at, range, type: "shout", text: "A shout rings out!" }),
  });
  return action((agent) => agent.act(command, {}));
}
