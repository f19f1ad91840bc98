import { type Graph, linksFrom, type NodeSet } from "../../../../shared/space/index.ts";
import type { Placement } from "../../engine/definition/level.ts";
import type { Entity } from "../../engine/world/entity.ts";
import type { ProblemsAt } from "./check-routes.ts";
import { reachableFrom } from "./connected-components.ts";
import type { Ways } from "./ways.ts";

export interface Placed {
  readonly placement: Placement;
  readonly entity: Entity;
}

/**
 * A thing that lies open on the floor is there to be walked to: loot, an exit, a beacon. Some player's actor must be
 * able to. A way past a lock or a fixed obstacle may take a special move, so to need one is only worth a warning.
 */
export function checkReach(placed: readonly Placed[], ways: Ways, problemsAt: ProblemsAt): void {
  const players = placed.filter(({ entity }) => entity.kind.player).map(({ placement }) => placement);
  const goals = placed.filter(({ entity }) => !entity.kind.isActor && !entity.blocks && entity.side === null);
  if (players.length === 0 || goals.length === 0) return;
  const ignoringLocks = floodsFrom(players, ways, new Set());
  const onFoot = floodsFrom(players, ways, ways.obstacles);
  const around = (node: number): number[] => [node, ...linksFrom(ways.terrain.graph, node).keys()];
  // What lies on barred ground can still be taken from beside it.
  const standsFor = (graph: Graph, node: number): number[] =>
    graph.weight(node) < Infinity ? [node] : around(node);
  const isReached = (node: number): boolean =>
    ignoringLocks.some(({ graph, reached }) => standsFor(graph, node).some((stand) => reached[stand]));

  const reachedGoals = goals.map(({ placement }) => placement.at).filter(isReached);
  for (const player of players) {
    const own = ways.of(player.kind).ignoringLocks;
    // A boat is not shut in for want of a way to what is on land.
    const open = reachedGoals.filter((at) => own.isOpen(at));
    if (open.length === 0 || own.canReach(player.at, open)) continue;
    const fault = "It is shut in, away from all that the other players can reach.";
    problemsAt(player, player.at).warn("shut-in", fault, "Open a way through the walls, or move it.");
  }
  const hasBars = ignoringLocks.some(({ graph }) => graph !== ways.terrain.graph);
  for (const { placement, entity } of goals) {
    const { at } = placement;
    if (!isReached(at)) {
      problemsAt(placement, at).add(entity.kind.known ? "error" : "warning", {
        code: "unreachable",
        fault: "No player can reach it.",
        remedy: `Open a way to it through the walls${hasBars ? " and barred ground" : ""}, or move it.`,
      });
    } else if (!onFoot.some(({ reached }) => around(at).some((node) => reached[node]))) {
      problemsAt(placement, at).warn(
        "obstructed",
        "Every way to it is barred by a lock or an obstacle.",
        "Clear one, unless a leap or the like is meant.",
      );
    }
  }
}

/** One for each graph that some of the players walk on. */
function floodsFrom(
  players: readonly Placement[],
  ways: Ways,
  blocked: NodeSet,
): { graph: Graph; reached: Int32Array }[] {
  const graphOf = ({ kind }: Placement): Graph => ways.of(kind).ignoringLocks.graph;
  return [...new Set(players.map(graphOf))].map((graph) => {
    const starts = players.filter((player) => graphOf(player) === graph).map(({ at }) => at);
    return { graph, reached: reachableFrom(graph, starts, blocked) };
  });
}
