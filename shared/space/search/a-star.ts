import type { Graph, Heuristic } from "../graph.ts";
import { Grid } from "../graphs/grid.ts";
import { reversed } from "../graphs/reversed.ts";
import { SquareGrid } from "../graphs/square-grid.ts";
import { isBarred, slipsBetween } from "./barrier.ts";
import { flood } from "./flood.ts";
import { ROUNDING } from "./frontier.ts";
import { Goals } from "./goals.ts";
import { type Path, type PathOptions, unreachable } from "./path.ts";
import { SquareExpander } from "./square-expander.ts";
import { borrowWorkspace, returnWorkspace, type Workspace } from "./workspace.ts";

/** After this many nodes, and at every fourfold of it, a search checks that its goal is not shut in. */
const FIRST_DOUBT = 128;

/** One run of A*, on any graph. It can be advanced a little at a time, and is spent once it gives a path. */
export class AStar {
  /** Whether the search ended because it ran into `maxNodes`. */
  capped = false;
  private expanded = 0;
  private abandoned = false;
  private nextDoubt: number;
  private readonly graph: Graph;
  private readonly options: PathOptions;
  private readonly goals: Goals;
  private readonly workspace: Workspace;
  private readonly tuned: SquareExpander | undefined;
  /** The only node at which the search may end, if there is just one; comparing beats a look-up. */
  private readonly onlyEnd: number;

  constructor(
    graph: Graph,
    from: number,
    to: number | readonly number[],
    options: PathOptions,
    heuristic: Heuristic,
  ) {
    const goals = typeof to === "number" ? [to] : to;
    this.graph = graph;
    this.options = options;
    this.goals = new Goals(graph, heuristic, from, goals, options);
    this.workspace = borrowWorkspace(graph);
    const { heuristicGoals, ends } = this.goals;
    const onlyGoal = heuristicGoals.length === 1 ? heuristicGoals[0] : undefined;
    const tunable = onlyGoal && graph instanceof SquareGrid && heuristic === graph.heuristic;
    this.tuned = tunable
      ? new SquareExpander(graph, this.workspace, from, onlyGoal, options.blocked)
      : undefined;
    this.onlyEnd = ends?.size === 1 ? (ends.values().next().value ?? -1) : -1;
    // On a grid with nothing blocked, sharing a region is proof enough that there is a way.
    const sure = graph instanceof Grid && !graph.original && !options.blocked;
    this.nextDoubt = sure || options.closest || !ends ? -1 : FIRST_DOUBT;
    const worthTrying = ends?.size !== 0 || (options.closest === true && goals.length > 0);
    if (worthTrying && graph.weight(from) !== Infinity) this.workspace.reach(from, -1, 0, 0);
  }

  /** Expands up to `budget` nodes. Returns the path, or undefined if there is more to do. */
  advance(budget: number): Path | undefined {
    const { workspace, goals, tuned, onlyEnd } = this;
    const { maxNodes = Infinity, closest } = this.options;
    const pauseAt = this.expanded + budget;
    while (this.expanded < pauseAt) {
      const node = workspace.next();
      if (node < 0) return this.finish("partial", closest ? this.nearestReached() : -1);
      if (onlyEnd < 0 ? goals.isEnd(node) : node === onlyEnd) return this.finish("found", node);
      if (this.expanded >= maxNodes) {
        this.capped = true;
        return this.finish("partial", this.nearestReached());
      }
      if (tuned) tuned.expand(node);
      else this.expand(node);
      if (++this.expanded === this.nextDoubt && this.goalIsShutIn()) return this.finish("partial", -1);
    }
    return undefined;
  }

  run(): Path {
    return this.advance(Infinity) ?? unreachable();
  }

  /** Gives the workspace back, once. It must not be called from within `advance`. */
  abandon(): void {
    if (this.abandoned) return;
    this.abandoned = true;
    returnWorkspace(this.graph, this.workspace);
  }

  private expand(node: number): void {
    const { workspace, goals } = this;
    const { linkNodes, linkCosts } = workspace;
    const { blocked } = this.options;
    const costHere = workspace.costs[node] ?? 0;
    const count = this.graph.neighbours(node, linkNodes, linkCosts);
    for (let link = 0; link < count; link++) {
      const next = linkNodes[link] ?? 0;
      const cost = costHere + (linkCosts[link] ?? 0);
      if (cost >= workspace.costTo(next) - ROUNDING) continue;
      if (blocked && isBarred(this.graph, node, next, blocked)) continue;
      workspace.reach(next, node, cost, cost + goals.estimate(next));
    }
  }

  /**
   * Floods backwards from the goal, for a fraction of the work done so far. A goal behind locked doors is
   * thus found out at a cost that depends on the size of its room, not on the size of the map.
   */
  private goalIsShutIn(): boolean {
    const backwards = reversed(this.graph);
    const maxNodes = this.expanded / 4;
    const { blocked } = this.options;
    let visited = 0;
    let met = false;
    const behind = borrowWorkspace(backwards);
    flood(backwards, behind, {
      starts: [...(this.goals.ends ?? [])],
      maxCost: Infinity,
      maxNodes,
      barred:
        blocked &&
        ((node, before) =>
          (!this.workspace.hasReached(before) && blocked.has(before)) ||
          slipsBetween(this.graph, before, node, blocked)),
      visit: (node) => {
        visited++;
        met = this.workspace.hasReached(node);
        return !met;
      },
    });
    returnWorkspace(backwards, behind);
    this.nextDoubt = met ? -1 : this.expanded * 4;
    return !met && visited <= maxNodes;
  }

  /** The reached node that is nearest to a goal, the cheaper of two that tie, or -1 if none was reached. */
  private nearestReached(): number {
    const { workspace } = this;
    let best = -1;
    let bestDistance = Infinity;
    for (let index = 0; index < workspace.reachedCount; index++) {
      const node = workspace.reached[index] ?? 0;
      const distance = this.goals.distance(node, bestDistance + ROUNDING);
      if (distance > bestDistance + ROUNDING) continue;
      if (distance < bestDistance - ROUNDING || workspace.costTo(node) < workspace.costTo(best)) {
        best = node;
        bestDistance = distance;
      }
    }
    return best;
  }

  private finish(status: "found" | "partial", end: number): Path {
    const { workspace } = this;
    const path =
      end < 0 ? unreachable() : { status, nodes: workspace.trail(end), cost: workspace.costTo(end) };
    this.abandon();
    return path;
  }
}
