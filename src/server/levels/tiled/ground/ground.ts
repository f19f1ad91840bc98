/** The grid that a map's tiles and shapes are laid on. It begins as void. */

import type { HexData, Point, SquareData } from "../../../../../shared/space/index.ts";
import type { GroundSettings } from "../../../engine/definition/import-rule.ts";
import type { ReadOptions } from "../../read-options.ts";
import type { Extent } from "../geometry/extent.ts";
import { type WallCount, WallTally } from "./wall-tally.ts";

const VOID = " ".charCodeAt(0);
const OPEN = ".".charCodeAt(0);
const WALL = "#".charCodeAt(0);

export class Ground {
  readonly tally = new WallTally();
  readonly #extent: Extent;
  readonly #directions: 4 | 8;
  readonly #cells: Buffer;
  #weights: number[] | undefined;
  #heights: number[] | undefined;
  #surfaces: (string | null)[] | undefined;

  constructor(extent: Extent, directions: ReadOptions["directions"]) {
    this.#extent = extent;
    this.#directions = directions === 8 ? 8 : 4;
    this.#cells = Buffer.alloc(extent.size, VOID);
  }

  get terrain(): SquareData | HexData {
    const { onBoard, projection } = this.#extent;
    const grid = {
      width: onBoard.width,
      height: onBoard.height,
      cells: this.#cells.toString("latin1"),
      ...(this.#weights && { weights: this.#weights }),
      ...(this.#heights && { heights: this.#heights }),
      ...(this.#surfaces && { surfaces: this.#surfaces }),
    };
    if (!projection.hexes) return { shape: "square", directions: this.#directions, ...grid };
    const { orientation, stagger } = projection.hexes;
    // The board counts its lines from the first that the map fills.
    const isSwapped = ((orientation === "pointy" ? onBoard.top : onBoard.left) & 1) === 1;
    return {
      shape: "hex",
      orientation,
      stagger: (stagger === "odd") === isSwapped ? "even" : "odd",
      ...grid,
    };
  }

  get hasWalls(): boolean {
    return this.#cells.includes(WALL);
  }

  get hasFloor(): boolean {
    return this.#cells.includes(OPEN);
  }

  get hasVoid(): boolean {
    return this.#cells.includes(VOID);
  }

  isFloor(node: number | undefined): boolean {
    return node !== undefined && this.#cells[node] === OPEN;
  }

  isWall(node: number): boolean {
    return this.#cells[node] === WALL;
  }

  /** It does not take on the surface of a floor beneath it. */
  addWall(node: number, count: WallCount): void {
    if (this.isWall(node)) return;
    count.walls++;
    if (this.#surfaces) this.#surfaces[node] = null;
    this.#cells[node] = WALL;
  }

  /** The floor that a zone holds, which takes on its cost, height and surface. */
  cover(polygon: readonly Point[], settings: GroundSettings): number[] {
    const floor: number[] = [];
    this.#extent.eachCellIn(polygon, (cell) => {
      const node = this.#extent.nodeOf(cell) ?? 0;
      if (this.isFloor(node)) floor.push(node);
    });
    for (const node of floor) this.setRelief(node, settings);
    return floor;
  }

  /** A wall stays one. */
  addFloor(node: number): void {
    if (this.#cells[node] === VOID) this.#cells[node] = OPEN;
  }

  setRelief(node: number, { cost, height, surface }: GroundSettings): void {
    if (surface !== undefined) {
      this.#surfaces ??= new Array<string | null>(this.#cells.length).fill(null);
      this.#surfaces[node] = surface;
    }
    if (cost !== undefined) {
      this.#weights ??= new Array<number>(this.#cells.length).fill(1);
      this.#weights[node] = cost;
    }
    if (height !== undefined) {
      this.#heights ??= new Array<number>(this.#cells.length).fill(0);
      this.#heights[node] = height;
    }
  }
}
