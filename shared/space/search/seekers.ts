import { type Graph, type Heuristic, stepCost } from "../graph.ts";
import { isPatched } from "../graphs/grid.ts";
import { SquareGrid } from "../graphs/square-grid.ts";
import { zero } from "../heuristics.ts";
import { AStar } from "./a-star.ts";
import { firstBarred } from "./barrier.ts";
import { withDetours } from "./detour.ts";
import { jumpSearchOf } from "./jump-search.ts";
import { checkQuery, NO_OPTIONS, type Path, type PathOptions, type Seeker, unreachable } from "./path.ts";
import { regionsOf } from "./regions.ts";

/** A* on any graph, with the graph's own heuristic unless another is given. */
export function aStar(heuristic?: Heuristic): Seeker {
  return {
    seek(graph, from, to, options = NO_OPTIONS) {
      checkQuery(graph, from, to, options);
      return new AStar(graph, from, to, options, heuristic ?? graph.heuristic).run();
    },
  };
}

/** Needs no heuristic, and so is right even on a graph whose heuristic is wrong. */
export const dijkstra: Seeker = /* @__PURE__ */ aStar(zero);

/** Finds a cheapest path by the fastest search that applies: JPS+ if the graph allows it, and otherwise A*. */
export const bestSeeker: Seeker = {
  seek(graph, from, to, options = NO_OPTIONS) {
    checkQuery(graph, from, to, options);
    const goal = typeof to === "number" ? to : to.length === 1 ? to[0] : undefined;
    const jumps = isUniform(graph) && !graph.original && goal !== undefined && !options.within;
    const path = jumps ? byJumping(graph, from, goal, options) : undefined;
    return path ?? new AStar(graph, from, to, options, graph.heuristic).run();
  },
};

/** `bestSeeker`, except that it throws on a graph that JPS+ cannot search, rather than be slow. */
export const jpsPlus: Seeker = {
  seek(graph, from, to, options) {
    if (!isUniform(graph) && !isPatched(graph))
      throw new RangeError("JPS+ needs a square grid whose floors all weigh the same.");
    return bestSeeker.seek(graph, from, to, options);
  },
};

/** Builds now the tables that a seeker's first query on a graph would, for a caller that cannot wait then. */
export function prepareSeeker(seeker: Seeker, graph: Graph): void {
  regionsOf(graph);
  if ((seeker === bestSeeker || seeker === jpsPlus) && isUniform(graph)) jumpSearchOf(graph);
}

function isUniform(graph: Graph): graph is SquareGrid {
  return graph instanceof SquareGrid && graph.weights === undefined;
}

/**
 * The tables know terrain only, and `blocked` is laid over their answer. Blocking nodes makes no path cheaper,
 * so a path that meets none of them stands. Undefined means that A* has to settle the query.
 */
function byJumping(grid: SquareGrid, from: number, to: number, options: PathOptions): Path | undefined {
  const { blocked, closest, maxNodes = Infinity } = options;
  const regions = regionsOf(grid);
  if (grid.weight(from) === Infinity) return unreachable();
  if (regions[from] !== regions[to] || (from !== to && blocked?.has(to))) {
    return closest ? undefined : unreachable();
  }
  const route = (maxNodes >= 1 && oneStep(grid, from, to)) || jumpSearchOf(grid).run(from, to, maxNodes);
  if (!blocked || firstBarred(grid, route.nodes, blocked) < 0) return route;

  const search = new AStar(grid, from, to, options, grid.heuristic);
  const path = search.run();
  if (!search.capped) return path;
  // Cut short, A* heads for the goal as the crow flies, often into a dead end. The route knows the walls.
  const mended = withDetours(grid, route.nodes, blocked, maxNodes);
  return mended.nodes.length > 1 ? mended : path;
}

/** On a uniform grid no way round is as cheap. Walkers ask for each of their steps, so this is the commonest query. */
function oneStep(grid: SquareGrid, from: number, to: number): Path | undefined {
  const cost = Math.abs(to - from) <= grid.width + 1 ? stepCost(grid, from, to) : Infinity;
  return cost < Infinity ? { status: "found", nodes: [from, to], cost } : undefined;
}
