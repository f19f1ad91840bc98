/**
 * A guard is meant to be outwitted. He shows his next turn, and keeps to it unless he sees or hears something.
 * A glimpse only makes him curious. Once he is sure, he shouts and stands his ground, and gives chase only in the
 * next turn: so nobody is captured without having had one turn to answer the "!".
 */
import {
  defineBrain,
  defineKind,
  hasLead,
  hearing,
  not,
  param,
  priority,
  recalls,
  sees,
  sequence,
  setLead,
  sight,
  sinceLastTurn,
  variable,
  when,
} from "takeback";
import { chase, investigate, lookAround, patrol, search, shout, strike } from "takeback/kit";
import { capture } from "./captivity.ts";
import { TICKS_PER_TURN } from "./clock.ts";
import { doorLeftOpen, fallenColleague, isStunned, searchHere } from "./duties.ts";
import { freeThief } from "./kinds.ts";

export const GUARD_SIGHT = 5;

/** Long enough to be still alert for the whole of the next turn's chase. */
const ALERT_TICKS = 1.5 * TICKS_PER_TURN;

/** What his states set for themselves, and the inspector lets an author try other values of. */
const style = variable<string>("style", "walk");
const searchRange = variable<number>("search range", 6);
const hidingPlaces = variable<number>("hiding places", 2);
const grudgeTicks = variable<number>("ticks of grudge", ALERT_TICKS);

const ALARMS = { down: isStunned, alert: sees(freeThief), helping: fallenColleague.noticed };

const watchman = defineBrain({
  senses: [
    sight({ range: GUARD_SIGHT, loseRange: GUARD_SIGHT + 2, coneDegrees: 90, noticeTicks: 3 }),
    hearing(),
  ],
  leadTicks: 5 * TICKS_PER_TURN,
  initial: "calm",
  states: {
    calm: {
      params: [param(style, "walk")],
      run: patrol({ style }),
      exits: { ...ALARMS, curious: hasLead, checking: doorLeftOpen.noticed },
      on: { suspicion: (agent, { at }) => void setLead(agent, at) },
    },
    checking: {
      emote: "?",
      run: sequence(doorLeftOpen.seeTo, lookAround()),
      next: "calm",
      otherwise: "calm",
      exits: { ...ALARMS, curious: hasLead },
    },
    curious: {
      emote: "?",
      params: [param(style, "walk")],
      run: investigate({ style }),
      exits: { ...ALARMS, calm: not(hasLead) },
    },
    helping: {
      emote: "?",
      enter: shout(),
      run: sequence(fallenColleague.seeTo, searchHere),
      next: "searching",
      otherwise: "searching",
      exits: { down: isStunned, alert: ALARMS.alert },
    },
    searching: {
      emote: "?",
      params: [param(style, "walk"), param(searchRange, 6), param(hidingPlaces, 2)],
      run: search({ style, range: searchRange, places: hidingPlaces }),
      exits: { ...ALARMS, calm: not(hasLead) },
    },
    alert: {
      emote: "!",
      enter: shout(),
      params: [param(style, "chase"), param(grudgeTicks, ALERT_TICKS)],
      run: when(sinceLastTurn, priority(strike(freeThief, capture), chase(freeThief, { style }))),
      exits: { down: isStunned, searching: not(recalls(freeThief, grudgeTicks)) },
    },
    down: { run: searchHere, next: "searching", exits: { alert: ALARMS.alert } },
  },
});

export const guard = defineKind("guard", {
  symbol: "G",
  brain: watchman,
  side: "guards",
  points: 7,
  showsIntent: true,
  blocks: (self) => !self.suffers("stunned"),
  // Four steps a turn on his round, and seven in a chase, to a thief's six, or nine at a run.
  styles: { walk: { speed: 0.6, turnDegrees: 90 }, chase: { speed: 1 } },
  look: { colour: "#ef5d5d", gear: ["cap"] },
  lookWhen: { stunned: { colour: "#7b5a5a", badge: "stunned" } },
});
