import { checkAmount, type Graph, type Heuristic } from "../graph.ts";
import { AStar } from "./a-star.ts";
import { checkQuery, NO_OPTIONS, type Path, type PathOptions } from "./path.ts";

export type SearchStatus = "not-started" | "calculating" | "cancelled" | Path["status"];

/**
 * A* spread over many calls, for instance one per frame. It ends with the very path that `aStar` gives.
 * Any number may be under way on one graph. `blocked` must not change while one is.
 */
export class SteppedSearch {
  readonly #graph: Graph;
  readonly #heuristic: Heuristic;
  #status: SearchStatus = "not-started";
  #run: AStar | undefined;
  #path: Path | undefined;

  constructor(graph: Graph, heuristic: Heuristic = graph.heuristic) {
    this.#graph = graph;
    this.#heuristic = heuristic;
  }

  get status(): SearchStatus {
    return this.#status;
  }

  /** Undefined until the search has ended by itself. */
  get path(): Path | undefined {
    return this.#path;
  }

  /** Drops any search under way and sets up a new one. No node is expanded until `step`. */
  begin(from: number, to: number | readonly number[], options: PathOptions = NO_OPTIONS): void {
    checkQuery(this.#graph, from, to, options);
    this.reset();
    this.#run = new AStar(this.#graph, from, to, options, this.#heuristic);
    this.#status = "calculating";
  }

  /** Expands up to `nodes` nodes. It does nothing unless the status is "calculating". */
  step(nodes: number): SearchStatus {
    checkAmount(nodes, "The budget");
    const path = this.#run?.advance(nodes);
    if (path) {
      this.#run = undefined;
      this.#path = path;
      this.#status = path.status;
    }
    return this.#status;
  }

  /** Stops a search that is under way. One that has ended keeps its result. */
  cancel(): void {
    if (!this.#run) return;
    this.reset();
    this.#status = "cancelled";
  }

  /** Forgets the search and its result. */
  reset(): void {
    this.#run?.abandon();
    this.#run = undefined;
    this.#path = undefined;
    this.#status = "not-started";
  }
}
