import type { NodeSet } from "../graph.ts";
import { FLOOR, VOID } from "../graphs/grid.ts";
import type { SquareGrid } from "../graphs/square-grid.ts";

// V8 folds a module's own constants into the loops below, but loads imported ones on every use.
const CLEAR = FLOOR;
const UNSEEN = VOID;

interface Axis {
  /** What a step along it adds to a node. */
  readonly step: number;
  /** How many steps stay in range and on the map. */
  readonly reach: number;
  /** The depth of its first wall, or one past its reach. */
  readonly end: number;
}

/** Along a corridor's wall, a beam narrows in every row. Beams nested deeper than this wait, to spare the stack. */
const MOST_NESTED = 256;

/** Kept between calls, along with its buffer. Taken out while in use, in case `opaque` looks around too. */
let spare: Shadowcaster | undefined;

/**
 * Symmetric shadowcasting. One clear cell sees another if the line between their centres enters no wall,
 * walls being full squares. The line may graze corners on its left or on its right, but not on both sides,
 * so nobody sees between two walls that touch diagonally. None of that depends on which end is looking.
 *
 * The four axes and four diagonals are walked as single rays. The eight wedges between them are swept row by
 * row, as beams whose edges are slopes kept as fractions of integers, so that no rounding breaks a tie.
 */
export function squareSight(grid: SquareGrid, origin: number, range: number, opaque?: NodeSet): number[] {
  const caster = spare ?? new Shadowcaster();
  spare = undefined;
  const seen = caster.cast(grid, origin, range, opaque);
  spare = caster;
  return seen;
}

class Shadowcaster {
  /** The first `count` entries are the view so far. Copying them out beats growing a new list each time. */
  private readonly seen: number[] = [0];
  private count = 0;
  private cells: Uint8Array = new Uint8Array();
  private opaque: NodeSet | undefined;
  private origin = 0;
  private rangeSquared = -1;
  /** For each row of a wedge that is in range, its last cell that is. */
  private rowEnds: number[] = [];
  private nested = 0;
  private readonly waiting: Parameters<Shadowcaster["beam"]>[] = [];

  cast(grid: SquareGrid, origin: number, range: number, opaque: NodeSet | undefined): number[] {
    const { width, height } = grid;
    this.cells = grid.cells;
    this.opaque = opaque;
    this.origin = origin;
    this.seen[0] = origin;
    this.count = 1;
    this.setRange(Math.min(range, width + height));
    const y = (origin / width) | 0;
    const x = origin - y * width;
    const east = this.axis(1, width - 1 - x);
    const south = this.axis(width, height - 1 - y);
    const west = this.axis(-1, x);
    const north = this.axis(-width, y);
    this.quadrant(east, south);
    this.quadrant(south, west);
    this.quadrant(west, north);
    this.quadrant(north, east);
    for (let beam = this.waiting.pop(); beam; beam = this.waiting.pop()) this.beam(...beam);
    this.opaque = undefined;
    return this.seen.slice(0, this.count);
  }

  private setRange(range: number): void {
    const rangeSquared = Math.floor(range * range + 1e-9);
    if (rangeSquared === this.rangeSquared) return;
    this.rangeSquared = rangeSquared;
    this.rowEnds = [];
    for (let depth = 0; depth * depth <= rangeSquared; depth++) {
      this.rowEnds.push(Math.min(depth, Math.sqrt(rangeSquared - depth * depth) | 0));
    }
  }

  /** The diagonal between two axes, and the wedge on either side of it. */
  private quadrant(left: Axis, right: Axis): void {
    const diagonalEnd = this.diagonal(left.step, right.step, Math.min(left.reach, right.reach));
    this.wedge(left, right, Math.min(diagonalEnd, left.end));
    this.wedge(right, left, Math.min(diagonalEnd, right.end));
  }

  /** Lights an axis that has `room` steps left on the map. */
  private axis(step: number, room: number): Axis {
    const reach = Math.min(room, this.rowEnds.length - 1);
    let node = this.origin;
    for (let depth = 1; depth <= reach; depth++) {
      node += step;
      if (this.cells[node] !== UNSEEN) this.seen[this.count++] = node;
      if (this.stopsSight(node)) return { step, reach, end: depth };
    }
    return { step, reach, end: reach + 1 };
  }

