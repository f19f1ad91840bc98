import type { Heuristic, Position } from "../graph.ts";
import { hexSteps, scaled } from "../heuristics.ts";
import type { HexData } from "../terrain/data.ts";
import { FLOOR, Grid, type GridPatch } from "./grid.ts";

const LINE_SPACING = 0.8660254037844386;
const STEP_LINE: readonly number[] = [0, 1, 1, 0, -1, -1];
const STEP_SLANT: readonly number[] = [1, 0, -1, -1, 0, 1];

/**
 * Hexes are addressed here by line (a row of pointy hexes, a column of flat ones) and slant (the place in the
 * line, counted from an axis at 60 degrees to it). In those terms, both orientations and staggers are alike.
 */
export class HexGrid extends Grid {
  readonly maxDegree = 6;
  readonly heuristic: Heuristic;
  private readonly pointy: boolean;
  /** 1 if line 0 is pushed along, else 0. */
  private readonly firstPushed: number;

  constructor(data: HexData, patch?: GridPatch) {
    super(data, patch);
    if (data.orientation !== "pointy" && data.orientation !== "flat") {
      throw new RangeError(`A hex grid's orientation is "pointy" or "flat", not "${data.orientation}".`);
    }
    if (data.stagger !== "odd" && data.stagger !== "even") {
      throw new RangeError(`A hex grid's stagger is "odd" or "even", not "${data.stagger}".`);
    }
    this.pointy = data.orientation === "pointy";
    this.firstPushed = data.stagger === "even" ? 1 : 0;
    this.heuristic = scaled(hexSteps(data.orientation), this.lightest);
  }

  position(node: number): Position {
    const line = this.lineOf(node);
    const along = this.slantOf(node) + (line + this.firstPushed) / 2;
    const across = line * LINE_SPACING;
    const z = this.heights?.[node] ?? 0;
    return this.pointy ? { x: along, y: across, z } : { x: across, y: along, z };
  }

  steps(node: number, nodes: Int32Array, lengths: Float64Array): number {
    if (this.cells[node] !== FLOOR) return 0;
    const line = this.lineOf(node);
    const slant = this.slantOf(node);
    let count = 0;
    for (let direction = 0; direction < 6; direction++) {
      const next = this.nodeOf(line + (STEP_LINE[direction] ?? 0), slant + (STEP_SLANT[direction] ?? 0));
      if (next === undefined || this.cells[next] !== FLOOR) continue;
      nodes[count] = next;
      lengths[count++] = 1;
    }
    return count;
  }

  lineOf(node: number): number {
    return this.pointy ? Math.floor(node / this.width) : node % this.width;
  }

  slantOf(node: number): number {
    const place = this.pointy ? node % this.width : Math.floor(node / this.width);
    return place - ((this.lineOf(node) + this.firstPushed) >> 1);
  }

  nodeAt(x: number, y: number): number | undefined {
    if (!(Math.abs(x) + Math.abs(y) < 2 * (this.width + this.height))) return undefined;
    const line = (this.pointy ? y : x) / LINE_SPACING;
    return this.nodeNearest(line, (this.pointy ? x : y) - (line + this.firstPushed) / 2);
  }

  /** The hex that holds a fractional address. Of the three axes, the one that rounds worst gives way. */
  nodeNearest(line: number, slant: number): number | undefined {
    const third = -line - slant;
    const wholeLine = Math.floor(line + 0.5) | 0;
    const wholeSlant = Math.floor(slant + 0.5) | 0;
    const wholeThird = Math.floor(third + 0.5) | 0;
    const lineError = Math.abs(wholeLine - line);
    const slantError = Math.abs(wholeSlant - slant);
    const thirdError = Math.abs(wholeThird - third);
    if (lineError > slantError && lineError > thirdError) {
      return this.nodeOf(0 - wholeSlant - wholeThird, wholeSlant);
    }
    return this.nodeOf(wholeLine, slantError > thirdError ? 0 - wholeLine - wholeThird : wholeSlant);
  }

  private nodeOf(line: number, slant: number): number | undefined {
    const place = slant + ((line + this.firstPushed) >> 1);
    const column = this.pointy ? place : line;
    const row = this.pointy ? line : place;
    return this.contains(column, row) ? row * this.width + column : undefined;
  }
}
