import { tableOf } from "../graph.ts";
import { lowestBit, type SquareGrid, STEP_X, STEP_Y } from "../graphs/square-grid.ts";
import { type JumpTable, jumpTableOf, openingsAt } from "./jump-table.ts";
import { DIAGONAL, Landmarks, STRAIGHT } from "./landmarks.ts";
import { type Path, unreachable } from "./path.ts";
import { borrowWorkspace, returnWorkspace, type Workspace } from "./workspace.ts";

// V8 folds a module's own constants into the loops below, but loads imported ones on every use.
const ACROSS = /* @__PURE__ */ Int32Array.from(STEP_X);
const DOWN = /* @__PURE__ */ Int32Array.from(STEP_Y);
const SIDE = STRAIGHT;
const SLANT = DIAGONAL;

/**
 * JPS+ on bare terrain, guided by landmarks; `jump-table.ts` explains sweeps and scans. Only jump points are
 * queued: a sweep is followed to its end at once. It calls no code of the user's, so one instance serves a grid.
 */
class JumpSearch {
  private readonly grid: SquareGrid;
  private readonly table: JumpTable;
  private readonly landmarks: Landmarks;
  private goalX = 0;
  private goalY = 0;

  constructor(grid: SquareGrid) {
    this.grid = grid;
    this.table = jumpTableOf(grid);
    this.landmarks = new Landmarks(grid);
  }

  /** Both ends must be floors of one region. */
  run(from: number, to: number, maxNodes: number): Path {
    const { grid } = this;
    this.goalX = to % grid.width;
    this.goalY = (to / grid.width) | 0;
    this.landmarks.aim(from, to);
    const workspace = borrowWorkspace(grid);
    workspace.reach(from, -1, 0, 0);
    let node = workspace.next();
    for (let expanded = 0; node >= 0 && node !== to && expanded < maxNodes; expanded++) {
      this.expand(workspace, node);
      node = workspace.next();
    }
    let path: Path;
    if (node === to) path = this.pathTo(workspace, to, "found");
    else path = node < 0 ? unreachable() : this.pathTo(workspace, this.mostPromising(workspace), "partial");
    returnWorkspace(grid, workspace);
    return path;
  }

  private expand(workspace: Workspace, node: number): void {
    const { width, moves } = this.grid;
    const y = (node / width) | 0;
    const x = node - y * width;
    const cost = workspace.costs[node] ?? 0;
    const parent = workspace.parents[node] ?? -1;
    const wanted = parent < 0 ? 0xff : this.onwardDirections(node, x, y, parent);
    for (let open = wanted & (moves[node] ?? 0); open !== 0; open &= open - 1) {
      const direction = lowestBit(open);
      if ((this.table.sweeps >> direction) & 1) this.sweep(workspace, node, x, y, direction);
      else this.scan(workspace, node, x, y, direction, cost);
    }
  }

  /** Straight on, and round each corner that the scan which led here has just passed. */
  private onwardDirections(node: number, x: number, y: number, parent: number): number {
    const { grid } = this;
    const parentY = (parent / grid.width) | 0;
    const across = x - (parent - parentY * grid.width);
    const down = y - parentY;
    const horizontal = grid.maxDegree === 4 || Math.abs(across) > Math.abs(down);
    const direction = horizontal ? (across > 0 ? 0 : 2) : down > 0 ? 1 : 3;
    const openings = openingsAt(grid, node, direction);
    const clockwise = (direction + 1) & 3;
    const anticlockwise = (direction + 3) & 3;
    // Diagonal 4 + d lies clockwise of direction d.
    const diagonals = (((openings >> clockwise) & 1) << direction) | (openings & (1 << anticlockwise));
    return (1 << direction) | openings | (diagonals << 4);
  }

