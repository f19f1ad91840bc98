import createGraph, { type Graph as Mirror } from "ngraph.graph";
import { aStar } from "ngraph.path";
import { bestSeeker, type Graph, isBarred, linksFrom, type Seeker } from "takeback/space";

const mirrors = new WeakMap<Graph, Mirror<undefined, number>>();

/** The same graph in ngraph's form, with each link's cost as its data. */
function mirrorOf(graph: Graph): Mirror<undefined, number> {
  const known = mirrors.get(graph);
  if (known) return known;
  const mirror = createGraph<undefined, number>();
  for (let node = 0; node < graph.size; node++) {
    mirror.addNode(node);
    for (const [next, cost] of linksFrom(graph, node)) mirror.addLink(node, next, cost);
  }
  mirrors.set(graph, mirror);
  return mirror;
}

/** Walks to one goal are ngraph.path's. It has no cap on its work, so `maxNodes` is ignored for those. */
export const ngraphSeeker: Seeker = {
  seek(graph, from, to, options = {}) {
    const { blocked, within, closest } = options;
    // A match always passes a list, even of one goal.
    const [goal, ...others] = typeof to === "number" ? [to] : to;
    if (goal === undefined || others.length > 0 || within || closest || from === goal) {
      return bestSeeker.seek(graph, from, to, options);
    }
    const mirror = mirrorOf(graph);
    const finder = aStar(mirror, {
      oriented: true,
      distance: (_from, _to, link) => link.data,
      blocked: (_from, _to, link) =>
        blocked !== undefined && isBarred(graph, Number(link.fromId), Number(link.toId), blocked),
      heuristic: (a, b) => graph.heuristic(graph.position(Number(a.id)), graph.position(Number(b.id))),
    });
    const nodes = finder
      .find(from, goal)
      .map(({ id }) => Number(id))
      .reverse();
    // When every way is blocked, it answers with the goal alone rather than with nothing.
    if (nodes[0] !== from) return { status: "unreachable", nodes: [], cost: Infinity };
    const steps = nodes.slice(1).map((node, index) => mirror.getLink(nodes[index] ?? from, node)?.data ?? 0);
    return { status: "found", nodes, cost: steps.reduce((sum, step) => sum + step, 0) };
  },
};
