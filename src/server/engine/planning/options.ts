import { Queue } from "mnemonist";
import type { Coroutine } from "../../../../shared/coroutine.ts";
import type { CommandData } from "../../../../shared/protocol/frame.ts";
import { LIMITS } from "../../../../shared/protocol/limits.ts";
import { Candidates, commandsFor } from "./candidates.ts";
import type { Draft } from "./draft.ts";

/** What an actor can be told to do. */
export interface Offers {
  /** By type, in the game's order. */
  readonly commands: CommandData[];
  /** Whether a limit was reached, so that there may be more. */
  readonly cut: boolean;
}

/**
 * Tries every mix of each command's candidate inputs on the draft. The types take turns, so that if a limit is
 * reached, one with many targets has crowded out no other.
 */
export function* offersOn(draft: Draft, actorId: string, onlyType?: string): Coroutine<Offers> {
  const { state } = draft;
  const actor = state.handles.get(actorId);
  if (!actor) return { commands: [], cut: false };
  const types = commandsFor(state, actor)
    .filter(([type]) => onlyType === undefined || type === onlyType)
    .map(([type, definition]) => ({
      untried: new Candidates(state, actor, definition).mixes({ type, actor: actorId }),
      accepted: [] as CommandData[],
    }));

  const turns = Queue.from(types);
  let [tried, found, cut] = [0, 0, false];
  for (let type = turns.dequeue(); type && !cut; type = turns.dequeue()) {
    const { done, value: command } = type.untried.next();
    if (done) continue;
    yield;
    turns.enqueue(type);
    cut = ++tried > LIMITS.optionsTried;
    if (cut || !command || !draft.attemptListed(command).ok) continue;
    cut = ++found > LIMITS.options;
    if (!cut) type.accepted.push(command);
  }
  return { commands: types.flatMap(({ accepted }) => accepted), cut };
}
