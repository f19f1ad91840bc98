import { Queue } from "mnemonist";
import { OFF_BOARD } from "../../../../shared/protocol/frame.ts";
import { Command } from "../commands/command.ts";
import { StepRunner } from "../commands/step-runner.ts";
import { events } from "../definition/handler.ts";
import type { Publication } from "../definition/topic.ts";
import type { ChangeSet } from "../world/change-set.ts";
import { Entity } from "../world/entity.ts";
import type { IssuedCommand } from "../world/issued-command.ts";
import type { RollPurpose, WorldState } from "../world/world-state.ts";

/** Events may lead to events this deep, and to this many in all, before they count as endless. */
const MAX_DEPTH = 64;
const MAX_FOLLOWERS = 10_000;

interface QueuedEvent extends Publication {
  /** The event whose handler published this one. */
  readonly cause: QueuedEvent | undefined;
  readonly depth: number;
}

/**
 * Hands what some steps published to the game's handlers: events in the order of publishing, and each to
 * its handlers in the game's order. Returns the steps' change sets, followed by the handlers'.
 */
export function dispatch(state: WorldState, steps: readonly ChangeSet[]): ChangeSet[] {
  return new Chain(state).answer(steps, undefined);
}

/** All the events that follow from some steps. */
class Chain {
  readonly #state: WorldState;
  #followers = 0;
  #isCutOff = false;

  constructor(state: WorldState) {
    this.#state = state;
  }

  answer(steps: readonly ChangeSet[], cause: QueuedEvent | undefined): ChangeSet[] {
    const state = this.#state;
    const done = [...steps];
    const queue = new Queue<QueuedEvent>();
    const follow = (changeSet: ChangeSet, cause: QueuedEvent | undefined): void => {
      for (const { topic, details } of publicationsOf(state, changeSet)) {
        if (state.rules.game.handlers.has(topic))
          queue.enqueue({ topic, details, cause, depth: (cause?.depth ?? 0) + 1 });
      }
      const lastSteps = changeSet.orders.flatMap((order) => {
        const { answered, unanswered } = this.#carryOut(order, cause);
        done.push(...answered, ...unanswered);
        return unanswered;
      });
      for (const step of lastSteps) follow(step, cause);
    };
    for (const changeSet of steps) follow(changeSet, cause);

    for (let queued = queue.dequeue(); queued && this.#admits(queued); queued = queue.dequeue()) {
      const { topic, details } = queued;
      for (const [index, handler] of (state.rules.game.handlers.get(topic) ?? []).entries()) {
        const changeSet = state.attempt(
          () => handler.handle(state.world, details),
          () => purposeOf(`${topic.name} ${index}`, details),
        );
        if (!changeSet) continue;
        done.push(changeSet);
        follow(changeSet, queued);
      }
    }
    return done;
  }

  /** Takes a command's steps one after another, as far as they pass their checks. */
  #carryOut({ definition, data }: IssuedCommand, cause: QueuedEvent | undefined): StepRunner {
    const command = new Command(definition, data);
    const expansion = command.expand(this.#state);
    const runner = new StepRunner(this.#state, { answer: (steps) => this.answer(steps, cause) });
    if (expansion.ok) runner.run(command, expansion.steps);
    return runner;
  }

  #admits(queued: QueuedEvent): boolean {
    if (queued.cause) this.#followers += 1;
    if (this.#isCutOff || (queued.depth <= MAX_DEPTH && this.#followers <= MAX_FOLLOWERS))
      return !this.#isCutOff;
    this.#isCutOff = true;
    this.#state.rules.onFault(
      new Error(`An endless chain of events was cut off: ${loopOf(queued).join(" -> ")}.`),
    );
    return false;
  }
}

/** A handler's draws are counted apart for each entity that its event is about. */
export function purposeOf(name: string, details: unknown): RollPurpose {
  const parts = details instanceof Entity ? [details] : Object.values(details ?? {});
  return { actor: "", about: [name, ...parts.flatMap((part) => (part instanceof Entity ? part.id : []))] };
}

/** What a change set published, after the moves that it made. Nobody has to remember to publish those. */
function publicationsOf(state: WorldState, changeSet: ChangeSet): Publication[] {
  const moves: Publication[] = [];
  for (const { id, before, after } of changeSet.changes) {
    const actor = before && after && before.at !== after.at ? state.handles.get(id) : undefined;
    if (!before || !after || !actor?.kind.isActor || before.at === OFF_BOARD || after.at === OFF_BOARD)
      continue;
    const details = { actor, from: before.at, to: after.at, forced: id !== changeSet.actor?.id };
    moves.push({ topic: events.moved, details });
  }
  return moves.concat(changeSet.published);
}

/** The names along a chain, from the last but one time that its newest event occurred. */
function loopOf(last: QueuedEvent): string[] {
  const names = [last.topic.name];
  for (let queued = last.cause; queued; queued = queued.cause) {
    names.unshift(queued.topic.name);
    if (queued.topic === last.topic) break;
  }
  return names;
}
