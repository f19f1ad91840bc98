/** What there is to do in a building, by the sort of job. */
import type { BotSeat, Entity, Json } from "takeback";
import { breaker, exit, loot, member, prisoner, shutSafe, thief, trail } from "../kinds.ts";
import { courier } from "../security.ts";
import { job } from "../state.ts";
import { COURIER, CRACK, THIEF_SIGHT } from "../tuning.ts";
import type { Site } from "./site.ts";
import { nodesOf } from "./threats.ts";

/** In steps from the prisoner. */
const ESCORT = { nearest: 2, farthest: 4 };

export interface Errand {
  /** The cells that it is done from. */
  readonly stands: readonly number[];
  /** What to do there, if being there is not all. */
  readonly deed?: {
    readonly type: string;
    readonly input: Readonly<Record<string, Json>>;
    readonly points: number;
  };
}

export interface Agenda {
  /** What the job needs now. */
  readonly needed: readonly Errand[];
  /** What it will need after that, if that is known. */
  readonly next: Errand | undefined;
  readonly captives: readonly Errand[];
  readonly safes: readonly Errand[];
  /** To stay by the prisoner, who is slow and cannot fight, until he is nearly out. */
  readonly escort: Errand | undefined;
  readonly getaway: Errand;
}

export function agendaOf(site: Site, seat: BotSeat): Agenda {
  const { world } = site;
  const doing = (type: string, input: string, { id, at }: Entity, points = 1): Errand => ({
    stands: site.beside(at),
    deed: { type, input: { [input]: id }, points },
  });
  const thefts = world
    .all(loot)
    .filter(({ holder }) => !holder)
    .map((prize) => doing("take", "item", prize));
  const breakers = world
    .all(breaker)
    .filter(({ off }) => !off)
    .map((each) => doing("cut", "breaker", each));

  const captives = world.all(member).filter(({ captive, isOffBoard }) => captive && !isOffBoard);
  const freeing = (each: Entity): Errand => doing("free", "captive", each);
  const tails = world.the(job).tailed < COURIER.turns ? world.all(trail) : [];
  return {
    needed: [
      ...(breakers.length > 0 ? breakers : thefts),
      ...captives.filter(prisoner.has).map(freeing),
      ...tails.map(({ at }) => tailing(site, seat, at)),
    ],
    next: breakers.length > 0 ? thefts[0] : undefined,
    captives: captives.filter(thief.has).map(freeing),
    safes: world.all(shutSafe).map((each) => doing("crack", "safe", each, CRACK.cost)),
    escort: escorting(site),
    getaway: { stands: world.all(exit).flatMap(({ at }) => world.terrain.sight(at, 1.5)) },
  };
}

function escorting(site: Site): Errand | undefined {
  const [way] = site.world.all(exit);
  const [ward] = site.world.all(prisoner).filter(({ captive }) => !captive);
  if (!way || !ward || ward.distanceTo(way) <= ESCORT.farthest) return undefined;
  const steps = site.flood(
    [ward.at],
    (node) => (["floor", "door"].includes(site.tile(node)) ? 1 : Infinity),
    ESCORT.farthest,
  );
  const isNear = (node: number): boolean => steps(node) >= ESCORT.nearest && steps(node) <= ESCORT.farthest;
  return { stands: [...site.tiles.keys()].filter((node) => isNear(node) && site.tile(node) === "floor") };
}

/** To have him in sight from where he will end the turn, if he shows that, or else from where his trail is. */
function tailing({ world }: Site, { marksOf }: BotSeat, trailEnd: number): Errand {
  const [seen] = world.all(courier).filter(({ remembered }) => !remembered);
  const end = (seen && nodesOf(marksOf(seen), "path").at(-1)) ?? trailEnd;
  // The unexplored looks open, and may not be.
  const blind = { has: (node: number): boolean => world.opaque.has(node) || !world.isExplored(node) };
  const stands = world.terrain.sight(end, seen ? THIEF_SIGHT - 1 : COURIER.sight + 1, blind);
  return { stands: stands.filter((node) => !world.opaque.has(node)) };
}
