/** What each watcher that the crew knows of makes of the cells round him. */
import type { BotSeat, Entity, Mark } from "takeback";
import { crossings } from "takeback/space";
import { isAlert } from "../commands/deeds.ts";
import { camera, courier, dog, watchman } from "../security.ts";
import { CAMERA_SIGHT } from "../tuning.ts";
import { PRICES } from "./prices.ts";
import type { Costs, Site } from "./site.ts";

const DOG_KEENNESS = 4;
/** How far beyond his reach a guard who gives chase is still worth getting away from. */
const HEAD_START = 7;
const NEAR = 5;

export interface Threat {
  readonly watcher: Entity;
  /** What he sees now, or will look over in this turn. */
  readonly watched: ReadonlySet<number>;
  /** Whether furniture hides somebody who crouches on a cell from all the places that he will look from. */
  isCovered(node: number): boolean;
  /** Whether a noise on a cell may reach him in this turn. */
  hears(node: number, range: number): boolean;
  /** The price of ending the turn on a cell, whether he sees it or not. */
  readonly nearness: Costs;
}

export function threatsOn(site: Site, { marksOf }: BotSeat): Threat[] {
  const watchers = site.world
    .all()
    .filter((each) => each.canAct && [watchman, dog, courier, camera].some((sort) => sort.has(each)));
  return watchers.map((watcher) => threatOf(site, watcher, watcher.remembered ? [] : marksOf(watcher)));
}

export function nodesOf(marks: readonly Mark[], ...types: readonly Mark["type"][]): number[] {
  return marks.flatMap((mark) => (types.includes(mark.type) && "nodes" in mark ? mark.nodes : []));
}

function threatOf(site: Site, watcher: Entity, marks: readonly Mark[]): Threat {
  const posts = [...new Set([watcher.at, ...nodesOf(marks, "path")])];
  const keenness = dog.has(watcher) ? DOG_KEENNESS : courier.has(watcher) ? -1 : 0;
  const soundCost = (node: number): number => {
    const tile = site.tile(node);
    return tile === "wall" || tile === "weakWall" || tile === "solid" ? Infinity : tile === "door" ? 3 : 1;
  };
  const sound = camera.has(watcher) ? undefined : site.flood(posts, soundCost, 10);
  const covered = new Map<number, boolean>();
  return {
    watcher,
    watched: new Set(nodesOf(marks, "cone", "area")),
    isCovered(node) {
      const known =
        covered.get(node) ?? (!dog.has(watcher) && posts.every((post) => isBehindCover(site, post, node)));
      covered.set(node, known);
      return known;
    },
    hears: (node, range) => range > 0 && sound !== undefined && sound(node) <= range + keenness,
    nearness: nearnessOf(site, watcher, posts),
  };
}

function isBehindCover(site: Site, post: number, node: number): boolean {
  if (!site.beside(node).some((each) => site.cover.has(each))) return false;
  const last = crossings(site.world.terrain, post, node)?.at(-1);
  return last !== undefined && site.cover.has(last.node);
}

function nearnessOf(site: Site, watcher: Entity, posts: readonly number[]): Costs {
  const { terrain, opaque } = site.world;
  if (camera.has(watcher)) {
    // Out of sight it shows no cone, but it has not moved.
    const inRange = new Set(watcher.remembered ? terrain.sight(watcher.at, CAMERA_SIGHT, opaque) : []);
    return (node) => (inRange.has(node) ? PRICES.nearGuard : 0);
  }
  const stepCost = (node: number): number => {
    const tile = site.tile(node);
    return tile === "door" ? 2 : tile === "floor" || tile === "unexplored" || tile === "wire" ? 1 : Infinity;
  };
  if (watchman.has(watcher) && isAlert(watcher)) {
    // An arrest takes two points, from the next cell.
    const reach = watcher.kind.points - 1;
    const steps = site.flood([watcher.at], stepCost, reach + HEAD_START);
    const weight = PRICES.arrest * (watcher.remembered ? 0.3 : 1);
    return (node) =>
      weight *
      (steps(node) <= reach ? 1 - steps(node) / (3 * reach) : 0.2 * fading(steps(node) - reach, HEAD_START));
  }
  const steps = site.flood(watcher.remembered ? posts : posts.slice(-1), stepCost, NEAR);
  return (node) => PRICES.nearGuard * (watcher.remembered ? 2 : 1) * fading(steps(node), NEAR);
}

function fading(distance: number, range: number): number {
  return Math.max(0, 1 - distance / range);
}
