/**
 * A guard is meant to be outwitted. He shows his next turn, and keeps to it unless he sees or hears something.
 * A glimpse only makes him curious. Once he is sure, he shouts and stands his ground, and gives chase only in the
 * next turn: so nobody is captured without having had one turn to answer the "!".
 */
import {
  type Brain,
  defineBrain,
  defineKind,
  type Entity,
  hasLead,
  hearing,
  type Kind,
  type Look,
  not,
  param,
  priority,
  recalls,
  type Selector,
  type Sense,
  sees,
  sequence,
  setLead,
  sinceLastTurn,
  type Task,
  variable,
  when,
} from "takeback";
import { chase, investigate, lookAround, patrol, search, shout, strike } from "takeback/kit";
import { type Capturable, capture } from "./captivity.ts";
import { doorLeftOpen, fallenColleague, isStunned, searchHere } from "./duties.ts";

interface Training {
  /** Whom he is after. */
  readonly quarry: Selector<Capturable>;
  readonly eyes: Sense;
  readonly ticksPerTurn: number;
  /** What he tries in a chase before he runs on. */
  readonly tactics?: readonly Task[];
}

interface GuardOptions extends Training {
  readonly symbol: string;
  /** The steps that he takes in a turn of a chase. On his round he takes three fifths as many. */
  readonly points: number;
  readonly look?: Partial<Look>;
}

/** Long enough to be still alert for the whole of the next turn's chase. */
const ALERT_TURNS = 1.5;

/** What his states set for themselves, and the inspector lets an author try other values of. */
const style = variable<string>("style", "walk");
const searchRange = variable<number>("search range", 6);
const hidingPlaces = variable<number>("hiding places", 2);

function watchman({ quarry, eyes, ticksPerTurn, tactics = [] }: Training): Brain {
  const alertTicks = ALERT_TURNS * ticksPerTurn;
  const grudgeTicks = variable<number>("ticks of grudge", alertTicks);
  const alarms = { down: isStunned, alert: sees(quarry), helping: fallenColleague.noticed };
  return defineBrain({
    senses: [eyes, hearing()],
    leadTicks: 5 * ticksPerTurn,
    initial: "calm",
    states: {
      calm: {
        params: [param(style, "walk")],
        run: patrol({ style }),
        exits: { ...alarms, curious: hasLead, checking: doorLeftOpen.noticed },
        on: { suspicion: (agent, { at }) => void setLead(agent, at) },
      },
      checking: {
        emote: "?",
        run: sequence(doorLeftOpen.seeTo, lookAround()),
        next: "calm",
        otherwise: "calm",
        exits: { ...alarms, curious: hasLead },
      },
      curious: {
        emote: "?",
        params: [param(style, "walk")],
        run: investigate({ style }),
        exits: { ...alarms, calm: not(hasLead) },
      },
      helping: {
        emote: "?",
        enter: shout(),
        run: sequence(fallenColleague.seeTo, searchHere),
        next: "searching",
        otherwise: "searching",
        exits: { down: isStunned, alert: alarms.alert },
      },
      searching: {
        emote: "?",
        params: [param(style, "walk"), param(searchRange, 6), param(hidingPlaces, 2)],
        run: search({ style, range: searchRange, places: hidingPlaces }),
        exits: { ...alarms, calm: not(hasLead) },
      },
      alert: {
        emote: "!",
        enter: shout(),
        params: [param(style, "chase"), param(grudgeTicks, alertTicks)],
        run: when(
          sinceLastTurn,
          priority(strike(quarry, capture(quarry)), ...tactics, chase(quarry, { style })),
        ),
        exits: { down: isStunned, searching: not(recalls(quarry, grudgeTicks)) },
      },
      down: { run: searchHere, next: "searching", exits: { alert: alarms.alert } },
    },
  });
}

export function guardKind<Name extends string>(
  name: Name,
  { symbol, points, look, ...training }: GuardOptions,
): Kind<Entity, Name> {
  return defineKind(name, {
    symbol,
    brain: watchman(training),
    side: "guards",
    points,
    showsIntent: true,
    blocks: (self) => !self.suffers("stunned"),
    styles: { walk: { speed: 0.6, turnDegrees: 90 }, chase: { speed: 1 } },
    look: { colour: "#ef5d5d", gear: ["cap"], ...look },
    lookWhen: { stunned: { colour: "#7b5a5a", badge: "stunned" } },
  });
}
