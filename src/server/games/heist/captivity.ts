import {
  type CommandDefinition,
  defineCommand,
  type Entity,
  ok,
  refuse,
  type Selector,
  type Target,
  target,
} from "takeback";
import { walkingUp } from "takeback/kit";

export type Capturable = Entity & { captive: boolean };

/**
 * Not among the game's commands, so only brains can issue it. It takes two steps, so a thief who is on the move or
 * strikes first is never caught by the luck of who acts first within a tick.
 */
export function capture(quarry: Selector<Capturable>): CommandDefinition<{ victim: Target<Capturable> }> {
  return defineCommand({
    label: "Capture",
    cost: 1,
    input: { victim: target.entity(quarry) },
    steps: () => ["grab", "tie"],
    check: ({ actor }, { victim }) => (actor.isNextTo(victim) ? ok : refuse("too-far", "He got away.")),
    execute({ world }, { victim }, step) {
      if (step === "grab") return;
      victim.captive = true;
      for (const item of victim.held()) world.drop(item);
      world.announce({
        type: "captured",
        text: "{name} is captured!",
        about: victim,
        to: "witnesses",
        tone: "danger",
      });
    },
  });
}

export function free(crew: Selector<Capturable>): CommandDefinition<{ captive: Target<Capturable> }> {
  return walkingUp(
    defineCommand({
      label: "Free",
      help: "Walk up to a captive and cut him loose.",
      cost: 1,
      input: { captive: target.entity(crew.where(({ captive }) => captive)) },
      check({ world }, { captive }) {
        const other = world.at(captive.at).find(({ blocks }) => blocks);
        return other ? refuse("blocked", `${other.name} is standing over him.`) : ok;
      },
      execute({ world }, { captive }) {
        captive.captive = false;
        world.announce({ type: "freed", text: "{name} is free again.", about: captive, to: "witnesses" });
      },
    }),
    ({ captive }) => captive,
  );
}
