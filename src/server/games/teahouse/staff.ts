/** The two who work a room each and change over at the bell, and the rule of the mats. */
import {
  anything,
  defineBrain,
  defineKind,
  type Entity,
  events,
  type Handler,
  on,
  type World,
} from "takeback";
import { patrol, shiftChange, zoneRule } from "takeback/kit";
import { cushion } from "./furniture.ts";
import { host } from "./host.ts";

export const SHIFT_TURNS = 25;
const MUSIC_RANGE = 2.5;

const worker = {
  side: "house",
  blocks: false,
  styles: { walk: { speed: 0.4 } },
  brain: defineBrain({ senses: [], run: patrol() }),
} as const;

export const sweeper = defineKind("sweeper", {
  ...worker,
  look: { colour: "#9aa7b8", gear: ["hat", "broom"] },
});

export const musician = defineKind("musician", { ...worker, look: { colour: "#b48cf2", gear: ["lute"] } });

export function hearsMusic(world: World, listener: Entity): boolean {
  return world.all(musician).some(({ at }) => world.earshot(at, MUSIC_RANGE).has(listener.at));
}

const sweeping = on(events.moved, (world, { actor, to }) => {
  if (!sweeper.has(actor)) return;
  for (const place of world.at(to, cushion)) place.untidy = false;
});

const noHurrying = zoneRule({
  zone: "mats",
  forbids: ({ actor }) => host.has(actor) && actor.stance === "run",
  punish(world, { actor }) {
    const [cup] = actor.held();
    if (cup) world.remove(cup);
    actor.stance = "ground";
    const text = cup ? "{name} hurries over the mats, and spills a cup." : "No hurrying over the mats.";
    world.announce({ type: "censure", text, about: actor, to: "everyone", tone: "warning" });
  },
});

export const houseRules: readonly Handler[] = [
  sweeping,
  noHurrying,
  shiftChange({
    who: anything.where((each) => sweeper.has(each) || musician.has(each)),
    everyTurns: SHIFT_TURNS,
    text: "The shift changes: the sweeper and the musician swap rooms.",
  }),
];
