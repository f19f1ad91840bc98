import type { Json } from "../../../shared/json.ts";
import { ok, type Reply } from "../../../shared/protocol/reply.ts";
import {
  type CommandDefinition,
  costOf,
  defineCommand,
  type StepContext,
} from "../engine/definition/command.ts";
import type { Inputs, Situation, Values } from "../engine/definition/target.ts";
import type { Entity } from "../engine/world/entity.ts";

interface Toll<I extends Inputs, Actor extends Entity> {
  /** Added to the command's own. */
  readonly help?: string;
  check(situation: Situation<Actor>, input: Values<I>): Reply;
  pay(context: StepContext<Actor>, input: Values<I>): void;
}

/** The same command, with something more to check and to pay before its first step, such as a charge or a cartridge. */
export function withToll<I extends Inputs, Actor extends Entity = Entity>(
  command: CommandDefinition<I, Json, Actor>,
  toll: Toll<I, Actor>,
): CommandDefinition<I, Json, Actor> {
  return defineCommand<I, { readonly first: boolean; readonly step: Json }, Actor>({
    ...command,
    help: [command.help, toll.help].filter(Boolean).join(" "),
    steps(situation, input) {
      const steps = command.steps?.(situation, input) ?? [null];
      return "ok" in steps ? steps : steps.map((step, index) => ({ first: index === 0, step }));
    },
    cost: (situation, input, { step }) => costOf(command, situation, input, step),
    check(situation, input, { first, step }) {
      const verdict = first ? toll.check(situation, input) : ok;
      return verdict.ok ? (command.check?.(situation, input, step) ?? ok) : verdict;
    },
    execute(context, input, { first, step }) {
      if (first) toll.pay(context, input);
      command.execute(context, input, step);
    },
  });
}
