/** The menu. Each tea has a pot that it is brewed in and a cup that it is carried in, both in its colour. */
import { defineKind, type Entity, field, type Kind } from "takeback";

export const TEAS = ["sencha", "chai", "hibiscus"] as const;

export type Tea = (typeof TEAS)[number];

export const MENU: Readonly<Record<Tea, { readonly label: string; readonly colour: string }>> = {
  sencha: { label: "Sencha", colour: "#8fd16a" },
  chai: { label: "Chai", colour: "#f0b04f" },
  hibiscus: { label: "Hibiscus", colour: "#f277a8" },
};

const DRINKING_STEPS = 8;

/** The fields of one who orders tea. They are flags, so that the order can show in a look. */
export const orderFields = {
  sencha: field.public(false),
  chai: field.public(false),
  hibiscus: field.public(false),
};

export function perTea<T>(make: (tea: Tea) => T): Record<Tea, T> {
  return { sencha: make("sencha"), chai: make("chai"), hibiscus: make("hibiscus") };
}

export const pots: Readonly<Record<Tea, Kind>> = perTea((tea) =>
  defineKind(`${tea}Pot`, {
    label: MENU[tea].label,
    known: true,
    blocks: true,
    look: { shape: "pot", colour: MENU[tea].colour, badge: MENU[tea].label },
  }),
);

/** A guest would rather drink the cup in hand than fetch one, and leaves other people's alone. */
export const cups: Readonly<Record<Tea, Kind>> = perTea((tea) =>
  defineKind(`${tea}Cup`, {
    label: `${MENU[tea].label} cup`,
    aspects: {
      [tea]: {
        position: "near",
        steps: DRINKING_STEPS,
        precedence(actor, { holder }) {
          if (holder === undefined) return 0;
          return holder === actor ? 1 : "veto";
        },
        onReached: ({ world, actor }, cup) => world.give(actor, cup),
      },
    },
    look: { shape: "cup", colour: MENU[tea].colour },
  }),
);

/** The tea that is in a pot or a cup. */
export function teaIn(vessel: Entity): Tea | undefined {
  return TEAS.find((tea) => pots[tea].has(vessel) || cups[tea].has(vessel));
}