  private sweep(
    workspace: Workspace,
    parent: number,
    startX: number,
    startY: number,
    direction: number,
  ): void {
    const { jumps, branches } = this.table;
    const { width, maxDegree } = this.grid;
    const stepX = ACROSS[direction] ?? 0;
    const stepY = DOWN[direction] ?? 0;
    const stepCost = direction < 4 ? SIDE : SLANT;
    // The table knows nothing of the goal, so the sweep also stops where a scan could run into it.
    const rowsToGoal = (this.goalY - startY) * stepY;
    let untilLevel = stepX === 0 ? rowsToGoal : Math.min(rowsToGoal, (this.goalX - startX) * stepX);
    let cost = workspace.costs[parent] ?? 0;
    let x = startX;
    let y = startY;
    const left = branches[2 * direction] ?? 0;
    const right = branches[2 * direction + 1] ?? 0;
    let entry = (y * width + x) * maxDegree;
    for (;;) {
      const jump = jumps[entry + direction] ?? 0;
      const level = untilLevel > 0 && untilLevel <= Math.abs(jump);
      const steps = level ? untilLevel : jump;
      if (steps <= 0) return;
      untilLevel -= steps;
      x += steps * stepX;
      y += steps * stepY;
      cost += steps * stepCost;
      entry = (y * width + x) * maxDegree;
      if (level && x === this.goalX && y === this.goalY) {
        this.offer(workspace, parent, x, y, cost);
        return;
      }
      if (level || (jumps[entry + left] ?? 0) > 0) this.scan(workspace, parent, x, y, left, cost);
      if (level || (jumps[entry + right] ?? 0) > 0) this.scan(workspace, parent, x, y, right, cost);
    }
  }

  private scan(
    workspace: Workspace,
    parent: number,
    x: number,
    y: number,
    direction: number,
    cost: number,
  ): void {
    const { width, maxDegree } = this.grid;
    const stepX = ACROSS[direction] ?? 0;
    const stepY = DOWN[direction] ?? 0;
    let steps = this.table.jumps[(y * width + x) * maxDegree + direction] ?? 0;
    if (stepY === 0 ? y === this.goalY : x === this.goalX) {
      const toGoal = (this.goalX - x) * stepX + (this.goalY - y) * stepY;
      if (toGoal > 0 && toGoal <= Math.abs(steps)) steps = toGoal;
    }
    if (steps > 0) this.offer(workspace, parent, x + steps * stepX, y + steps * stepY, cost + steps * SIDE);
  }

  private offer(workspace: Workspace, parent: number, x: number, y: number, cost: number): void {
    const node = y * this.grid.width + x;
    if (workspace.hasReached(node) && cost >= (workspace.costs[node] ?? 0)) return;
    workspace.reach(node, parent, cost, cost + this.estimate(node, x, y));
  }

  private estimate(node: number, x: number, y: number): number {
    const across = Math.abs(x - this.goalX);
    const down = Math.abs(y - this.goalY);
    const saved = this.grid.maxDegree === 8 ? Math.min(across, down) * (2 * SIDE - SLANT) : 0;
    return Math.max((across + down) * SIDE - saved, this.landmarks.boundFrom(node));
  }

  private mostPromising(workspace: Workspace): number {
    const { width } = this.grid;
    let best = 0;
    let least = Infinity;
    for (let index = 0; index < workspace.reachedCount; index++) {
      const node = workspace.reached[index] ?? 0;
      const estimate = this.estimate(node, node % width, (node / width) | 0);
      if (estimate >= least) continue;
      best = node;
      least = estimate;
    }
    return best;
  }

  /** Fills in the cells between the jump points, from the end backwards: each leg is a sweep, then a scan. */
  private pathTo({ parents }: Workspace, end: number, status: Path["status"]): Path {
    const { width, maxDegree, lightest } = this.grid;
    let length = 0;
    let node = end;
    for (let parent = parents[end] ?? -1; parent >= 0; parent = parents[node] ?? -1) {
      const across = Math.abs((node % width) - (parent % width));
      const down = Math.abs(((node / width) | 0) - ((parent / width) | 0));
      length += maxDegree === 8 ? Math.max(across, down) : across + down;
      node = parent;
    }
    const nodes = new Array<number>(length + 1);
    let index = length;
    let diagonals = 0;
    node = end;
    for (let parent = parents[end] ?? -1; parent >= 0; parent = parents[node] ?? -1) {
      const across = (node % width) - (parent % width);
      const down = ((node / width) | 0) - ((parent / width) | 0);
      const stepAcross = across > 0 ? 1 : -1;
      const stepDown = down > 0 ? width : -width;
      const slanted = maxDegree === 8 ? Math.min(Math.abs(across), Math.abs(down)) : 0;
      for (let left = Math.abs(across) - slanted; left > 0; left--, node -= stepAcross) nodes[index--] = node;
      for (let left = Math.abs(down) - slanted; left > 0; left--, node -= stepDown) nodes[index--] = node;
      for (let left = slanted; left > 0; left--, node -= stepAcross + stepDown) nodes[index--] = node;
      diagonals += slanted;
    }
    nodes[0] = node;
    return { status, nodes, cost: (length - diagonals + diagonals * Math.SQRT2) * lightest };
  }
}

export const jumpSearchOf = /* @__PURE__ */ tableOf((grid: SquareGrid) => new JumpSearch(grid));
