import type { Card } from "takeback";
import { deck } from "takeback/kit";
import { PERKS } from "./tuning.ts";

/** A perk holds for all of its player's thieves. */
export const PERK_CARDS = {
  sprinter: { icon: "sprinter", label: "Sprinter", help: `Each turn has ${PERKS.sprinter.points} AP more.` },
  safecracker: {
    icon: "safecracker",
    label: "Safecracker",
    help: `Crack a safe in silence for ${PERKS.safecracker.cost} AP, and get ${PERKS.safecracker.payFactor} times as much.`,
  },
  scavenger: { icon: "scavenger", label: "Scavenger", help: "Each safe that you crack gives you a charge." },
  pickpocket: {
    icon: "pickpocket",
    label: "Pickpocket",
    help: `Lift $${PERKS.pickpocket.purse} from each guard who is not alert.`,
  },
  heavyHand: {
    icon: "heavy-hand",
    label: "Heavy hand",
    help: `Those whom you stun stay down ${PERKS.heavyHand.turnsFactor} times as long.`,
  },
  sixthSense: {
    icon: "sixth-sense",
    label: "Sixth sense",
    help: `As each turn begins, learn of all guards within ${PERKS.sixthSense.range} cells, through walls.`,
  },
  adrenaline: {
    icon: "adrenaline",
    label: "Adrenaline",
    help: `Get ${PERKS.adrenaline.points} AP more in the turn after any of the crew is spotted.`,
  },
  slippery: {
    icon: "slippery",
    label: "Slippery",
    help: "Once a job, the guard who captures you goes down instead.",
  },
  coolHead: {
    icon: "cool-head",
    label: "Cool head",
    help: "Being spotted and stunning do not raise the alarm.",
  },
  acrobat: {
    icon: "leap",
    label: "Acrobat",
    help: "Leap over furniture and tripwires without using a charge.",
  },
  shadow: { icon: "blink", label: "Shadow", help: "For a charge, blink to a place in sight." },
  prowler: {
    icon: "prowl",
    label: "Prowler",
    help: "Prowl as low and silently as in a crouch, at the speed of a walk.",
  },
} satisfies Record<string, Card>;

export type Perk = keyof typeof PERK_CARDS;

const isPerk = (name: string): name is Perk => name in PERK_CARDS;

/** No card comes round again, so nobody is dealt a perk that he has. */
export const perkDeck = deck("perkDeck", Object.keys(PERK_CARDS).filter(isPerk), {
  per: "seat",
  visibility: "own",
});
