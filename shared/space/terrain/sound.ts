import { checkAmount, checkNode, type Graph } from "../graph.ts";
import { costsFrom } from "../search/flood.ts";

/** Floods a graph along `air`: the links that carry sound, each costing its length. */
export function spreadSound(
  graph: Graph,
  air: Graph["neighbours"],
  origin: number,
  range: number,
  muffling?: ReadonlyMap<number, number>,
): Map<number, number> {
  checkNode(graph, origin, "The origin");
  checkAmount(range, "The range");
  const neighbours: Graph["neighbours"] = (node, nodes, lengths) => {
    const count = air(node, nodes, lengths);
    for (let link = 0; muffling && link < count; link++) {
      const extra = muffling.get(nodes[link] ?? 0) ?? 0;
      checkAmount(extra, "Muffling");
      lengths[link] = (lengths[link] ?? 0) + extra;
    }
    return count;
  };
  return costsFrom(graph, { neighbours }, origin, range);
}
