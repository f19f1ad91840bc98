/** Turns stops into routes. Every corner is a waypoint, so a walker keeps to the very cells that were planned. */
import type { Route } from "takeback";
import type { Beat, Post } from "./building.ts";
import { between, type Random, type Range, ranked } from "./chance.ts";
import { FACINGS, NO_WAY, type Plan, type Space } from "./plan.ts";

export interface Stop {
  readonly at: number;
  /** Without one, he only passes by. */
  readonly facing?: number;
}

export interface Tour {
  readonly stops: readonly Stop[];
  readonly isLoop: boolean;
  /** Every cell of it, once round or one way. */
  readonly nodes: readonly number[];
}

/** In steps' worth, of which a guard has seven a turn. */
const WAIT: Range = [2, 5];

export class Router {
  readonly #plan: Plan;
  readonly #random: Random;
  readonly #avoided: ReadonlySet<number>;
  readonly #known = new Map<number, (node: number) => number>();

  constructor(plan: Plan, avoided: ReadonlySet<number>, random: Random) {
    this.#plan = plan;
    this.#avoided = avoided;
    this.#random = random;
  }

  stepsTo(goal: number): (node: number) => number {
    const steps = this.#known.get(goal) ?? this.#plan.stepsAvoiding(goal, this.#avoided);
    this.#known.set(goal, steps);
    return steps;
  }

  /** The free cell of a space that is nearest to a node. It is in front of no door or place, if that can be helped. */
  #spotIn(space: Space, near: number): number | undefined {
    const plan = this.#plan;
    let [best, least]: [number | undefined, number] = [undefined, Infinity];
    for (const node of space.nodes) {
      const cost = plan.apart(node, near) + (plan.clear.has(node) ? 2.5 : 0);
      if (cost < least && plan.isFree(node) && !plan.taken.has(node) && !this.#avoided.has(node))
        [best, least] = [node, cost];
    }
    return best;
  }

  /** He looks along the longest open line from there. */
  stopIn(space: Space, near = space.centre): Stop | undefined {
    const at = this.#spotIn(space, near);
    if (at === undefined) return undefined;
    const depth = (facing: number): number => {
      let cells = 0;
      for (let node = at; this.#plan.spaceAt(node) === space; node = this.#plan.ahead(node, facing)) cells++;
      return cells + this.#random();
    };
    return { at, facing: ranked(FACINGS, depth)[0] };
  }

  /** Nothing if a stop is missing, repeated or cut off. */
  tour(wanted: readonly (Stop | undefined)[], isLoop: boolean): Tour | undefined {
    const stops = wanted.filter((stop) => stop !== undefined);
    const [first] = stops;
    if (!first || new Set(stops.map(({ at }) => at)).size < wanted.length) return undefined;
    const nodes = [first.at];
    for (const { at } of [...stops.slice(1), ...(isLoop ? [first] : [])]) {
      const from = nodes.at(-1) ?? at;
      if (this.stepsTo(at)(from) === NO_WAY) return undefined;
      nodes.push(...this.#plan.walk(from, this.stepsTo(at)).slice(1));
    }
    return { stops, isLoop, nodes: isLoop ? nodes.slice(0, -1) : nodes };
  }

  /** Where a walker stands and looks, for each step's worth of time until he is back. */
  posesOf({ stops, isLoop, nodes }: Tour): Post[] {
    const round = isLoop ? nodes : [...nodes, ...nodes.slice(1, -1).reverse()];
    return round.flatMap((at, index) => {
      const { facing } = stops.find((stop) => stop.at === at) ?? {};
      const arriving = { at, facing: this.#plan.facingOf(round.at(index - 1) ?? at, at) };
      return facing === undefined ? arriving : [arriving, { at, facing }, { at, facing }];
    });
  }

  /** It begins at the first stop, which is then taken. */
  beat(name: string, { stops, isLoop, nodes }: Tour): Beat {
    const waypoints: Route["waypoints"][number][] = [];
    let next = 0;
    for (const [index, at] of nodes.entries()) {
      const [before = at, after = nodes[0] ?? at] = [nodes[index - 1], nodes[index + 1]];
      const stop = stops[next]?.at === at ? stops[next++] : undefined;
      if (stop?.facing !== undefined)
        waypoints.push({ at, facing: stop.facing, wait: between(WAIT, this.#random) });
      else if (stop || at - before !== after - at) waypoints.push({ at });
    }
    const [at = 0, second = 0] = nodes;
    this.#plan.taken.add(at);
    const facing = stops[0]?.facing ?? this.#plan.facingOf(at, second);
    return { name, at, facing, route: { waypoints, backAndForth: !isLoop } };
  }
}
