import {
  anything,
  type CommandDefinition,
  defineCommand,
  type Inputs,
  type Json,
  ok,
  refuse,
} from "takeback";
import { attack, blink, dash, leap, throwItem, walkingUp } from "takeback/kit";
import { TICKS_PER_TURN } from "./clock.ts";
import { coin, thief } from "./kinds.ts";

const STUN_TURNS = 8;

/** The same command, using up one of the thief's charges on its first step. */
function charged<I extends Inputs>(command: CommandDefinition<I>): CommandDefinition<I> {
  return defineCommand<I, { readonly first: boolean; readonly step: Json }>({
    ...command,
    help: `${command.help} It uses a charge.`,
    steps(situation, input) {
      const steps = command.steps?.(situation, input) ?? [null];
      return "ok" in steps ? steps : steps.map((step, index) => ({ first: index === 0, step }));
    },
    cost: (situation, input, { step }) =>
      typeof command.cost === "number" ? command.cost : command.cost(situation, input, step),
    check(situation, input, { first, step }) {
      const { actor } = situation;
      if (first && thief.has(actor) && actor.charges === 0)
        return refuse("no-charge", `${actor.name} has no charge left.`);
      return command.check?.(situation, input, step) ?? ok;
    },
    execute(context, input, { first, step }) {
      if (first && thief.has(context.actor)) context.actor.charges -= 1;
      command.execute(context, input, step);
    },
  });
}

const onHisFeet = anything.where(
  (other) => other.kind.roams && other.side === "guards" && !other.suffers("stunned"),
);

const stun = attack(onHisFeet, {
  label: "Stun",
  help: `Walk up to a guard or a dog and put him out for ${STUN_TURNS} turns. It is certain unless he is alert.`,
  odds: (_, { emote }) => (emote === "!" ? 0.75 : 1),
  hit({ world }, victim) {
    victim.afflict("stunned", STUN_TURNS * TICKS_PER_TURN);
    world.announce({ type: "stunned", text: "{name} goes down.", about: victim, to: "witnesses" });
  },
});

export const gadgets = {
  throw: throwItem(coin),
  stun: walkingUp(charged(stun), ({ victim }) => victim),
  leap: charged(leap()),
  blink: charged(blink()),
  dash: charged(dash()),
};
