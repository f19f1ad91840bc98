/** What there is to do in a building, by the sort of job. */
import type { BotSeat, Entity, Json } from "takeback";
import { breaker, exit, freeMember, loot, member, prisoner, shutSafe, signal } from "../kinds.ts";
import { courier } from "../security.ts";
import { job, jobOf } from "../state.ts";
import { COURIER, CRACK, THIEF_SIGHT } from "../tuning.ts";
import type { Site } from "./site.ts";
import { nodesOf } from "./threats.ts";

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

  // A signal does not say whose it is. Until the cell is seen, any may be the prisoner's.
  const marks = world.all(signal).map(({ at }) => at);
  const isTailing = jobOf(world) === "tail" && world.the(job).tailed < COURIER.turns;
  const [quarry] = isTailing ? marks.splice(0, 1) : [];
  const held = marks.flatMap((at) => {
    const [captive] = world.at(
      at,
      member.where(({ captive }) => captive),
    );
    if (!captive && seat.view.at(at, member).some((each) => each.captive)) return [];
    const errand = captive ? doing("free", "captive", captive) : { stands: site.beside(at) };
    return [{ errand, isPrisoner: captive ? prisoner.has(captive) : jobOf(world) === "rescue" }];
  });
  const isRescued = world.all(freeMember).some(prisoner.has);
  const rescues = isRescued ? [] : held.filter(({ isPrisoner }) => isPrisoner).map(({ errand }) => errand);
  const tails = quarry === undefined ? [] : [tailing(site, seat, quarry)];
  return {
    needed: [...(breakers.length > 0 ? breakers : thefts), ...rescues, ...tails],
    next: breakers.length > 0 ? thefts[0] : undefined,
    captives: held.map(({ errand }) => errand).filter((errand) => !rescues.includes(errand)),
    safes: world.all(shutSafe).map((each) => doing("crack", "safe", each, CRACK.cost)),
    getaway: { stands: world.all(exit).flatMap(({ at }) => world.terrain.sight(at, 1.5)) },
  };
}

/** To have him in sight from where he will end the turn, if he shows that, or else from where his signal is. */
function tailing({ world }: Site, { marksOf }: BotSeat, signalled: number): Errand {
  const [seen] = world.all(courier).filter(({ remembered }) => !remembered);
  const end = (seen && nodesOf(marksOf(seen), "path").at(-1)) ?? signalled;
  // The unexplored looks open, and may not be.
  const blind = { has: (node: number): boolean => world.opaque.has(node) || !world.isExplored(node) };
  const stands = world.terrain.sight(end, seen ? THIEF_SIGHT - 1 : COURIER.sight + 1, blind);
  return { stands: stands.filter((node) => !world.opaque.has(node)) };
}
