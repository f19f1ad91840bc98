import { AStar } from "./a-star.ts";
import { checkQuery, NO_OPTIONS, type Seeker, unreachable } from "./path.ts";

/** Finds a cheapest path by the fastest search that applies to the graph and the query. */
export const bestSeeker: Seeker = {
  seek(graph, from, to, options = NO_OPTIONS) {
    checkQuery(graph, from, to, options);
    return new AStar(graph, from, to, options, graph.heuristic).advance(Infinity) ?? unreachable();
  },
};
