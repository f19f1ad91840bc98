/** How far errands are from a thief and from each other, for anyone who can open a door. */
import type { Errand } from "./errands.ts";
import { ROUTE } from "./prices.ts";
import type { Costs, Site, Tile } from "./site.ts";

const COSTS: Partial<Record<Tile, number>> = {
  floor: 1,
  wire: 1,
  unexplored: ROUTE.unexplored,
  door: ROUTE.door,
  lockedDoor: ROUTE.door,
};

export class Routes {
  readonly #site: Site;
  readonly #costOf: Costs;
  readonly #floods = new Map<Errand, Costs>();

  constructor(site: Site) {
    this.#site = site;
    this.#costOf = (node) => COSTS[site.tile(node)] ?? Infinity;
  }

  /** The length of a route by some errands, in order. */
  steps(start: number, errands: readonly (Errand | undefined)[]): number {
    let from: readonly number[] = [start];
    let steps = 0;
    for (const errand of errands) {
      if (!errand) continue;
      const flood = this.#floods.get(errand) ?? this.#site.flood(errand.stands, this.#costOf);
      this.#floods.set(errand, flood);
      steps += Math.min(...from.map(flood));
      from = errand.stands.filter((node) => this.#costOf(node) < Infinity);
    }
    return steps;
  }
}
