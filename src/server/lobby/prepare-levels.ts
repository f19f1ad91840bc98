import { graphFor } from "../../../shared/space/index.ts";
import { prepareSeeker } from "../../../shared/space/search/seekers.ts";
import { Rules } from "../engine/world/rules.ts";
import { preferTerrain } from "../store/level-store.ts";
import type { ServedGame } from "./served-game.ts";

/** The tables of a smaller level are built within about half a second, so they can wait until it is played. */
const LARGE_NODES = 512 * 512;

/**
 * Builds the search tables of large levels before any match runs. That takes seconds and cannot be sliced, so a
 * match's first step, or its first after a restart, would otherwise stall all the others.
 */
export function prepareLevels({ game, levels }: ServedGame): void {
  for (const level of levels.values()) {
    const { terrain, seeker } = new Rules(game, level, () => undefined);
    if (terrain.graph.size <= LARGE_NODES) continue;
    prepareSeeker(seeker, terrain.graph);
    for (const { costs, seeker: own } of game.kinds.values())
      if (costs) prepareSeeker(own ?? seeker, graphFor(terrain, costs));
    preferTerrain(level.terrain);
  }
}
