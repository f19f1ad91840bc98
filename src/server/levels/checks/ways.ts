import { type Graph, graphFor, type Terrain } from "../../../../shared/space/index.ts";
import type { Game } from "../../engine/definition/game.ts";
import { Reachability } from "./connected-components.ts";

export interface KindWays {
  /** Only walls and barred ground count as blocked. */
  readonly ignoringLocks: Reachability;
  /** Locks and obstacles do too. */
  readonly onFoot: Reachability;
}

/** Where each kind can walk on a level. Kinds that share a graph share the answer. */
export class Ways {
  readonly terrain: Terrain;
  readonly obstacles: ReadonlySet<number>;
  readonly #kinds: Game["kinds"] | undefined;
  readonly #known = new Map<Graph, KindWays>();

  constructor(terrain: Terrain, obstacles: ReadonlySet<number>, kinds: Game["kinds"] | undefined) {
    this.terrain = terrain;
    this.obstacles = obstacles;
    this.#kinds = kinds;
  }

  /** Without a kind that the game has, those of the bare terrain. */
  of(kind = ""): KindWays {
    const graph = graphFor(this.terrain, this.#kinds?.get(kind)?.costs);
    const ways = this.#known.get(graph) ?? this.#find(graph);
    this.#known.set(graph, ways);
    return ways;
  }

  #find(graph: Graph): KindWays {
    const { terrain, obstacles } = this;
    const ignoringLocks = new Reachability(terrain, graph, new Set());
    const onFoot = obstacles.size > 0 ? new Reachability(terrain, graph, obstacles) : ignoringLocks;
    return { ignoringLocks, onFoot };
  }
}
