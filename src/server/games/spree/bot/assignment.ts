/** Who does what. It goes by where everyone stood as the turn began, so that it holds while the turn is planned. */
import type { World } from "takeback";
import { freeThief, type Member } from "../kinds.ts";
import { POLICE, turnsUntil } from "../rules/alarm.ts";
import { job, mustSucceed } from "../state.ts";
import type { Agenda, Errand } from "./errands.ts";
import { Routes } from "./routes.ts";
import type { Site } from "./site.ts";
import type { Temperament } from "./temperament.ts";

/** How much of a route a thief covers in a turn: with waiting and hiding, and when he stops for nothing. */
const PACE = { usual: 6, flatOut: 10 };

/** The steps of the alarm from which a captive is left for a later building, and a job that the run can spare is given up. */
const TOO_HOT = { forRescue: 3, forJob: 4 };

type Shares = Map<Member, Errand>;

interface Briefing {
  readonly view: World;
  readonly agenda: Agenda;
  stepsBy(thief: Member, errands: readonly (Errand | undefined)[]): number;
}

/** Whoever has no errand here makes for the exit. */
export function assign(site: Site, view: World, agenda: Agenda, temperament: Temperament): Shares {
  const routes = new Routes(site);
  const briefing: Briefing = {
    view,
    agenda,
    stepsBy: ({ id, at }, errands) => routes.steps(view.find(id)?.at ?? at, errands),
  };
  const thieves = site.world.all(freeThief);
  const main = shareJob(briefing, thieves);
  const captives = view.the(job).alarm < TOO_HOT.forRescue ? agenda.captives : [];
  const rescues = divert(briefing, main, thieves, captives, { detour: Infinity, spareTurns: 0 });
  const others = thieves.filter((each) => !rescues.has(each));
  const safes = temperament.detour < 0 ? [] : agenda.safes;
  const shares = new Map([...main, ...rescues, ...divert(briefing, main, others, safes, temperament)]);
  for (const thief of thieves)
    if (agenda.escort && temperament.isWary && !shares.has(thief)) shares.set(thief, agenda.escort);
  return shares;
}

function shareJob(briefing: Briefing, thieves: readonly Member[]): Shares {
  const { needed, next } = briefing.agenda;
  const costOf = (thief: Member, errand: Errand): number =>
    isWorthIt(briefing, thief, errand) ? briefing.stepsBy(thief, [errand]) : Infinity;
  const first = pairUp(thieves, needed, costOf);
  const shares = new Map(first);
  for (const thief of thieves.filter((each) => first.size > 0 && !first.has(each))) {
    // Another player may have other ideas, so what falls to one is not counted on.
    const open = [...first].flatMap(([other, errand]) => (other.seat === thief.seat ? [] : errand));
    const [backup] = pairUp([thief], open.length > 0 || !next ? open : [next], costOf).values();
    if (backup) shares.set(thief, backup);
  }
  return shares;
}

function isWorthIt({ view, agenda, stepsBy }: Briefing, thief: Member, errand: Errand): boolean {
  if (mustSucceed(view)) return true;
  const isShortHanded = agenda.captives.length > 0;
  const isTooHot = view.the(job).alarm >= (isShortHanded ? TOO_HOT.forRescue : TOO_HOT.forJob);
  if (isTooHot && stepsBy(thief, [errand, agenda.next]) > PACE.flatOut) return false;
  return stepsBy(thief, [errand, agenda.next, agenda.getaway]) <= PACE.flatOut * turnsUntil(view, POLICE);
}

/** Errands that the job does not need, where the detour and the time allow. */
function divert(
  { view, agenda, stepsBy }: Briefing,
  main: Shares,
  thieves: readonly Member[],
  errands: readonly Errand[],
  { detour: longest, spareTurns }: Omit<Temperament, "isWary">,
): Shares {
  const budget = PACE.usual * (turnsUntil(view, POLICE) - spareTurns);
  return pairUp(thieves, errands, (thief, errand) => {
    const own = main.get(thief);
    const rest = [own, own && agenda.needed.includes(own) ? agenda.next : undefined, agenda.getaway];
    const steps = stepsBy(thief, [errand, ...rest]);
    const detour = steps - stepsBy(thief, rest);
    return steps <= budget && detour <= longest ? detour + stepsBy(thief, [errand]) : Infinity;
  });
}

/** Cheapest pair first, with each thief and each errand in one at most. */
function pairUp(
  thieves: readonly Member[],
  errands: readonly Errand[],
  costOf: (thief: Member, errand: Errand) => number,
): Shares {
  const pairs = thieves
    .flatMap((thief) => errands.map((errand) => ({ thief, errand, cost: costOf(thief, errand) })))
    .filter(({ cost }) => cost < Infinity)
    .sort((a, b) => a.cost - b.cost);
  const shares: Shares = new Map();
  for (const { thief, errand } of pairs)
    if (!shares.has(thief) && ![...shares.values()].includes(errand)) shares.set(thief, errand);
  return shares;
}
