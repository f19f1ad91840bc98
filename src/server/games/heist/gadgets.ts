import { anything, type CommandDefinition, type Inputs, ok, refuse } from "takeback";
import { attack, blink, dash, leap, throwItem, walkingUp, withToll } from "takeback/kit";
import { TICKS_PER_TURN } from "./clock.ts";
import { coin, thief } from "./kinds.ts";

const STUN_TURNS = 8;

function charged<I extends Inputs>(command: CommandDefinition<I>): CommandDefinition<I> {
  return withToll(command, {
    help: "It uses a charge.",
    check: ({ actor }) =>
      thief.has(actor) && actor.charges === 0 ? refuse("no-charge", `${actor.name} has no charge left.`) : ok,
    pay({ actor }) {
      if (thief.has(actor)) actor.charges -= 1;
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
