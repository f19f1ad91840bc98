import {
  action,
  anything,
  condition,
  cooldown,
  defineBrain,
  defineKind,
  defineTask,
  type Entity,
  eventDriven,
  field,
  hasLead,
  hearing,
  inSight,
  type Kind,
  not,
  priority,
  recalls,
  type Selector,
  type Sense,
  sees,
  sequence,
  sight,
  sphere,
  triggerVolume,
  weightedRandom,
} from "takeback";
import {
  attack,
  chase,
  closeDoor,
  door,
  humanStances,
  investigate,
  lookAround,
  patrol,
  pause,
  shout,
  strike,
  sweep,
} from "takeback/kit";
import type { Recipe, SENSES } from "./recipe.ts";

export type Unit = Entity & { health: number; watching: boolean; readonly secret: { luck: number } };

export interface Kinds {
  readonly unit: Kind<Unit>;
  readonly guard: Kind;
  readonly rat: Kind;
  readonly camera: Kind;
  readonly wire: Kind;
}

const SENSE_OF: Record<(typeof SENSES)[number], Sense> = {
  eyes: sight({ range: 4 }),
  cone: sight({ range: 5, coneDegrees: 90 }),
  following: sight({ range: 2, loseRange: 4 }),
  slow: sight({ range: 4, coneDegrees: 120, noticeTicks: 3 }),
  ears: hearing({ keenness: 1 }),
  nose: sphere({ radius: 1.5 }),
  heat: sphere({ name: "heat", radius: 3, tags: ["warm"] }),
  trigger: triggerVolume({ box: { width: 2.5, depth: 0.9 }, height: 0.3 }),
};

export const coin = defineKind("coin", { fields: { isFake: false } });
export const trap = defineKind("trap");

const warm = { warm: {} };
const ajar = door.where((each) => each.ajar);

/** It rolls between ticks, on whatever it hears. */
const skittish = defineTask({
  name: "skittish",
  start: () => ({ fear: 0 }),
  hear(agent, progress, { type }) {
    if (type !== "moved" || agent.time % 3 === 0) progress.fear = agent.random();
  },
  update: (_, { fear }) => (fear > 0.5 ? "success" : "running"),
});

/** It sleeps until a time, and is woken before by a memory that fades. */
const doze = eventDriven(
  defineTask({
    name: "doze",
    start: (agent) => ({ until: agent.time + 5 }),
    update: (agent, { until }) => (agent.hasReached(until) ? "success" : "running"),
  }),
);
const halfForgets = eventDriven(
  condition("half forgets", (agent) =>
    agent
      .recall(anything)
      .some(({ remembered, awareness }) => remembered && awareness > 0.8 && awareness < 0.9),
  ),
);

export function kindsOf({
  points,
  halts,
  showsIntent,
  unitSenses,
  guardSenses,
  mechanisms = [],
}: Recipe): Kinds {
  const unit = defineKind("unit", {
    namedBySide: true,
    ...(mechanisms.includes("reserve") && { offBoard: "own" }),
    player: true,
    points,
    costs: { mud: 2, road: 0.5, pond: Infinity, rail: 0.25 },
    halts,
    senses: unitSenses.map((name) => SENSE_OF[name]),
    stances: humanStances,
    aspects: warm,
    fields: {
      health: field.public(2),
      watching: field.own(false),
      luck: 1,
      ...(mechanisms.includes("hand") && { grudge: field.seat(2) }),
    },
  });
  const alarm = { alert: sees(unit) };
  const club = attack(unit, {
    odds: 0.7,
    hit({ world }, victim) {
      world.announce({ type: "hit", text: "{name} is clubbed.", about: victim, to: "witnesses" });
      world.remove(victim);
    },
  });
  const closeIt = action("close it", (agent) => {
    const [left] = inSight(agent, ajar);
    return left ? agent.act(closeDoor, { door: left }) : "success";
  });
  const guard = defineKind("guard", {
    showsIntent,
    aspects: warm,
    costs: { mud: Infinity, pond: 1.5, rail: Infinity },
    styles: { walk: { speed: 0.8, turnDegrees: 90 }, chase: { speed: 1 } },
    blocks: (self) => !self.suffers("stunned"),
    brain: defineBrain({
      senses: guardSenses.map((name) => SENSE_OF[name]),
      initial: "calm",
      states: {
        calm: { run: patrol(), exits: { ...alarm, curious: hasLead, tidying: sees(ajar) } },
        tidying: {
          emote: "?",
          run: sequence(closeIt, lookAround()),
          next: "calm",
          otherwise: "calm",
          exits: alarm,
        },
        curious: { emote: "?", run: investigate(), exits: { ...alarm, calm: not(hasLead) } },
        alert: {
          emote: "!",
          enter: shout({ range: 4 }),
          run: priority(strike(unit, club), chase(unit)),
          exits: { curious: not(recalls(unit, 2)) },
        },
      },
    }),
  });
  const rat = defineKind("rat", {
    side: "vermin",
    brain: defineBrain({
      senses: [hearing(), sphere({ radius: 2 })],
      run: priority(
        cooldown(7, sequence(halfForgets, shout({ range: 2 }))),
        weightedRandom([2, skittish], [1, lookAround()], [1, investigate()], [1, pause()], [2, doze]),
      ),
    }),
  });
  const camera = defineKind("camera", {
    fixed: true,
    points: 1,
    showsIntent,
    brain: defineBrain({ senses: [sight({ range: 3, coneDegrees: 60 })], run: sweep() }),
  });
  const wire = defineKind("wire", {
    fixed: true,
    blocks: false,
    brain: defineBrain({
      senses: [triggerVolume({ box: { width: 0.9, depth: 0.9 }, height: 0.3 })],
      initial: "armed",
      states: {
        armed: { run: pause(), on: { enter: "tripped" } },
        tripped: { enter: shout({ range: 5 }), run: pause(), next: "armed" },
      },
    }),
  });
  return { unit, guard, rat, camera, wire };
}

export const walker: Selector = anything.where(({ kind }) => kind.roams);
