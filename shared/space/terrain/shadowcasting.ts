import type { NodeSet } from "../graph.ts";
import { FLOOR, VOID } from "../graphs/grid.ts";
import type { SquareGrid } from "../graphs/square-grid.ts";

/**
 * Symmetric shadowcasting. One clear cell sees another if the line between their centres enters no wall,
 * walls being full squares. The line may graze corners on its left or on its right, but not on both sides,
 * so nobody sees between two walls that touch diagonally. None of that depends on which end is looking.
 *
 * The four axes and four diagonals are walked as single rays. The eight wedges between them are swept row by
 * row, as beams whose edges are slopes kept as fractions of integers, so that no rounding breaks a tie.
 */
export function squareSight(grid: SquareGrid, origin: number, range: number, opaque?: NodeSet): number[] {
  return new Shadowcaster(grid, origin, range, opaque).cast();
}

class Shadowcaster {
  private readonly seen: number[];
  private readonly grid: SquareGrid;
  private readonly cells: Uint8Array;
  private readonly origin: number;
  private readonly opaque: NodeSet | undefined;
  private readonly rangeSquared: number;
  private readonly radius: number;
  // The wedge being swept: what a step away from the origin and a step sideways add to a node, and how many
  // such steps stay on the map.
  private depthStep = 0;
  private sideStep = 0;
  private maxDepth = 0;
  private maxSide = 0;

  constructor(grid: SquareGrid, origin: number, range: number, opaque: NodeSet | undefined) {
    const reach = Math.min(range, grid.width + grid.height);
    this.seen = [origin];
    this.grid = grid;
    this.cells = grid.cells;
    this.origin = origin;
    this.opaque = opaque;
    this.rangeSquared = Math.floor(reach * reach + 1e-9);
    this.radius = Math.floor(Math.sqrt(this.rangeSquared));
  }

  cast(): number[] {
    const { width, height } = this.grid;
    const west = this.origin % width;
    const north = ((this.origin - west) / width) | 0;
    const east = width - 1 - west;
    const south = height - 1 - north;
    this.quadrant(1, east, width, south);
    this.quadrant(width, south, -1, west);
    this.quadrant(-1, west, -width, north);
    this.quadrant(-width, north, 1, east);
    return this.seen;
  }

  /** One axis, and everything clockwise of it up to the next axis. */
  private quadrant(axisStep: number, axisRoom: number, nextStep: number, nextRoom: number): void {
    this.axis(axisStep, Math.min(axisRoom, this.radius));
    this.diagonal(axisStep, nextStep, Math.min(axisRoom, nextRoom));
    this.wedge(axisStep, axisRoom, nextStep, nextRoom);
    this.wedge(nextStep, nextRoom, axisStep, axisRoom);
  }

  private axis(step: number, length: number): void {
    for (let depth = 1; depth <= length; depth++) {
      const node = this.origin + depth * step;
      if (this.cells[node] !== VOID) this.seen.push(node);
      if (this.stopsSight(node)) return;
    }
  }

  private diagonal(leftStep: number, rightStep: number, room: number): void {
    let grazedLeft = false;
    let grazedRight = false;
    let node = this.origin;
    for (let depth = 1; depth <= room && 2 * depth * depth <= this.rangeSquared; depth++) {
      grazedLeft ||= this.stopsSight(node + leftStep);
      grazedRight ||= this.stopsSight(node + rightStep);
      if (grazedLeft && grazedRight) return;
      node += leftStep + rightStep;
      if (this.cells[node] !== VOID) this.seen.push(node);
      if (this.stopsSight(node)) return;
    }
  }

  private wedge(depthStep: number, depthRoom: number, sideStep: number, sideRoom: number): void {
    this.depthStep = depthStep;
    this.sideStep = sideStep;
    this.maxDepth = Math.min(depthRoom, this.radius);
    this.maxSide = sideRoom;
    this.beam(1, 0, 1, 1, 1);
  }

  /** Follows the light between the slopes `lowRise / lowRun` and `highRise / highRun`, from a row onwards. */
  private beam(
    firstDepth: number,
    startRise: number,
    startRun: number,
    highRise: number,
    highRun: number,
  ): void {
    const { seen, sideStep, rangeSquared } = this;
    let lowRise = startRise;
    let lowRun = startRun;
    for (let depth = firstDepth; depth <= this.maxDepth; depth++) {
      // A cell's square spans the slopes from (2 side - 1) / far to (2 side + 1) / near.
      const near = 2 * depth - 1;
      const far = 2 * depth + 1;
      const first = ((lowRise * near + lowRun) / (2 * lowRun)) | 0;
      let last = Math.min(((highRise * far + highRun - 1) / (2 * highRun)) | 0, depth, this.maxSide);
      while (last * last + depth * depth > rangeSquared) last--;
      if (first > last) return;
      const lowestCentre = lowRise * depth;
      const lowestCentreRun = lowRun;
      let node = this.origin + depth * this.depthStep + first * sideStep;
      for (let side = first; side <= last; side++, node += sideStep) {
        const inWedge = side > 0 && side < depth;
        if (!this.stopsSight(node)) {
          const centreLit = side * lowestCentreRun >= lowestCentre && side * highRun <= highRise * depth;
          if (inWedge && centreLit) seen.push(node);
          continue;
        }
        if (inWedge && this.cells[node] !== VOID) seen.push(node);
        if ((2 * side - 1) * lowRun > lowRise * far) this.beam(depth + 1, lowRise, lowRun, 2 * side - 1, far);
        lowRise = 2 * side + 1;
        lowRun = near;
      }
      if (lowRise * highRun >= highRise * lowRun) return;
    }
  }

  private stopsSight(node: number): boolean {
    return this.cells[node] !== FLOOR || (this.opaque?.has(node) ?? false);
  }
}
