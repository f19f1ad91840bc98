import type { World } from "takeback";
import { reachable } from "takeback/space";

const SEARCH_STEPS = 8;

/** The nearest node with nothing on it, short of any door or wall of furniture; or failing that, the node itself. */
export function freeNodeNear(world: World, node: number): number {
  const blocked = world.nodesWith(({ blocks, kind }) => blocks && !kind.roams);
  const nearby = reachable(world.terrain.graph, node, SEARCH_STEPS, { blocked });
  return [...nearby.keys()].find((each) => world.at(each).length === 0) ?? node;
}

/** Whatever is due at a node breaks down a barricade there. */
export function clearBarricade(world: World, node: number): void {
  if (world.groundAt(node).ground === "wall") world.setGround(node, { ground: "floor", surface: null });
}
