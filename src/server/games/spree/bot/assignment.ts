/** Who does what. It goes by where everyone stood as the turn began, so that it holds while the turn is planned. */
import type { World } from "takeback";
import { freeMember, type Member, prisoner } from "../kinds.ts";
import { POLICE, turnsUntil } from "../rules/alarm.ts";
import { run } from "../state.ts";
import { BOTCHES_ALLOWED } from "../tuning.ts";
import type { Agenda, Errand } from "./errands.ts";
import { PRICES } from "./prices.ts";
import type { Costs, Site } from "./site.ts";
import type { Temperament } from "./temperament.ts";

/** How much of a route a thief covers in a turn, with waiting and hiding, and when he stops for nothing. */
const PACE = { usual: 6, flatOut: 10 };

export class Assignment {
  readonly #site: Site;
  readonly #view: World;
  readonly #agenda: Agenda;
  readonly #routes = new Map<Errand, Costs>();
  readonly #errands = new Map<Member, Errand>();

  constructor(site: Site, view: World, agenda: Agenda, temperament: Temperament) {
    this.#site = site;
    this.#view = view;
    this.#agenda = agenda;
    const thieves = site.world.all(freeMember).filter((each) => !prisoner.has(each));
    this.#shareJob(thieves);
    const main = new Map(this.#errands);
    const free = this.#divert(thieves, agenda.captives, Infinity, 0, main);
    this.#divert(free, agenda.safes, temperament.safeDetour, temperament.spareTurns, main);
  }

  errandOf(thief: Member): Errand {
    return this.#errands.get(thief) ?? this.#agenda.getaway;
  }

  /** Whether anyone still has something to do but leave. */
  get isBusy(): boolean {
    return [...this.#errands.values()].some((errand) => errand !== this.#agenda.getaway);
  }

  #shareJob(thieves: readonly Member[]): void {
    const { needed, next, getaway } = this.#agenda;
    const mustSucceed = this.#view.the(run).botched >= BOTCHES_ALLOWED;
    const isInTime = (thief: Member, errand: Errand): boolean =>
      mustSucceed ||
      this.#stepsBy(thief, [errand, next, getaway]) <= PACE.flatOut * turnsUntil(this.#view, POLICE);
    const shares = pairUp(thieves, needed, (thief, errand) =>
      isInTime(thief, errand) ? this.#stepsBy(thief, [errand]) : Infinity,
    );
    for (const [thief, errand] of shares) this.#errands.set(thief, errand);
    for (const thief of thieves.filter((each) => !shares.has(each))) {
      // Another player may have other ideas, and a second pair of eyes is a help on a tail.
      const open = [...shares].flatMap(([other, errand]) =>
        other.seat !== thief.seat || !errand.deed ? errand : [],
      );
      const [backup] = pairUp([thief], open, (_, errand) => this.#stepsBy(thief, [errand])).values();
      const errand = backup ?? (shares.size > 0 ? next : undefined);
      if (errand && isInTime(thief, errand)) this.#errands.set(thief, errand);
    }
  }

  /** Sends some on errands that the job does not need, where the detour and the time allow. Gives those who were not sent. */
  #divert(
    thieves: readonly Member[],
    errands: readonly Errand[],
    longest: number,
    spareTurns: number,
    main: ReadonlyMap<Member, Errand>,
  ): Member[] {
    const { needed, next, getaway } = this.#agenda;
    const budget = PACE.usual * (turnsUntil(this.#view, POLICE) - spareTurns);
    const shares = pairUp(thieves, longest < 0 ? [] : errands, (thief, errand) => {
      const own = main.get(thief);
      const rest = [own, own && needed.includes(own) ? next : undefined, getaway];
      const steps = this.#stepsBy(thief, [errand, ...rest]);
      const detour = steps - this.#stepsBy(thief, rest);
      return steps <= budget && detour <= longest ? detour + this.#stepsBy(thief, [errand]) : Infinity;
    });
    for (const [thief, errand] of shares) this.#errands.set(thief, errand);
    return thieves.filter((each) => !shares.has(each));
  }

  /** The length of a route by some errands, in order. */
  #stepsBy(thief: Member, errands: readonly (Errand | undefined)[]): number {
    let from: readonly number[] = [(this.#view.find(thief.id) ?? thief).at];
    let steps = 0;
    for (const errand of errands) {
      if (!errand) continue;
      steps += Math.min(...from.map(this.#routeTo(errand)));
      from = errand.stands.filter((node) => this.#costOf(node) < Infinity);
    }
    return steps;
  }

  #routeTo(errand: Errand): Costs {
    const route = this.#routes.get(errand) ?? this.#site.flood(errand.stands, (node) => this.#costOf(node));
    this.#routes.set(errand, route);
    return route;
  }

  #costOf(node: number): number {
    const tile = this.#site.tile(node);
    if (tile === "floor" || tile === "wire") return 1;
    if (tile === "unexplored") return PRICES.unexplored;
    return tile === "door" || tile === "lockedDoor" ? PRICES.door : Infinity;
  }
}

/** Cheapest pair first, with each thief and each errand in one at most. */
function pairUp(
  thieves: readonly Member[],
  errands: readonly Errand[],
  costOf: (thief: Member, errand: Errand) => number,
): Map<Member, Errand> {
  const pairs = thieves
    .flatMap((thief) => errands.map((errand) => ({ thief, errand, cost: costOf(thief, errand) })))
    .filter(({ cost }) => cost < Infinity)
    .sort((a, b) => a.cost - b.cost);
  const shares = new Map<Member, Errand>();
  for (const { thief, errand } of pairs)
    if (!shares.has(thief) && ![...shares.values()].includes(errand)) shares.set(thief, errand);
  return shares;
}
