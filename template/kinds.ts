import { defineKind, hearing, sight } from "takeback";

export const thief = defineKind("thief", {
  symbol: "@",
  player: true,
  points: 5,
  senses: [sight({ range: 8 }), hearing()],
});

// `known` puts it on the players' map from the start.
export const gem = defineKind("gem", { symbol: "*", known: true });
