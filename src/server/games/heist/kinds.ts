import { defineKind, field, hearing, sight } from "takeback";

export const thief = defineKind("thief", {
  symbol: "@",
  player: true,
  side: "crew",
  points: 6,
  // Further than a guard sees, so a thief in the open spots him first.
  senses: [sight({ range: 6 }), sight({ range: 9, coneDegrees: 90 }), hearing()],
  halts: true,
  fields: { captive: field.public(false) },
  canAct: ({ captive }) => !captive,
  blocks: ({ captive }) => !captive,
  look: { colour: "#4fc3f7" },
  lookWhen: { captive: { colour: "#7b8794", badge: "captive" } },
});

export const freeThief = thief.where(({ captive }) => !captive);

export const loot = defineKind("loot", {
  symbol: "*",
  known: true,
  look: { shape: "gem", colour: "#f5c451" },
});

export const exit = defineKind("exit", {
  symbol: "E",
  known: true,
  look: { shape: "pad", colour: "#5dd39e", badge: "EXIT" },
});
