import type { Card } from "takeback";
import { GEAR } from "./tuning.ts";

export type Ware = keyof typeof GEAR;

/** Gear belongs to the whole crew. Each has an icon of its name. */
export const WARE_CARDS: Readonly<Record<Ware, Card>> = {
  dart: {
    label: "Dart",
    help: `Stuns one guard or dog from up to ${GEAR.dart.range} cells away, for certain.`,
  },
  smoke: { label: "Smoke", help: `A cloud that nobody sees through, for ${GEAR.smoke.turns} more turns.` },
  stim: { label: "Stim", help: `${GEAR.stim.points} AP more, at once.` },
  plans: { label: "Plans", help: "Shows the next building's walls, doors and furniture." },
  battery: { label: "Battery", help: "One more charge for every thief, in every job to come." },
  jammer: { label: "Jammer", help: `Puts the alarm back by ${GEAR.jammer.turns} turns.` },
  flashbang: {
    label: "Flashbang",
    help: `Stuns all guards and dogs near where it lands, for ${GEAR.flashbang.turns} turns. It is loud.`,
  },
};

export const WARES = Object.keys(GEAR).filter((name): name is Ware => name in GEAR);
