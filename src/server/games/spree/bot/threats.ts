/** What each watcher that the crew knows of makes of the cells round him. */
import { anyOf, type BotSeat, type Entity, type Mark } from "takeback";
import { crossings, distance } from "takeback/space";
import { camera, courier, dog, enforcer, guard, isAlert, watchman } from "../security.ts";
import { CAMERA_SIGHT, COURIER, ENFORCER, GUARD } from "../tuning.ts";
import { PRICES } from "./prices.ts";
import type { Costs, Site } from "./site.ts";

const watchers = anyOf("Watcher", [watchman, dog, courier, camera]);

const SENSES = [
  { sort: enforcer, sight: ENFORCER.sight, keenness: 0 },
  { sort: dog, sight: 2, keenness: 4 },
  { sort: courier, sight: COURIER.sight, keenness: -1 },
  { sort: camera, sight: CAMERA_SIGHT, keenness: -Infinity },
];

/** The loudest noise that is worth avoiding, which is a run's. */
const LOUDEST = 5;
/** How far beyond his reach a guard who gives chase is still worth getting away from. */
const HEAD_START = 7;
const NEAR = 6;
/** How far a guard walks in a turn of his round. */
const STRIDE = 4;

export interface Threat {
  readonly watcher: Entity;
  /** What he sees now, or will look over in this turn. Out of sight he shows neither, and this is a guess. */
  readonly watched: ReadonlySet<number>;
  /** The tick from which he may see a cell that he watches. */
  firstLook(node: number): number;
  /** Whether furniture hides somebody who crouches on a cell from all the places that he will look from. */
  isCovered(node: number): boolean;
  /** Whether a noise on a cell may reach him in this turn. */
  hears(node: number, range: number): boolean;
  /** The price of ending the turn on a cell, whether he sees it or not. */
  readonly nearness: Costs;
}

export function threatsOn(site: Site, { marksOf }: BotSeat): Threat[] {
  return site.world.all(watchers).map((watcher) => threatOf(site, watcher, marksOf(watcher)));
}

export function nodesOf(marks: readonly Mark[], ...types: readonly Mark["type"][]): number[] {
  return marks.flatMap((mark) => (types.includes(mark.type) && "nodes" in mark ? mark.nodes : []));
}

function threatOf(site: Site, watcher: Entity, marks: readonly Mark[]): Threat {
  const { terrain, opaque } = site.world;
  const { sight = GUARD.sight, keenness = 0 } = SENSES.find(({ sort }) => sort.has(watcher)) ?? {};
  const isGuess = watcher.remembered && watcher.canAct;
  const posts = isGuess ? likelyPosts(site, watcher) : [watcher.at, ...nodesOf(marks, "path")];
  const cone = new Set(nodesOf(marks, "cone"));
  const guessed = (): number[] => posts.flatMap((post) => terrain.sight(post, sight, opaque));
  const sound = lazily(() => site.flood(posts, (node) => soundCost(site, node), LOUDEST + keenness));
  const covered = new Map<number, boolean>();
  return {
    watcher,
    watched: new Set(isGuess ? guessed() : watcher.canAct ? nodesOf(marks, "cone", "area") : []),
    firstLook(node) {
      const isInRange = (post: number): boolean => distance(terrain.graph, post, node) <= sight;
      return isGuess || cone.has(node) ? 0 : Math.max(1, posts.findIndex(isInRange));
    },
    isCovered(node) {
      const isHidden = (): boolean =>
        watcher.kind !== dog && posts.every((post) => isBehindCover(site, post, node));
      if (!covered.has(node)) covered.set(node, isHidden());
      return covered.get(node) === true;
    },
    hears: (node, range) => range > 0 && range + keenness >= 0 && sound(node) <= range + keenness,
    nearness: lazily(() => nearnessOf(site, watcher, posts)),
  };
}

/** Most threats are too far off to be asked. */
function lazily(make: () => Costs): Costs {
  let costs: Costs | undefined;
  return (node) => {
    costs ??= make();
    return costs(node);
  };
}

/** Where he was last seen, and where he would be a turn later had he kept straight on. */
function likelyPosts(site: Site, { at, facing, kind }: Entity): number[] {
  let end = at;
  for (let steps = 0; kind.roams && steps < STRIDE; steps++) {
    const next = site.ahead(end, facing);
    if (next !== undefined && walkCost(site, next) === 1) end = next;
  }
  return end === at ? [at] : [at, end];
}

function soundCost(site: Site, node: number): number {
  const tile = site.tile(node);
  if (tile === "wall" || tile === "weakWall" || tile === "solid") return Infinity;
  return tile === "door" || tile === "lockedDoor" ? 3 : 1;
}

function walkCost(site: Site, node: number): number {
  const tile = site.tile(node);
  if (tile === "door") return 2;
  return tile === "floor" || tile === "unexplored" || tile === "wire" ? 1 : Infinity;
}

function isBehindCover(site: Site, post: number, node: number): boolean {
  if (!site.beside(node).some((each) => site.cover.has(each))) return false;
  const last = crossings(site.world.terrain, post, node)?.at(-1);
  return last !== undefined && site.cover.has(last.node);
}

function nearnessOf(site: Site, watcher: Entity, posts: readonly number[]): Costs {
  if (watcher.kind === camera) return () => 0;
  const costOf = (node: number): number => walkCost(site, node);
  if (!([guard, enforcer].some((sort) => sort === watcher.kind) && isAlert(watcher) && watcher.canAct)) {
    const steps = site.flood(posts.slice(-1), costOf, NEAR);
    const isStray = watcher.canAct && (watcher.remembered || watcher.emote !== null);
    return (node) => (isStray ? PRICES.nearStray : PRICES.nearGuard) * fading(steps(node), NEAR);
  }
  // An arrest takes two points, from the next cell.
  const reach = watcher.kind.points - 1;
  const steps = site.flood([watcher.at], costOf, reach + HEAD_START);
  const price = PRICES.arrest * (watcher.remembered ? 0.8 : 1);
  return (node) =>
    price *
    (steps(node) <= reach ? fading(steps(node), 3 * reach) : 0.2 * fading(steps(node) - reach, HEAD_START));
}

function fading(steps: number, range: number): number {
  return Math.max(0, 1 - steps / range);
}
