import { tableOf } from "../graph.ts";
import { lowestBit, type SquareGrid, STEP_X, STEP_Y } from "../graphs/square-grid.ts";
import { type JumpTable, jumpTableOf, openingsAt } from "./jump-table.ts";
import { DIAGONAL, type Landmarks, landmarksOf, STRAIGHT } from "./landmarks.ts";
import { type Path, unreachable } from "./path.ts";
import { borrowWorkspace, returnWorkspace, type Workspace } from "./workspace.ts";

/**
 * JPS+ on bare terrain, guided by landmarks; `jump-table.ts` explains sweeps and scans. Only jump points are
 * queued: a sweep is followed to its end at once. It calls no code of the user's, so one instance serves a grid.
 */
class JumpSearch {
  private readonly grid: SquareGrid;
  private readonly table: JumpTable;
  private readonly landmarks: Landmarks;
  private goal = 0;
  private goalX = 0;
  private goalY = 0;

  constructor(grid: SquareGrid) {
    this.grid = grid;
    this.table = jumpTableOf(grid);
    this.landmarks = landmarksOf(grid);
  }

  /** Both ends must be floors of one region. */
  run(from: number, to: number, maxNodes: number): Path {
    const { grid } = this;
    this.goal = to;
    this.goalX = to % grid.width;
    this.goalY = (to / grid.width) | 0;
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
    const stepX = STEP_X[direction] ?? 0;
    const stepY = STEP_Y[direction] ?? 0;
    const stepCost = direction < 4 ? STRAIGHT : DIAGONAL;
    // The table knows nothing of the goal, so the sweep also stops where a scan could run into it.
    const rowsToGoal = (this.goalY - startY) * stepY;
    let untilLevel = stepX === 0 ? rowsToGoal : Math.min(rowsToGoal, (this.goalX - startX) * stepX);
    let cost = workspace.costs[parent] ?? 0;
    let x = startX;
    let y = startY;
    for (;;) {
      const jump = jumps[(y * width + x) * maxDegree + direction] ?? 0;
      const steps = untilLevel > 0 && untilLevel <= Math.abs(jump) ? untilLevel : jump;
      if (steps <= 0) return;
      untilLevel -= steps;
      x += steps * stepX;
      y += steps * stepY;
      cost += steps * stepCost;
      if (x === this.goalX && y === this.goalY) {
        this.offer(workspace, parent, x, y, cost);
        return;
      }
      this.scan(workspace, parent, x, y, branches[2 * direction] ?? 0, cost);
      this.scan(workspace, parent, x, y, branches[2 * direction + 1] ?? 0, cost);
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
    const stepX = STEP_X[direction] ?? 0;
    const stepY = STEP_Y[direction] ?? 0;
    let steps = this.table.jumps[(y * width + x) * maxDegree + direction] ?? 0;
    if (stepY === 0 ? y === this.goalY : x === this.goalX) {
      const toGoal = (this.goalX - x) * stepX + (this.goalY - y) * stepY;
      if (toGoal > 0 && toGoal <= Math.abs(steps)) steps = toGoal;
    }
    if (steps > 0)
      this.offer(workspace, parent, x + steps * stepX, y + steps * stepY, cost + steps * STRAIGHT);
  }

  private offer(workspace: Workspace, parent: number, x: number, y: number, cost: number): void {
    const node = y * this.grid.width + x;
    if (cost < workspace.costTo(node)) workspace.reach(node, parent, cost, cost + this.estimate(node, x, y));
  }

  private estimate(node: number, x: number, y: number): number {
    const across = Math.abs(x - this.goalX);
    const down = Math.abs(y - this.goalY);
    const saved = this.grid.maxDegree === 8 ? Math.min(across, down) * (2 * STRAIGHT - DIAGONAL) : 0;
    return Math.max((across + down) * STRAIGHT - saved, this.landmarks.between(node, this.goal));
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
    for (
      let node = end, parent = parents[end] ?? -1;
      parent >= 0;
      node = parent, parent = parents[node] ?? -1
    ) {
      const across = Math.abs((node % width) - (parent % width));
      const down = Math.abs(((node / width) | 0) - ((parent / width) | 0));
      length += maxDegree === 8 ? Math.max(across, down) : across + down;
    }
    const nodes = new Array<number>(length + 1);
    let index = length;
    let diagonals = 0;
    let node = end;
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
