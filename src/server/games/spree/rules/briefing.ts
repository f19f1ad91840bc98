/** What the crew is told of a building that it has not seen. */
import type { World } from "takeback";
import { door } from "takeback/kit";
import { breaker, exit, loot, SIDE, safe } from "../kinds.ts";

const CREW = { side: SIDE };

/** Where to go and what it pays, but not the way there. */
export function revealGoals(world: World): void {
  const locked = world.all(door).filter((each) => each.locked);
  for (const goal of [
    ...world.all(exit),
    ...world.all(loot),
    ...world.all(breaker),
    ...world.all(safe),
    ...locked,
  ])
    world.reveal(goal, CREW);
}

/** Walls, doors and furniture. */
export function revealPlan(world: World, isWanted: (node: number) => boolean = () => true): void {
  const nodes = Array.from({ length: world.terrain.graph.size }, (_, node) => node);
  world.revealGround(nodes.filter(isWanted), CREW);
  for (const thing of world.all()) if (thing.kind.known && isWanted(thing.at)) world.reveal(thing, CREW);
}
