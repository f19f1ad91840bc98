import { attack, blink, dash, leap, throwItem, walkingUp } from "takeback/kit";
import { charged, knockOut, onHisFeet } from "./charges.ts";
import { TICKS_PER_TURN } from "./clock.ts";
import { coin, thief } from "./kinds.ts";

const STUN_TURNS = 8;

const stun = attack(onHisFeet, {
  label: "Stun",
  help: `Walk up to a guard or a dog and put him out for ${STUN_TURNS} turns. It is certain unless he is alert.`,
  odds: (_, { emote }) => (emote === "!" ? 0.75 : 1),
  hit: ({ world }, victim) => knockOut(world, victim, STUN_TURNS * TICKS_PER_TURN),
});

export const gadgets = {
  throw: throwItem(coin),
  stun: walkingUp(charged(thief, stun), ({ victim }) => victim),
  leap: charged(thief, leap()),
  blink: charged(thief, blink()),
  dash: charged(thief, dash()),
};
