/**
 * What a shape does to a grid. It holds the cells whose centres are inside it. A line or a thin shape may hold none,
 * and still cut the step from one centre to the next.
 */
import { isInside, type Point } from "../../../../../shared/space/index.ts";
import type { Cell } from "../../problems/level-error.ts";
import type { Budget } from "../../problems/limits.ts";
import { Box } from "./box.ts";
import type { Projection } from "./projection.ts";
import { legsOf } from "./shapes.ts";
import { sum } from "./vectors.ts";

/** A shape, in the editor's pixels. */
export interface Contour {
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
  /** Whether it is in fact as near to both. `near` is then the one to the right or below. */
  readonly isTie: boolean;
}

export interface Footprint {
  readonly held: readonly Cell[];
  readonly cuts: readonly Cut[];
}

export interface SearchArea {
  readonly projection: Projection;
  readonly budget: Budget;
  /** No cell outside it is looked at. */
  readonly bounds: Box;
}

const EPSILON = 1e-6;
/** A segment whose box is wider and taller than this many cells is searched in halves. */
const SLANT_CELLS = 4;

export function footprintOf(contours: readonly Contour[], area: SearchArea): Footprint {
  const held: Cell[] = [];
  for (const { corners, isOpen } of contours)
    if (!isOpen) eachCellIn(corners, area, (cell) => held.push(cell));
  return { held, cuts: contours.flatMap((contour) => cutsOf(contour, area)) };
}

/** Visits the cells whose centres a polygon holds. */
export function eachCellIn(polygon: readonly Point[], area: SearchArea, visit: (cell: Cell) => void): void {
  eachCellNear(polygon, area, (cell) => {
    if (isInside(polygon, area.projection.centreOf(cell))) visit(cell);
  });
}

function cutsOf({ corners, isOpen, owner = [] }: Contour, area: SearchArea): Cut[] {
  const { centreOf, cellAt, steps } = area.projection;
  const crossings = new Map<string, { from: Cell; to: Cell; shares: number[] }>();
  for (const { from: start, to: end } of legsOf(corners, isOpen)) {
    eachCellAlong(start, end, area, (from) => {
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
    return lean < 0 ? { near: from, far: to, isTie: false } : { near: to, far: from, isTie: lean === 0 };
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

/** Visits the cells near a segment, some of them twice, and not all of the box round a long, slanting one. */
function eachCellAlong(start: Point, end: Point, area: SearchArea, visit: (cell: Cell) => void): void {
  const { width, height } = boxNear([start, end], area);
  if (Math.min(width, height) <= SLANT_CELLS + 2) eachCellNear([start, end], area, visit);
  else {
    const middle = { x: (start.x + end.x) / 2, y: (start.y + end.y) / 2 };
    eachCellAlong(start, middle, area, visit);
    eachCellAlong(middle, end, area, visit);
  }
}

function eachCellNear(pixels: readonly Point[], area: SearchArea, visit: (cell: Cell) => void): void {
  const { left, top, right, bottom, width, height } = boxNear(pixels, area);
  if (width * height === 0) return;
  area.budget.spend("cells in all its zones and shapes", width * height);
  area.budget.spend("cells times corners in all its zones and shapes", width * height * pixels.length);
  for (let y = top; y <= bottom; y++) for (let x = left; x <= right; x++) visit({ x, y });
}

/** The cells of the box round some pixels and those that border on it, as far as they are in bounds. */
function boxNear(pixels: readonly Point[], { projection, bounds }: SearchArea): Box {
  const box = new Box(pixels.map(projection.cellAt));
  [box.left, box.right] = [Math.max(bounds.left, box.left - 1), Math.min(bounds.right, box.right + 1)];
  [box.top, box.bottom] = [Math.max(bounds.top, box.top - 1), Math.min(bounds.bottom, box.bottom + 1)];
  return box;
}
