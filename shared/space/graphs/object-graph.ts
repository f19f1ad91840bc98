import type { Graph, Position } from "../graph.ts";
import { type Link, LinkGraph } from "./link-graph.ts";

/** How to read a user's own node objects. */
export interface ObjectReader<Item> {
  /** The items one step away. A link runs both ways only if both ends list it. */
  neighbours(item: Item): Iterable<Item>;
  position(item: Item): { readonly x: number; readonly y: number; readonly z?: number };
  /** 1 by default; Infinity for a wall. */
  weight?(item: Item): number;
  /** By default, the distance times the weight of `to`. */
  cost?(from: Item, to: Item): number;
}

export interface ObjectGraph<Item> extends Graph {
  /** The item behind each node. */
  readonly items: readonly Item[];
  nodeOf(item: Item): number;
}

/** A graph of the given items and of all that they lead to. It reads them once and ignores later changes. */
export function objectGraph<Item>(roots: Iterable<Item>, reader: ObjectReader<Item>): ObjectGraph<Item> {
  const nodes = new Map<Item, number>();
  const enrol = (item: Item): number => {
    const node = nodes.get(item) ?? nodes.size;
    nodes.set(item, node);
    return node;
  };
  for (const root of roots) enrol(root);

  const links: Link[] = [];
  // Iterating over a Map also visits what is added meanwhile.
  for (const [item, from] of nodes) {
    for (const next of reader.neighbours(item)) {
      links.push({ from, to: enrol(next), cost: reader.cost?.(item, next) });
    }
  }

  const items = [...nodes.keys()];
  const places = items.map((item) => {
    const { x, y, z = 0 } = reader.position(item);
    const position: Position = { x, y, z };
    return { position, weight: reader.weight?.(item) ?? 1 };
  });
  const nodeOf = (item: Item): number => {
    const node = nodes.get(item);
    if (node === undefined) throw new RangeError("That item is not part of this graph.");
    return node;
  };
  return Object.assign(new LinkGraph(places, links), { items, nodeOf });
}
