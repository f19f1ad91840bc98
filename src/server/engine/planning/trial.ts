import type { Json } from "../../../../shared/json.ts";
import type { CommandData } from "../../../../shared/protocol/frame.ts";
import { ok, refuse } from "../../../../shared/protocol/reply.ts";
import { Command } from "../commands/command.ts";
import { type CommandDefinition, costOf } from "../definition/command.ts";
import { type DraftSituation, shortcutOf } from "../definition/shortcut.ts";
import type { Inputs, Situation, Target, Values } from "../definition/target.ts";
import type { Draft } from "./draft.ts";

const NO_POINTS = refuse("no-points", "There are too few points left.");

/**
 * Finds out whether a draft accepts commands of one type, and notes which inputs the game's code has read. A command
 * keeps no state and a draft has no dice, so a refusal that never read an input holds for all its values.
 */
export class Trial {
  /** The names of the inputs that some verdict so far depends on. */
  readonly read = new Set<string>();
  readonly #draft: Draft;
  readonly #situation: DraftSituation;
  readonly #definition: CommandDefinition;
  #watched: CommandDefinition | undefined;

  constructor(draft: Draft, situation: DraftSituation, definition: CommandDefinition) {
    this.#draft = draft;
    this.#situation = situation;
    this.#definition = definition;
  }

  /** Its targets must be among their candidates. */
  accepts(data: CommandData): boolean {
    const certain = this.#byShortcut(data);
    if (certain !== undefined) return this.#dependingOnAll(data, certain);
    this.#watched ??= this.#watch(this.#definition);
    const command = new Command(this.#watched, data);
    const result = command.execute(this.#draft.state);
    command.undo();
    return result.ok && this.#dependingOnAll(data, this.#draft.ifAimedAtKnown({ command, result }).ok);
  }

  #dependingOnAll(data: CommandData, verdict: boolean): boolean {
    for (const name in data) this.read.add(name);
    return verdict;
  }

  /** A throw is left for the execution to meet, and to report. */
  #byShortcut(data: CommandData): boolean | undefined {
    const shortcut = shortcutOf(this.#definition);
    if (!shortcut) return undefined;
    try {
      const { input: targets } = this.#definition;
      const input: Record<string, unknown> = {};
      for (const name in targets) {
        const read = targets[name]?.read(this.#situation, data[name]);
        if (!read?.ok) return undefined;
        input[name] = read.value;
      }
      return shortcut.accepts(this.#situation, input);
    } catch {
      return undefined;
    }
  }

  /** The same command, except that it asks for a step's cost before its check, as that seldom reads an input. */
  #watch(definition: CommandDefinition): CommandDefinition {
    const noting: ProxyHandler<Values<Inputs>> = {
      get: (input, name: string) => {
        this.read.add(name);
        return input[name];
      },
    };
    const watched = (input: Values<Inputs>): Values<Inputs> => new Proxy(input, noting);
    const targets = Object.entries(definition.input ?? {});
    return {
      ...definition,
      input: Object.fromEntries(targets.map(([name, target]) => [name, this.#watchTarget(name, target)])),
      steps: (situation, input) => definition.steps?.(situation, watched(input)) ?? [null],
      cost: (situation, input, step) => costOf(definition, situation, watched(input), step),
      check: (situation, input, step) =>
        this.#isTooDear(situation, watched(input), step)
          ? NO_POINTS
          : (definition.check?.(situation, watched(input), step) ?? ok),
      execute: (context, input, step) => definition.execute(context, watched(input), step),
    };
  }

  /** A value that its own target refuses, or throws on, has been read. */
  #watchTarget(name: string, target: Target): Target {
    return {
      picks: target.picks,
      optional: target.optional,
      candidates: target.candidates,
      after: target.after,
      read: (situation, sent, earlier) => {
        const wasRead = this.read.has(name);
        this.read.add(name);
        const answer = target.read(situation, sent, earlier);
        if (answer.ok && !wasRead) this.read.delete(name);
        return answer;
      },
    };
  }

  /** A cost need not expect a step that its check would refuse, so a throw is no fault. */
  #isTooDear(situation: Situation, input: Values<Inputs>, step: Json): boolean {
    try {
      return !this.#situation.affords(costOf(this.#definition, situation, input, step));
    } catch {
      return false;
    }
  }
}
