/** How one thief gets onto a cell that is not plain floor, and what that adds to a route. */
import type { CommandData } from "takeback";
import { door } from "takeback/kit";
import { type Member, SPECIALISTS } from "../kinds.ts";
import { tripwire } from "../security.ts";
import { ABILITIES } from "../tuning.ts";
import { ROUTE } from "./prices.ts";
import type { Costs, Site } from "./site.ts";

export interface Passage {
  /** The command that clears the cell, or leaps it. None for a step. */
  readonly type?: "open" | "drill" | "blast" | "hack" | "smash" | "leap";
  /** The action points that it takes besides the step. */
  readonly points: number;
  /** What the cell counts for on a route. */
  readonly price: number;
  /** How far it is heard. */
  readonly noise: number;
}

const CREAK = 3;

const STEP: Passage = { points: 0, price: 1, noise: 0 };
const BLIND_STEP: Passage = { ...STEP, price: ROUTE.unexplored };
const TRIP: Passage = { ...STEP, price: ROUTE.trippedWire };
const OPEN: Passage = { type: "open", points: 1, price: ROUTE.door, noise: CREAK };
const LEAP: Passage = { type: "leap", points: 0, price: ROUTE.wire, noise: 0 };
const HACK: Passage = { type: "hack", points: ABILITIES.hack.cost, price: 1 + ABILITIES.hack.cost, noise: 0 };
const [DRILL, BLAST, SMASH] = [
  noisy("drill", ROUTE.weakWall),
  noisy("blast", ROUTE.blastedWall),
  noisy("smash", ROUTE.wire),
];

function noisy(type: "drill" | "blast" | "smash", price: number): Passage {
  return { type, points: ABILITIES[type].cost, price, noise: ABILITIES[type].noise };
}

export type Passages = (node: number) => Passage | undefined;

export function passagesFor(site: Site, thief: Member, isWary: boolean): Passages {
  const digs = isWary && thief.kind === SPECIALISTS.driller;
  const blasts = digs && thief.charges > 0;
  const pastWire = isWary ? wayPastWire(thief) : STEP;
  return (node) => {
    switch (site.tile(node)) {
      case "floor":
        return STEP;
      case "unexplored":
        return BLIND_STEP;
      case "door":
        return OPEN;
      case "wire":
        return pastWire;
      case "weakWall":
        return digs ? DRILL : undefined;
      case "wall":
        return blasts && isPartition(site, node) ? BLAST : undefined;
      default:
        return undefined;
    }
  };
}

function wayPastWire(thief: Member): Passage {
  if (thief.kind === SPECIALISTS.hacker) return HACK;
  if (thief.kind === SPECIALISTS.bruiser) return SMASH;
  return thief.charges > 0 || thief.perks.includes("acrobat") ? LEAP : TRIP;
}

/** Known to have floor on both sides. Behind any other wall there may be nothing. */
function isPartition(site: Site, node: number): boolean {
  return site
    .beside(node)
    .some((side) => site.tile(side) === "floor" && site.tile(2 * node - side) === "floor");
}

/** A locked door is on the route, as it will be unlocked by the time that he needs it. */
export function routeCosts(site: Site, passages: Passages): Costs {
  return (node) =>
    site.tile(node) === "lockedDoor" ? ROUTE.lockedDoor : (passages(node)?.price ?? Infinity);
}

/** The command for a passage at `node`, from the cell beside it. */
export function commandFor(
  { world }: Site,
  thief: Member,
  type: NonNullable<Passage["type"]>,
  node: number,
): CommandData {
  const actor = thief.id;
  if (type === "open") return { type, actor, door: world.at(node, door)[0]?.id ?? "" };
  if (type === "leap") return { type, actor, to: 2 * node - thief.at, facing: thief.facing };
  if (type === "drill" || type === "blast") return { type, actor, wall: node };
  return { type, actor, device: world.at(node, tripwire)[0]?.id ?? "" };
}
