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
  /** The run that `step` is advancing. Its workspace is in use, even if `blocked` has cancelled it. */
  #busy: AStar | undefined;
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
    const run = new AStar(this.#graph, from, to, options, this.#heuristic);
    this.reset();
    this.#run = run;
    this.#status = "calculating";
  }

  /**
   * Expands up to `nodes` nodes. It does nothing unless the status is "calculating". If `blocked` or the
   * heuristic throws, the search is cancelled. They may cancel, reset or begin it, but not step it.
   */
  step(nodes: number): SearchStatus {
    checkAmount(nodes, "The budget");
    if (this.#busy) throw new Error("A search cannot be stepped from within its own step.");
    const run = this.#run;
    if (!run) return this.#status;
    this.#busy = run;
    try {
      const path = run.advance(nodes);
      if (path && run === this.#run) {
        this.#run = undefined;
        this.#path = path;
        this.#status = path.status;
      }
    } catch (error) {
      // A node is half expanded, so going on could miss the way.
      if (run === this.#run) this.cancel();
      throw error;
    } finally {
      this.#busy = undefined;
      if (run !== this.#run) run.abandon();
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
    if (this.#run !== this.#busy) this.#run?.abandon();
    this.#run = undefined;
    this.#path = undefined;
    this.#status = "not-started";
  }
}
