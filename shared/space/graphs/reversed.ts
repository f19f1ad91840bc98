import { type Graph, linksFrom, tableOf } from "../graph.ts";
import { zero } from "../heuristics.ts";
import { Grid } from "./grid.ts";
import { type Link, LinkGraph, type Place } from "./link-graph.ts";

/** The same graph with every link turned round, for searches that start at the goal. */
export const reversed = /* @__PURE__ */ tableOf((graph: Graph): Graph => {
  if (graph instanceof Grid) return reversedGrid(graph);
  const places: Place[] = [];
  const links: Link[] = [];
  for (let node = 0; node < graph.size; node++) {
    places.push({ position: graph.position(node), weight: graph.weight(node) });
    for (const [next, cost] of linksFrom(graph, node)) links.push({ from: next, to: node, cost });
  }
  return new LinkGraph(places, links);
});

/** A grid's links already run both ways, and differ only in whose weight they pay. That needs no table. */
function reversedGrid(grid: Grid): Graph {
  return {
    size: grid.size,
    maxDegree: grid.maxDegree,
    heuristic: zero,
    position: (node) => grid.position(node),
    weight: (node) => grid.weight(node),
    neighbours(node, nodes, costs) {
      const count = grid.steps(node, nodes, costs);
      const weight = grid.weight(node);
      for (let link = 0; link < count; link++) costs[link] = (costs[link] ?? 0) * weight;
      return count;
    },
  };
}
