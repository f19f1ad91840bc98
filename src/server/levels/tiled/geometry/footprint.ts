/**
 * What a shape does to a grid. It holds the cells whose centres are inside it. A line or a thin shape may hold none,
 * and still cut the step from one centre to the next.
 */
import { isInside, type Point } from "../../../../../shared/space/index.ts";
import type { Cell } from "../../problems/level-error.ts";
import type { Budget } from "../../problems/limits.ts";
import { Box } from "./box.ts";
import { sum } from "./pose.ts";
import type { Projection } from "./projection.ts";

/** A shape, in the editor's pixels. */
export interface Outline {
  readonly corners: readonly Point[];
  /** Whether it is a line, which has no inside. */
  readonly isOpen: boolean;
  /** A polygon. Where the shape runs just between two cells, it is counted to the one in here. */
  readonly owner?: readonly Point[] | undefined;
}

/** A step between two neighbours that a shape lies across. */
export interface Cut {
  /** The cell that the shape is nearer to, and the other. */
  readonly near: Cell;
  readonly far: Cell;
  /** Whether it is in fact as near to both. */
  readonly isTie: boolean;
}

export interface Footprint {
  readonly held: readonly Cell[];
  readonly cuts: readonly Cut[];
}

export interface Grid {
  readonly projection: Projection;
  readonly budget: Budget;
  /** No cell outside it is looked at. */
  readonly bounds: Box;
}

const EPSILON = 1e-6;

export function footprintOf(outline: Outline, grid: Grid): Footprint {
  const held: Cell[] = [];
  if (!outline.isOpen) eachCellIn(outline.corners, grid, (cell) => held.push(cell));
  return { held, cuts: cutsOf(outline, grid) };
}

/** Visits the cells whose centres a polygon holds. */
export function eachCellIn(polygon: readonly Point[], grid: Grid, visit: (cell: Cell) => void): void {
  eachCellNear(polygon, grid, (cell) => {
    if (isInside(polygon, grid.projection.centreOf(cell))) visit(cell);
  });
}

function cutsOf({ corners, isOpen, owner = [] }: Outline, grid: Grid): Cut[] {
  const { centreOf, cellAt, steps } = grid.projection;
  const crossings = new Map<string, { from: Cell; to: Cell; shares: number[] }>();
  for (const [index, start] of corners.entries()) {
    const end = corners[index + 1] ?? (isOpen ? undefined : corners[0]);
    if (!end) continue;
    eachCellNear([start, end], grid, (from) => {
      const centre = centreOf(from);
      for (const step of steps) {
        const share = crossingOf(centre, step, start, end);
        if (share === undefined) continue;
        const to = cellAt(sum(centre, step));
        const key = `${from.x},${from.y} ${to.x},${to.y}`;
        const crossing = crossings.get(key) ?? { from, to, shares: [] };
        crossings.set(key, crossing);
        crossing.shares.push(share);
      }
    });
  }
  const owns = (cell: Cell): number => Number(isInside(owner, centreOf(cell)));
  return [...crossings.values()].map(({ from, to, shares }) => {
    const pastMiddle = shares.reduce((total, share) => total + share) / shares.length - 0.5;
    const lean = Math.abs(pastMiddle) > EPSILON ? pastMiddle : owns(to) - owns(from);
    return lean > 0 ? { near: to, far: from, isTie: false } : { near: from, far: to, isTie: lean === 0 };
  });
}

/** How far along a step a segment crosses it, from 0 to 1, if it does. */
function crossingOf(from: Point, step: Point, start: Point, end: Point): number | undefined {
  const [alongX, alongY] = [end.x - start.x, end.y - start.y];
  const [apartX, apartY] = [start.x - from.x, start.y - from.y];
  const skew = step.x * alongY - step.y * alongX;
  if (Math.abs(skew) < EPSILON) return undefined;
  const ofStep = (apartX * alongY - apartY * alongX) / skew;
  const ofSegment = (apartX * step.y - apartY * step.x) / skew;
  const isOn = (share: number): boolean => share > -EPSILON && share < 1 + EPSILON;
  return isOn(ofStep) && isOn(ofSegment) ? ofStep : undefined;
}

/** Visits the cells of the box round some pixels, and those that border on it. */
function eachCellNear(
  pixels: readonly Point[],
  { projection, budget, bounds }: Grid,
  visit: (cell: Cell) => void,
): void {
  const around = new Box(pixels.map(projection.cellAt));
  const [left, right] = [Math.max(bounds.left, around.left - 1), Math.min(bounds.right, around.right + 1)];
  const [top, bottom] = [Math.max(bounds.top, around.top - 1), Math.min(bounds.bottom, around.bottom + 1)];
  if (left > right || top > bottom) return;
  const area = (right - left + 1) * (bottom - top + 1);
  budget.spend("cells in all its zones", area);
  budget.spend("cells times corners in all its zones", area * pixels.length);
  for (let y = top; y <= bottom; y++) for (let x = left; x <= right; x++) visit({ x, y });
}
