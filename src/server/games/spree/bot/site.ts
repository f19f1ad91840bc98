/** The building as the crew knows it, in tables by node. They are made afresh for each decision, and flooded a few times. */
import type { Entity, World } from "takeback";
import { door } from "takeback/kit";
import { bearing } from "takeback/space";
import { tripwire } from "../security.ts";

export type Tile =
  "floor" | "unexplored" | "door" | "lockedDoor" | "wire" | "thing" | "weakWall" | "wall" | "solid";

export class Site {
  readonly world: World;
  readonly tiles: readonly Tile[];
  /** What hides somebody who crouches behind it. */
  readonly cover = new Set<number>();
  readonly #width: number;
  readonly #neighbours: readonly (readonly number[])[];

  constructor(world: World) {
    const { data, graph } = world.terrain;
    if (data.shape !== "square") throw new Error("Spree's bots need a square grid.");
    const tiles = Array.from({ length: graph.size }, (_, node) => groundTile(world, node));
    for (const thing of world.all()) {
      if (thing.kind.roams || thing.isOffBoard) continue;
      tiles[thing.at] = tileOf(thing) ?? tiles[thing.at] ?? "floor";
      if (thing.blocks && !thing.kind.isActor && !door.has(thing)) this.cover.add(thing.at);
    }
    this.world = world;
    this.tiles = tiles;
    this.#width = data.width;
    this.#neighbours = neighboursOn(data.width, data.height);
  }

  tile(node: number): Tile {
    return this.tiles[node] ?? "solid";
  }

  /** The cells that share an edge with one, whatever their ground. */
  beside(node: number): readonly number[] {
    return this.#neighbours[node] ?? [];
  }

  ahead(node: number, facing: number): number | undefined {
    return this.beside(node).find((next) => bearing(this.world.terrain.graph, node, next) === facing);
  }

  /** The rectangle that has two cells for its corners. Every shortest way between them lies in it, if one is unhindered. */
  between(
    from: number,
    to: number,
  ): { readonly nodes: number[]; readonly steps: number; readonly isLine: boolean } {
    const width = this.#width;
    const [left = 0, right = 0] = [from % width, to % width].sort((a, b) => a - b);
    const [top = 0, bottom = 0] = [from, to].map((node) => Math.floor(node / width)).sort((a, b) => a - b);
    const nodes: number[] = [];
    for (let y = top; y <= bottom; y++) for (let x = left; x <= right; x++) nodes.push(y * width + x);
    return { nodes, steps: right - left + bottom - top, isLine: left === right || top === bottom };
  }

  /** What it costs from each node to the nearest goal, or Infinity beyond `most`. Entering a cell costs a whole number, from 1. */
  flood(goals: readonly number[], costOf: (node: number) => number, most = Infinity): Costs {
    const costs = new Float64Array(this.tiles.length).fill(Infinity);
    const buckets: number[][] = [goals.filter((goal) => costOf(goal) < Infinity)];
    for (const goal of buckets[0] ?? []) costs[goal] = 0;
    for (let cost = 0; cost < buckets.length; cost++) {
      for (const node of buckets[cost] ?? []) {
        const further = cost + costOf(node);
        if (costs[node] !== cost || further > most || further === Infinity) continue;
        const bucket = buckets[further] ?? [];
        buckets[further] = bucket;
        for (const next of this.beside(node)) {
          if (further >= (costs[next] ?? 0)) continue;
          costs[next] = further;
          bucket.push(next);
        }
      }
    }
    return (node) => costs[node] ?? Infinity;
  }
}

export type Costs = (node: number) => number;

/** By a grid's width and height, of which buildings have few. */
const grids = new Map<string, readonly (readonly number[])[]>();

function neighboursOn(width: number, height: number): readonly (readonly number[])[] {
  const size = width * height;
  const beside = (node: number): number[] => [
    ...(node % width > 0 ? [node - 1] : []),
    ...(node % width < width - 1 ? [node + 1] : []),
    ...[node - width, node + width].filter((each) => each >= 0 && each < size),
  ];
  const key = `${width}x${height}`;
  const table = grids.get(key) ?? Array.from({ length: size }, (_, node) => beside(node));
  grids.set(key, table);
  return table;
}

function groundTile(world: World, node: number): Tile {
  if (!world.isExplored(node)) return "unexplored";
  const { ground, surface } = world.groundAt(node);
  if (ground === "floor") return "floor";
  if (surface === "weak") return "weakWall";
  return ground === "wall" && surface !== "steel" ? "wall" : "solid";
}

function tileOf(thing: Entity): Tile | undefined {
  if (thing.is(tripwire)) return "wire";
  if (!thing.blocks) return undefined;
  if (!thing.is(door)) return "thing";
  return thing.locked ? "lockedDoor" : "door";
}
