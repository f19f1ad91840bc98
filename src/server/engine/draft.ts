import { Stack } from "mnemonist";
import type { CommandData } from "../../../shared/protocol/frame.ts";
import { refuse } from "../../../shared/protocol/reply.ts";
import { Command, type Execution } from "./command.ts";
import type { Rules } from "./rules.ts";
import type { Scene } from "./scene.ts";
import { type Clock, Stage } from "./stage.ts";
import type { Entry } from "./undo-stack.ts";

interface Drafted {
  readonly entry: Entry;
  readonly command: Command | undefined;
  readonly result: Execution;
}

const UNKNOWN = refuse("unknown-command", "This game has no such command.");
const NOT_YET = refuse("not-yet", "That exists only in the plan so far.");

/** The command that a player's data stands for, if the game offers one. */
export function commandOf({ game }: Rules, data: CommandData): Command | undefined {
  const definition = game.commands.get(data.type);
  return definition && new Command(definition, data);
}

/** A copy of a side's view, with commands executed on it. It has no dice and no secrets. */
export class Draft {
  readonly stage: Stage;
  readonly #view: Scene;
  readonly #drafted = new Stack<Drafted>();

  constructor(rules: Rules, view: Scene, clock: Clock) {
    this.stage = new Stage(rules, view.clone(), clock);
    this.#view = view;
  }

  /** Each entry with what came of it, oldest first. One that failed changed nothing. */
  get results(): Drafted[] {
    return this.#drafted.toArray().reverse();
  }

  /** Rewinds to the first entry that differs, and executes the given ones from there. */
  show(entries: readonly Entry[]): void {
    const differs = this.results.findIndex(({ entry }, index) => entry !== entries[index]);
    while (differs >= 0 && this.#drafted.size > differs) this.#drafted.pop()?.command?.undo();
    for (const entry of entries.slice(this.#drafted.size)) {
      const command = commandOf(this.stage.rules, entry.command);
      const result = command?.execute(this.stage, entry.script ?? undefined) ?? UNKNOWN;
      this.#drafted.push({ entry, command, result });
    }
  }

  /** What a command would do, leaving the draft as it is. */
  attempt(data: CommandData, script?: Entry["script"]): Execution {
    const command = commandOf(this.stage.rules, data);
    const result = command?.execute(this.stage, script ?? undefined) ?? UNKNOWN;
    command?.undo();
    return result.ok && !command?.isAimedWithin(this.#view) ? NOT_YET : result;
  }
}
