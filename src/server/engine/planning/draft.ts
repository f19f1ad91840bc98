import type { CommandData } from "../../../../shared/protocol/frame.ts";
import { ok, refuse } from "../../../../shared/protocol/reply.ts";
import { type Command, commandOf, type Execution } from "../commands/command.ts";
import type { PlannedSteps } from "../commands/planned-steps.ts";
import type { Price } from "../definition/command.ts";
import { isOpenIn } from "../definition/phase.ts";
import type { EntityStore } from "../world/entity-store.ts";
import { ImaginedState } from "../world/imagined-state.ts";
import type { Rules } from "../world/rules.ts";
import type { Clock } from "../world/world-state.ts";
import type { Entry } from "./undo-stack.ts";

export interface Drafted {
  readonly entry: Entry;
  readonly result: Execution;
  readonly command: Command | undefined;
}

const UNKNOWN = refuse("unknown-command", "This game has no such command.");
const WRONG_PHASE = refuse("wrong-phase", "That cannot be done in this phase.");
const NOT_YET = refuse("not-yet", "That exists only in the plan so far.");

/** A copy of a side's view, with commands executed on it one after another. It has no dice and no secrets. */
export class Draft {
  readonly state: ImaginedState;
  readonly #view: EntityStore;
  readonly #drafted: Drafted[] = [];

  constructor(rules: Rules, view: EntityStore, clock: Clock) {
    this.state = new ImaginedState(rules, view.clone(), clock);
    this.#view = view;
  }

  /** Each entry with what came of it, oldest first. One that failed changed nothing. */
  get results(): readonly Drafted[] {
    return this.#drafted;
  }

  /** Rewinds to the first entry that differs, and executes the given ones from there. */
  show(entries: readonly Entry[]): void {
    const differs = this.#drafted.findIndex(({ entry }, index) => entry !== entries[index]);
    while (differs >= 0 && this.#drafted.length > differs) this.#drafted.pop()?.command?.undo();
    for (const entry of entries.slice(this.#drafted.length)) this.append(entry);
  }

  append(entry: Entry): Drafted {
    const command = commandOf(this.state.rules, entry.command);
    const drafted = { entry, command, result: this.#execute(command, entry.script, entry.script === null) };
    this.#drafted.push(drafted);
    return drafted;
  }

  /** A command's result, or a refusal if it is aimed at something that only the plan has spawned. */
  ifAimedAtKnown({ command, result }: Omit<Drafted, "entry">): Execution {
    return result.ok && !command?.isAimedWithin(this.#view) ? NOT_YET : result;
  }

  /** What a player's command would do, leaving the draft as it is. */
  attempt(data: CommandData): Execution {
    return this.#try(data, null, true);
  }

  /** The same for one whose targets are known to be on their lists, with the given steps or with fresh ones. */
  attemptListed(data: CommandData, script: PlannedSteps | null = null): Execution {
    return this.#try(data, script, false);
  }

  /** Reads the draft as it would be after one such command, and then takes that back. Undefined if it is refused. */
  supposing<T>(data: CommandData, read: (price: Price) => T): T | undefined {
    const command = commandOf(this.state.rules, data);
    try {
      const result = this.ifAimedAtKnown({ command, result: this.#execute(command, null, false) });
      return result.ok ? read(result) : undefined;
    } finally {
      command?.undo();
    }
  }

  #try(data: CommandData, script: PlannedSteps | null, checksLists: boolean): Execution {
    const command = commandOf(this.state.rules, data);
    const result = this.#execute(command, script, checksLists);
    command?.undo();
    return this.ifAimedAtKnown({ command, result });
  }

  #execute(command: Command | undefined, script: PlannedSteps | null, checksLists: boolean): Execution {
    if (!command) return UNKNOWN;
    if (!isOpenIn(this.state.rules.game.phases, this.state.clock.phase, command.toJSON().type))
      return WRONG_PHASE;
    const verdict = checksLists ? command.checkLists(this.state) : ok;
    return verdict.ok ? command.execute(this.state, script ?? undefined) : verdict;
  }
}
