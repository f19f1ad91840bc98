import { defineKind, field } from "takeback";

/** How many turns a stoked brazier burns for. */
export const FUEL_TURNS = 30;

export const cushion = defineKind("cushion", {
  known: true,
  fields: { silk: field.public(false), taken: field.public(false), untidy: field.public(false) },
  aspects: {
    seat: {
      when: ({ taken, untidy }) => !taken && !untidy,
      precedence: (_, { silk }) => Number(silk),
      position: "exact",
      onCompleted(_, self) {
        self.taken = true;
      },
    },
  },
  look: { shape: "cushion", colour: "#5b74b8" },
  lookWhen: { silk: { colour: "#a566c9" }, untidy: { colour: "#77695c", badge: "untidy" } },
});

export const brazier = defineKind("brazier", {
  known: true,
  blocks: true,
  fields: { fuel: field.public(FUEL_TURNS), out: field.public(false) },
  aspects: { warmth: { when: ({ out }) => !out, steps: 6 } },
  look: { shape: "fire", colour: "#ff9440" },
  lookWhen: { out: { shape: "disc", colour: "#59606e", badge: "out" } },
});

export const table = defineKind("table", {
  known: true,
  blocks: true,
  look: { shape: "table", colour: "#8a4a32" },
});

export const doormat = defineKind("doormat", {
  known: true,
  aspects: { home: { position: "exact" } },
  look: { shape: "pad", colour: "#d9b777" },
});

export const bonsai = defineKind("bonsai", {
  known: true,
  blocks: true,
  look: { shape: "plant", colour: "#5fae6b" },
});

/** The day's bookings and its score. They are an entity's fields so that the side panel can read them in a view. */
export const till = defineKind("till", {
  known: true,
  blocks: true,
  fields: {
    expected: field.public(0),
    /** How many more come for each player after the first. */
    extra: 0,
    /** The turns over which their arrivals are spread. */
    openTurns: 1,
    arrived: field.public(0),
    served: field.public(0),
    walkouts: field.public(0),
    complaints: field.public(0),
    poured: field.public<readonly string[]>([]),
  },
  look: { shape: "box", colour: "#c9a15a", badge: "¥" },
});
