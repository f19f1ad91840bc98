/**
 * A guard is meant to be outwitted. He shows his next turn, and keeps to it unless he sees or hears
 * something. On spotting a thief he shouts and stands his ground, and gives chase only in the next turn:
 * so nobody is captured without having had one turn to answer the "!".
 */
import {
  defineBrain,
  defineKind,
  hasLead,
  hearing,
  not,
  priority,
  recalls,
  sees,
  sight,
  sinceLastTurn,
  when,
} from "takeback";
import { chase, investigate, patrol, shout, strike } from "takeback/kit";
import { capture } from "./captivity.ts";
import { freeThief } from "./kinds.ts";

export const GUARD_SIGHT = 5;

/** A turn and a half, so that he is still alert when the next turn begins. */
const ALERT_TICKS = 18;

const watchman = defineBrain({
  senses: [sight({ range: GUARD_SIGHT, coneDegrees: 90 }), hearing()],
  initial: "calm",
  states: {
    calm: { run: patrol(), exits: { alert: sees(freeThief), curious: hasLead } },
    curious: { emote: "?", run: investigate(), exits: { alert: sees(freeThief), calm: not(hasLead) } },
    alert: {
      emote: "!",
      enter: shout(),
      run: when(sinceLastTurn, priority(strike(freeThief, capture), chase(freeThief))),
      exits: { curious: not(recalls(freeThief, ALERT_TICKS)) },
    },
  },
});

export const guard = defineKind("guard", {
  symbol: "G",
  brain: watchman,
  side: "guards",
  points: 7,
  showsIntent: true,
  // Four steps a turn on his round, and seven in a chase, to a thief's six.
  styles: { walk: { speed: 0.6, turnDegrees: 90 }, chase: { speed: 1 } },
  look: { colour: "#ef5d5d" },
});
