/** A building while it is being drawn: its cells, what stands on them, and what must stay clear. */
import type { FloorPlan } from "takeback/kit";
import type { SquareData } from "takeback/space";
import type { Allotted } from "./allot.ts";
import type { Surface } from "./surfaces.ts";

export interface Space extends Allotted {
  readonly nodes: readonly number[];
  readonly centre: number;
}

export interface Wall {
  readonly spaces: readonly [Space, Space];
  readonly nodes: readonly number[];
  /** What to add to one of its nodes to get into the second space. */
  readonly across: number;
}

export const FACINGS = [0, 90, 180, 270] as const;
export const SOUTH = 90;
/** More steps than any walk has. */
export const NO_WAY = 9999;

export class Plan {
  readonly width: number;
  readonly spaces: readonly Space[];
  readonly walls: readonly Wall[];
  readonly surfaces: (Surface | null)[];
  /** Cells on which nothing may be put that blocks. */
  readonly clear = new Set<number>();
  /** Cells that are somebody's or something's place. */
  readonly taken = new Set<number>();
  readonly #cells: string[];
  readonly #spaceAt: (Space | undefined)[];
  readonly #isFree: Uint8Array;
  /** To the neighbour in each of `FACINGS`. */
  readonly #offsets: readonly number[];
  /** Until a cell changes. */
  readonly #known = new Map<number, Int16Array>();

  constructor({ terrain, rooms, sharedWalls }: FloorPlan, allotted: readonly Allotted[]) {
    const { width, cells } = terrain;
    this.width = width;
    this.#offsets = [1, width, -1, -width];
    this.#cells = [...cells];
    this.#isFree = Uint8Array.from(this.#cells, (cell) => (cell === "." ? 1 : 0));
    this.surfaces = this.#cells.map(() => null);
    this.#spaceAt = this.#cells.map(() => undefined);
    this.spaces = allotted.map((each, index) => {
      const { nodes = [], centre = 0 } = rooms[index] ?? {};
      return { ...each, nodes, centre };
    });
    for (const space of this.spaces) for (const node of space.nodes) this.#spaceAt[node] = space;
    this.walls = sharedWalls.flatMap(({ rooms: pair, nodes }): Wall[] => {
      const [a, b] = pair.map((index) => this.spaces[index]);
      return a && b ? [{ spaces: [a, b], nodes, across: a.x + a.width < b.x ? 1 : width }] : [];
    });
  }

  get terrain(): SquareData {
    const { width, surfaces } = this;
    const cells = this.#cells.join("");
    return { shape: "square", directions: 4, width, height: cells.length / width, cells, surfaces };
  }

  /** Undefined in a doorway or a wall. */
  spaceAt(node: number): Space | undefined {
    return this.#spaceAt[node];
  }

  isWall(node: number): boolean {
    return this.#cells[node] === "#";
  }

  /** Whether it is floor that nothing blocks. */
  isFree(node: number): boolean {
    return this.#isFree[node] === 1;
  }

  ahead(node: number, facing: number): number {
    return node + (this.#offsets[(facing % 360) / 90] ?? 0);
  }

  facingOf(from: number, neighbour: number): number {
    return 90 * this.#offsets.indexOf(neighbour - from);
  }

  /** The eight cells round one, clockwise from the east. */
  around(node: number): number[] {
    const { width } = this;
    return [1, width + 1, width, width - 1, -1, -width - 1, -width, 1 - width].map((offset) => node + offset);
  }

  /** In a straight line, by rows and columns. */
  apart(a: number, b: number): number {
    const { width } = this;
    return Math.abs((a % width) - (b % width)) + Math.abs(Math.floor(a / width) - Math.floor(b / width));
  }

  setGround(node: number, cell: "." | "#"): void {
    this.#cells[node] = cell;
    this.#isFree[node] = cell === "." ? 1 : 0;
    this.#known.clear();
  }

  /**
   * Whether the free cells beside it would still be joined to each other by way of the eight round it. Then no walk
   * is cut, and none gets more than a few steps longer.
   */
  canBlock(node: number): boolean {
    if (!this.isFree(node) || this.clear.has(node) || this.taken.has(node)) return false;
    const free = this.around(node).map((each) => this.isFree(each));
    const endsRun = (side: number): boolean =>
      free[side] === true && !(free[side + 1] && free[(side + 2) % 8]);
    return [0, 2, 4, 6].filter(endsRun).length <= 1;
  }

  block(node: number): void {
    this.#isFree[node] = 0;
    this.taken.add(node);
    this.#known.clear();
  }

  /** The steps from a node to each other, with all doors open. */
  stepsFrom(node: number): (to: number) => number {
    const steps = this.#known.get(node) ?? this.#flood(node);
    this.#known.set(node, steps);
    return (to) => steps[to] ?? NO_WAY;
  }

  stepsAvoiding(node: number, avoided: Iterable<number>): (to: number) => number {
    const steps = this.#flood(node, avoided);
    return (to) => steps[to] ?? NO_WAY;
  }

  /** A shortest walk that turns as late as it can, with both ends. `stepsTo` gives the steps from its goal. */
  walk(from: number, stepsTo: (node: number) => number): number[] {
    if (stepsTo(from) === NO_WAY) return [];
    const nodes = [from];
    for (let [at, heading] = [from, 0]; stepsTo(at) > 0; nodes.push(at)) {
      const here = at;
      heading = [heading, ...this.#offsets].find((offset) => stepsTo(here + offset) < stepsTo(here)) ?? 0;
      at += heading;
    }
    return nodes;
  }

  #flood(start: number, avoided: Iterable<number> = []): Int16Array {
    const isOpen = this.#isFree.slice();
    for (const node of avoided) isOpen[node] = 0;
    const steps = new Int16Array(isOpen.length).fill(NO_WAY);
    const queue = [start];
    [steps[start], isOpen[start]] = [0, 0];
    for (const node of queue) {
      for (const offset of this.#offsets) {
        if (!isOpen[node + offset]) continue;
        isOpen[node + offset] = 0;
        steps[node + offset] = (steps[node] ?? 0) + 1;
        queue.push(node + offset);
      }
    }
    return steps;
  }
}
