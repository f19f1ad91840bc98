/**
 * For what share of the time each cell is watched. A watcher is added only if the crew can still get everywhere that
 * it must over cells that are unwatched for most of the time. That holds however the rounds drift against each other.
 * Doors count as open and furniture as no cover, so the real gaps are wider.
 */
import { type Terrain, terrainOf } from "takeback/space";
import type { Post } from "./building.ts";
import { NO_WAY, type Plan } from "./plan.ts";

const GUARD = { range: 5, cosine: Math.cos((45.5 * Math.PI) / 180) };
const CAMERA = { range: 6, cosine: Math.cos((30.5 * Math.PI) / 180) };
/** A camera looks to one side, ahead, to the other side and ahead again. */
const SWEEP = [90, 0, 270, 0];
/** As far as a guard can follow someone with his eyes. */
const LONGEST_SIGHT = 7;
/** A cell that is watched for more of the time than this is no way. */
const MOST_WATCHED = 0.49;

export class Exposure {
  /** The cells from which a start could be seen. */
  readonly overStarts: ReadonlySet<number>;
  readonly #plan: Plan;
  readonly #terrain: Terrain;
  readonly #start: number;
  readonly #goals: readonly number[];
  readonly #guardViews = new Map<number, readonly number[]>();
  #shares: Float32Array;

  /** The walls must be final. */
  constructor(plan: Plan, starts: readonly Post[], goals: readonly number[]) {
    this.#plan = plan;
    this.#terrain = terrainOf(plan.terrain);
    this.#start = starts[0]?.at ?? 0;
    this.#goals = goals;
    this.#shares = new Float32Array(this.#terrain.graph.size);
    this.overStarts = new Set(starts.flatMap(({ at }) => this.#terrain.sight(at, LONGEST_SIGHT)));
  }

  /** Each of these says whether it was added. */
  addBarrier(nodes: readonly number[]): boolean {
    return this.#add([nodes]);
  }

  addCamera({ at, facing }: Post): boolean {
    return this.#add(SWEEP.map((turn) => this.#cone({ at, facing: facing + turn }, CAMERA)));
  }

  /** He spends equally long in each pose. */
  addGuard(poses: readonly Post[]): boolean {
    const views = poses.map((pose) => {
      const key = pose.at * 360 + pose.facing;
      const view = this.#guardViews.get(key) ?? this.#cone(pose, GUARD);
      this.#guardViews.set(key, view);
      return view;
    });
    return this.#add(views);
  }

  #add(views: readonly (readonly number[])[]): boolean {
    const shares = this.#shares.slice();
    for (const view of views) for (const node of view) shares[node] = (shares[node] ?? 0) + 1 / views.length;
    const closed: number[] = [];
    for (let node = 0; node < shares.length; node++)
      if ((shares[node] ?? 0) > MOST_WATCHED) closed.push(node);
    const steps = this.#plan.stepsAvoiding(this.#start, closed);
    if (this.#goals.some((goal) => steps(goal) === NO_WAY)) return false;
    this.#shares = shares;
    return true;
  }

  #cone({ at, facing }: Post, { range, cosine }: typeof GUARD): number[] {
    const { width } = this.#plan;
    const [aheadX, aheadY] = [Math.cos((facing * Math.PI) / 180), Math.sin((facing * Math.PI) / 180)];
    return this.#terrain.sight(at, range).filter((node) => {
      const [x, y] = [(node % width) - (at % width), Math.floor(node / width) - Math.floor(at / width)];
      return x * aheadX + y * aheadY >= cosine * Math.sqrt(x * x + y * y);
    });
  }
}
