/**
 * A guard is meant to be outwitted. He shows his next turn, and keeps to it unless he sees or hears something.
 * A glimpse only makes him curious. Once he is sure, he shouts and stands his ground, and gives chase only in the
 * next turn: so nobody is captured without having had one turn to answer the "!".
 */
import {
  action,
  anything,
  defineBrain,
  defineCommand,
  defineKind,
  hasLead,
  hearing,
  inSight,
  not,
  priority,
  recalls,
  sees,
  sequence,
  setLead,
  sight,
  sinceLastTurn,
  target,
  when,
} from "takeback";
import {
  chase,
  closeDoor,
  door,
  investigate,
  lookAround,
  patrol,
  search,
  shout,
  strike,
  walkingUp,
} from "takeback/kit";
import { capture } from "./captivity.ts";
import { TICKS_PER_TURN } from "./clock.ts";
import { freeThief } from "./kinds.ts";

export const GUARD_SIGHT = 5;

/** Long enough to be still alert for the whole of the next turn's chase. */
const ALERT_TICKS = 1.5 * TICKS_PER_TURN;

const doorAjar = door.where(({ ajar }) => ajar);
const fallen = anything.where((other) => other.side === "guards" && other.suffers("stunned"));

const rouse = walkingUp(
  defineCommand({
    label: "Rouse",
    cost: 2,
    input: { colleague: target.entity(fallen) },
    execute: (_, { colleague }) => colleague.afflict("stunned", 0),
  }),
  ({ colleague }) => colleague,
);

const rouseColleague = action("rouseColleague", (agent) => {
  const [colleague] = agent.recall(fallen);
  if (colleague) setLead(agent, colleague.at);
  return colleague ? agent.act(rouse, { colleague }) : "failure";
});

const shutDoor = action("shutDoor", (agent) => {
  const [left] = [...inSight(agent, doorAjar), ...agent.recall(doorAjar)];
  return left ? agent.act(closeDoor, { door: left }) : "failure";
});

const alarms = { alert: sees(freeThief), helping: sees(fallen) };

const watchman = defineBrain({
  senses: [
    sight({ range: GUARD_SIGHT, loseRange: GUARD_SIGHT + 2, coneDegrees: 90, noticeTicks: 3 }),
    hearing(),
  ],
  leadTicks: 5 * TICKS_PER_TURN,
  initial: "calm",
  states: {
    calm: {
      run: patrol(),
      exits: { ...alarms, curious: hasLead, checking: sees(doorAjar) },
      on: { suspicion: (agent, { at }) => void setLead(agent, at) },
    },
    checking: {
      emote: "?",
      run: sequence(shutDoor, lookAround()),
      next: "calm",
      otherwise: "calm",
      exits: { ...alarms, curious: hasLead },
    },
    curious: { emote: "?", run: investigate(), exits: { ...alarms, calm: not(hasLead) } },
    helping: {
      emote: "?",
      enter: shout(),
      run: rouseColleague,
      next: "searching",
      otherwise: "searching",
      exits: { alert: alarms.alert },
    },
    searching: { emote: "?", run: search(), exits: { ...alarms, calm: not(hasLead) } },
    alert: {
      emote: "!",
      enter: shout(),
      run: when(sinceLastTurn, priority(strike(freeThief, capture), chase(freeThief))),
      exits: { searching: not(recalls(freeThief, ALERT_TICKS)) },
    },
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
  look: { colour: "#ef5d5d" },
  lookWhen: { stunned: { colour: "#7b5a5a", badge: "stunned" } },
});
