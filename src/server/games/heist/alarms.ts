/** Those who cannot capture anyone, and call the guards instead. */
import {
  defineBrain,
  defineKind,
  type Entity,
  entityVariable,
  hasLead,
  hearing,
  type Kind,
  not,
  type Selector,
  type Sense,
  sees,
  sequence,
  sphere,
  triggerVolume,
} from "takeback";
import { investigate, moveTowards, patrol, pause, shout, sweep, withinSight } from "takeback/kit";
import { isStunned, searchHere } from "./duties.ts";

const scent = entityVariable("scent");
const onFourLegs = { opensDoors: false };

/** Hears a walking thief five steps off, and a crouching one not at all. */
export function dogKind(quarry: Selector): Kind<Entity, "dog"> {
  return defineKind("dog", {
    symbol: "d",
    side: "guards",
    points: 4,
    showsIntent: true,
    blocks: (self) => !self.suffers("stunned"),
    brain: defineBrain({
      senses: [hearing({ keenness: 4 }), sphere({ name: "nose", radius: 1.5 })],
      initial: "calm",
      states: {
        calm: {
          run: patrol(onFourLegs),
          exits: { down: isStunned, barking: sees(quarry), hunting: hasLead },
        },
        hunting: {
          emote: "?",
          run: investigate(onFourLegs),
          exits: { down: isStunned, barking: sees(quarry), calm: not(hasLead) },
        },
        barking: {
          emote: "!",
          enter: shout({ range: 10, text: "A dog barks!" }),
          run: sequence(withinSight({ tag: "intruder", into: scent }), moveTowards(scent, onFourLegs)),
          exits: { down: isStunned, hunting: not(sees(quarry)) },
        },
        down: { run: searchHere, next: "hunting" },
      },
    }),
    look: { shape: "beast", colour: "#d98a4a" },
    lookWhen: { stunned: { colour: "#7b5a5a", badge: "stunned" } },
  });
}

const siren = shout({ range: 10, text: "An alarm goes off!" });

/** A quarter turn for each turn of the match. */
export function cameraKind(quarry: Selector, lens: Sense): Kind<Entity, "camera"> {
  return defineKind("camera", {
    symbol: "c",
    side: "guards",
    fixed: true,
    points: 1,
    showsIntent: true,
    brain: defineBrain({
      senses: [lens],
      initial: "sweeping",
      states: {
        sweeping: { run: sweep(), exits: { alarm: sees(quarry) } },
        alarm: { emote: "!", enter: siren, run: pause(), exits: { sweeping: not(sees(quarry)) } },
      },
    }),
    look: { shape: "lens", colour: "#b48cf2" },
  });
}

/** Ankle high: it can be leapt, or blinked past. */
export const tripwire = defineKind("tripwire", {
  symbol: "~",
  side: "guards",
  fixed: true,
  blocks: false,
  brain: defineBrain({
    senses: [triggerVolume({ box: { width: 0.9, depth: 0.9 }, height: 0.3, tags: ["intruder"] })],
    initial: "armed",
    states: {
      armed: { run: pause(), on: { enter: "tripped" } },
      tripped: { emote: "!", enter: siren, run: pause(), next: "armed" },
    },
  }),
  look: { shape: "beam", colour: "#ef5d5d" },
});
