/** A guest warms up, sits down, waits for a tea, drinks it and goes home. Only the urges say so: there is no script. */
import { defineKind, type Entity, field, omniscient, sequence, type World } from "takeback";
import { emote, needsBrain, pause } from "takeback/kit";
import { cups, MENU, orderFields, perTea, TEAS, type Tea } from "./teas.ts";

/** In turns. */
export const PATIENCE = 26;
/** With this little patience left, a guest gets up to ask for the tea. */
export const RESTLESS = 10;

export const guest = defineKind("guest", {
  side: "house",
  // People slip past each other here. Were they to block, a moving crowd would keep breaking off the players' plans.
  blocks: false,
  styles: { walk: { speed: 0.7 } },
  fields: {
    ...orderFields,
    cold: field.public(false),
    place: field.entity("public"),
    patience: field.public(PATIENCE),
    content: field.public(false),
    cross: field.public(false),
  },
  brain: needsBrain({
    senses: [omniscient()],
    moods: {
      home: { priority: true, urge: (body) => Number(isLeaving(body)), emote: "bye" },
      warmth: { urge: (body) => Number(isCold(body)), emote: "brr", missing: "fire?" },
    },
    needs: {
      seat: { urge: (body) => 2 * Number(lacksSeat(body)), emote: "seat", missing: "seat?" },
      ...perTea((tea) => ({
        urge: (body: Entity, world: World) => thirst(body, world, tea),
        emote: "ahh",
        missing: `${tea}!`,
      })),
    },
    idleSteps: 8,
    cutscenes: { bow: sequence(emote("bows"), pause(8)) },
  }),
  look: { colour: "#c9ced9" },
  lookWhen: {
    ...perTea((tea) => ({
      colour: MENU[tea].colour,
      badge: MENU[tea].label,
      wish: "cup" as const,
      meter: { field: "patience", max: PATIENCE },
    })),
    content: { badge: "♥" },
    cross: { colour: "#ef5d5d", badge: "cross" },
  },
});

/** Those who have yet to be given their tea. */
export const waiting = guest.where((each) => orderOf(each) !== undefined && each.held().length === 0);

export function orderOf(body: Entity): Tea | undefined {
  return guest.has(body) ? TEAS.find((tea) => body[tea]) : undefined;
}

function isLeaving(body: Entity): boolean {
  return guest.has(body) && (body.content || body.cross);
}

/** A hot cup does as well as a fire. */
function isCold(body: Entity): boolean {
  return waiting.has(body) && body.cold;
}

function lacksSeat(body: Entity): boolean {
  return waiting.has(body) && body.place === undefined;
}

/** A guest sits quietly until there is a cup to be had, or patience runs low. */
function thirst(body: Entity, world: World, tea: Tea): number {
  if (!guest.has(body) || !body[tea]) return 0;
  const isToBeHad = world.all(cups[tea]).some(({ holder }) => holder === undefined || holder === body);
  return Number(isToBeHad || body.patience <= RESTLESS);
}
