import type { CommandData } from "../../../shared/protocol/frame.ts";
import { LIMITS } from "../../../shared/protocol/limits.ts";
import { situationOf } from "./command.ts";
import type { Stage } from "./stage.ts";
import type { Inputs, Situation } from "./target.ts";

/** The commands worth trying for an actor: every mix of each command's candidate inputs. */
export function candidatesFor(stage: Stage, actorId: string, onlyType?: string): CommandData[] {
  const actor = stage.entity(actorId);
  if (!actor) return [];
  const situation = situationOf(stage, actor);
  const offered = [...stage.rules.game.commands].filter(
    ([type]) => onlyType === undefined || type === onlyType,
  );
  const candidates = offered.flatMap(([type, { input = {} }]) => {
    try {
      return mixes({ type, actor: actorId }, input, situation);
    } catch (error) {
      stage.rules.onFault(error);
      return [];
    }
  });
  return candidates.slice(0, LIMITS.options);
}

function mixes(bare: CommandData, inputs: Inputs, situation: Situation): CommandData[] {
  let commands = [bare];
  for (const [name, target] of Object.entries(inputs)) {
    if (target.optional) continue;
    const values = [...target.candidates(situation)].slice(0, LIMITS.options);
    commands = commands
      .slice(0, Math.ceil(LIMITS.options / values.length))
      .flatMap((command) => values.map((value) => ({ ...command, [name]: value })));
  }
  return commands;
}
