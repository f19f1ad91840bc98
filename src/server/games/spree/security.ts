/** Those who stand between the crew and the job. All but the courier are Heist's, set on this game's thieves. */
import {
  action,
  anyOf,
  anything,
  defineBrain,
  defineKind,
  type Entity,
  eventDriven,
  hasLead,
  hearing,
  not,
  recalls,
  type Sense,
  sees,
  sight,
  type World,
} from "takeback";
import { face, investigate, patrol, pause, shout } from "takeback/kit";
import { bearing } from "takeback/space";
import { cameraKind, dogKind, tripwire } from "../heist/alarms.ts";
import { guardKind } from "../heist/guard.ts";
import { disguised, freeMember, marker } from "./kinds.ts";
import { CAMERA_SIGHT, COURIER, ENFORCER, GUARD, TICKS_PER_TURN } from "./tuning.ts";

export { tripwire };

/** The markers are for players alone. */
const overlooks = anything.where((other) => other.suffers(disguised) || marker.has(other));

function eyes(range: number): Sense {
  return sight({ range, loseRange: range + 2, coneDegrees: 90, noticeTicks: 3, overlooks });
}

/** One who is told where a thief is runs up beside him, and would then stand there looking elsewhere. */
const turnRound = eventDriven(
  action("turnRound", (agent) => {
    const { world, body } = agent;
    const unseen = agent
      .recall(freeMember)
      .find((other) => other.remembered && other.at !== body.at && body.isNextTo(other));
    return unseen ? agent.act(face, { facing: bearing(world.terrain.graph, body.at, unseen.at) }) : "failure";
  }),
);

const training = { quarry: freeMember, ticksPerTurn: TICKS_PER_TURN, tactics: [turnRound] };

export const guard = guardKind("guard", {
  ...training,
  symbol: "G",
  eyes: eyes(GUARD.sight),
  points: GUARD.points,
});

export const enforcer = guardKind("enforcer", {
  ...training,
  symbol: "X",
  eyes: eyes(ENFORCER.sight),
  points: ENFORCER.points,
  look: { colour: "#b5343f", gear: ["helmet", "rifle"] },
});

export const dog = dogKind(freeMember);

export const camera = cameraKind(
  freeMember,
  sight({ range: CAMERA_SIGHT, coneDegrees: 60, noticeTicks: 2, overlooks }),
);

/** He captures nobody. He looks into a noise or a glimpse, and at the sight of a thief he calls the guards and stands still. */
export const courier = defineKind("courier", {
  symbol: "C",
  side: "guards",
  points: COURIER.points,
  showsIntent: true,
  styles: { walk: { speed: 0.6, turnDegrees: 90 } },
  brain: defineBrain({
    senses: [eyes(COURIER.sight), hearing({ keenness: -1 })],
    initial: "calm",
    states: {
      calm: { run: patrol(), exits: { alarmed: sees(freeMember), wary: hasLead } },
      wary: {
        emote: "?",
        run: investigate(),
        exits: { alarmed: sees(freeMember), calm: not(hasLead) },
      },
      alarmed: {
        emote: "!",
        enter: shout({ text: "The courier cries out!" }),
        run: pause(),
        exits: { wary: not(recalls(freeMember, TICKS_PER_TURN / 2)) },
      },
    },
  }),
  look: { colour: "#f5e06b", gear: ["briefcase"] },
});

export function isAlert({ emote }: Entity): boolean {
  return emote === "!";
}

/** Whether one of the watcher's senses reaches the other just now. */
export function perceives(world: World, watcher: Entity, other: Entity): boolean {
  return watcher.kind.senses.some(
    (sense) =>
      new Set(sense.covers?.(watcher, world)).has(other.at) &&
      (sense.strength?.(watcher, other, world) ?? 1) > 0,
  );
}

export const watchman = anyOf("Guard", [guard, enforcer]);

/** Those who can be stunned. The courier cannot, since he is needed on his feet. */
export const standing = anyOf("Guard", [watchman, dog]).where((other) => !other.suffers("stunned"));

export const device = anyOf("Device", [camera, tripwire]);
