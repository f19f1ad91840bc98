/** What a game whose ground changes, or that has floors, needs of a level. */
import type { Terrain } from "../../../../shared/space/index.ts";
import type { Game } from "../../engine/definition/game.ts";
import type { Problems } from "../problems/problems.ts";

/** Each change copies the grid, and each floor is sent and stored whole. Neither may stall other matches. */
const MAX_NODES = 256 * 256;

export function checkGround({ data, graph }: Terrain, { ground, hooks }: Game, problems: Problems): void {
  if (ground !== "fixed" && data.shape === "waypoints")
    problems.error(
      "not-a-grid",
      `It has waypoints, and only a grid's ground can be ${ground}.`,
      "Use squares or hexes, or take `ground` out of the game.",
    );
  if ((ground !== "fixed" || hooks.nextFloor) && graph.size > MAX_NODES)
    problems.error(
      "too-large",
      `It has ${graph.size.toLocaleString("en")} nodes. With floors, or with ground that is not fixed, the most is ${MAX_NODES.toLocaleString("en")}.`,
      "Make it smaller, or split it into floors.",
    );
}