  /** Lights a diagonal, and returns the depth at which it is stopped, or one that is out of range. */
  private diagonal(leftStep: number, rightStep: number, reach: number): number {
    let grazedLeft = false;
    let grazedRight = false;
    let node = this.origin;
    for (let depth = 1; depth <= reach && this.rowEnds[depth] === depth; depth++) {
      grazedLeft ||= this.stopsSight(node + leftStep);
      grazedRight ||= this.stopsSight(node + rightStep);
      if (grazedLeft && grazedRight) return depth;
      node += leftStep + rightStep;
      if (this.cells[node] !== UNSEEN) this.seen[this.count++] = node;
      if (this.stopsSight(node)) return depth;
    }
    return this.rowEnds.length;
  }

  /** Lights whole rows until one holds a wall, which `edgeEnd` does at the latest. Only then do slopes matter. */
  private wedge(ahead: Axis, aside: Axis, edgeEnd: number): void {
    const { step: depthStep, reach: maxDepth } = ahead;
    const { step: sideStep, reach: maxSide } = aside;
    const { seen, rowEnds, origin } = this;
    let depth = Math.min(2, edgeEnd);
    for (; depth <= maxDepth && depth < edgeEnd; depth++) {
      const last = Math.min(depth - 1, rowEnds[depth] ?? 0, maxSide);
      let count = this.count;
      let node = origin + depth * depthStep + sideStep;
      let side = 1;
      for (; side <= last && !this.stopsSight(node); side++, node += sideStep) seen[count++] = node;
      if (side <= last) break;
      this.count = count;
    }
    if (depth <= maxDepth) this.beam(ahead, aside, depth, 0, 1, 1, 1);
  }

  /** Follows the light between a low slope and a high one, each a rise over a run, from a row onwards. */
  private beam(
    ahead: Axis,
    aside: Axis,
    firstDepth: number,
    rise: number,
    run: number,
    highRise: number,
    highRun: number,
  ): void {
    const { seen, cells, rowEnds, origin } = this;
    const { step: depthStep, reach: maxDepth } = ahead;
    const { step: sideStep, reach: maxSide } = aside;
    let lowRise = rise | 0;
    let lowRun = run | 0;
    for (let depth = firstDepth | 0; depth <= maxDepth; depth++) {
      // A cell's square spans the slopes from (2 side - 1) / far to (2 side + 1) / near.
      const near = 2 * depth - 1;
      const far = 2 * depth + 1;
      const first = lowRise === 0 ? 0 : ((lowRise * near + lowRun) / (2 * lowRun)) | 0;
      const touched = highRise === highRun ? depth : ((highRise * far + highRun - 1) / (2 * highRun)) | 0;
      const last = Math.min(touched, rowEnds[depth] ?? 0, maxSide);
      if (first > last) return;
      // A cell at the very edge of the beam can be touched without its centre being lit.
      const firstLit = first === 0 || first * lowRun < lowRise * depth ? first + 1 : first;
      const lastLit = last === depth || last * highRun > highRise * depth ? last - 1 : last;
      let node = origin + depth * depthStep + first * sideStep;
      for (let side = first; side <= last; side++, node += sideStep) {
        if (!this.stopsSight(node)) {
          if (side >= firstLit && side <= lastLit) seen[this.count++] = node;
          continue;
        }
        if (side > 0 && side < depth && cells[node] !== UNSEEN) seen[this.count++] = node;
        const lightBelow = (2 * side - 1) * lowRun > lowRise * far;
        if (lightBelow && depth < maxDepth) {
          if (this.nested++ < MOST_NESTED)
            this.beam(ahead, aside, depth + 1, lowRise, lowRun, 2 * side - 1, far);
          else this.waiting.push([ahead, aside, depth + 1, lowRise, lowRun, 2 * side - 1, far]);
          this.nested--;
        }
        lowRise = 2 * side + 1;
        lowRun = near;
      }
      if (lowRise * highRun >= highRise * lowRun) return;
    }
  }

  private stopsSight(node: number): boolean {
    return this.cells[node] !== CLEAR || (this.opaque?.has(node) ?? false);
  }
}
