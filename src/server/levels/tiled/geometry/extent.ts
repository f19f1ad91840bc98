/** The part of the editor's plane that a map fills, and the nodes that its cells become. */
import type { Point } from "../../../../../shared/space/index.ts";
import type { CellMapping } from "../../parsed-level.ts";
import type { Cell } from "../../problems/level-error.ts";
import { type Budget, checkSize } from "../../problems/limits.ts";
import type { Layer, TiledMap } from "../file/tiled-map.ts";
import { Box } from "./box.ts";
import { ID_MASK } from "./flips.ts";
import { eachCellIn, type SearchArea } from "./footprint.ts";
import { type Projection, projectionOf } from "./projection.ts";
import { sum } from "./vectors.ts";

export class Extent implements CellMapping {
  readonly projection: Projection;
  /** In the editor's columns and rows, and in the board's. They differ on a staggered map. */
  readonly inEditor = new Box();
  readonly onBoard: Box;
  readonly #budget: Budget;

  /** An infinite map reaches as far as its tiles. A finite one grows only if an offset pushes tiles over its edge. */
  constructor(map: TiledMap, budget: Budget) {
    this.projection = projectionOf(map);
    this.#budget = budget;
    const box = this.inEditor;
    for (const layer of map.layers) this.eachTile(layer, (_, cell) => box.include(cell));
    if (!map.infinite || box.width === 0) {
      box.include({ x: 0, y: 0 });
      box.include({ x: Math.max(0, map.width - 1), y: Math.max(0, map.height - 1) });
    }
    checkSize(box.width, box.height);
    // With staggered lines, a corner's neighbours can lie further out on the board than it does.
    const near = (low: number, high: number): number[] => [
      low,
      Math.min(low + 1, high),
      Math.max(high - 1, low),
      high,
    ];
    const corners = near(box.left, box.right).flatMap((x) =>
      near(box.top, box.bottom).map((y) => ({ x, y })),
    );
    this.onBoard = new Box(corners.map(this.projection.onBoard));
    checkSize(this.onBoard.width, this.onBoard.height, "Seen from above, the map");
  }

  get size(): number {
    return this.onBoard.width * this.onBoard.height;
  }

  get searchArea(): SearchArea {
    return { projection: this.projection, budget: this.#budget, bounds: this.inEditor };
  }

  cellOf(node: number): Cell {
    const { left, top, width } = this.onBoard;
    return this.projection.inEditor({ x: left + (node % width), y: top + Math.floor(node / width) });
  }

  nodeOf(cell: Cell): number | undefined {
    const { x, y } = this.projection.onBoard(cell);
    const { left, top, right, bottom, width } = this.onBoard;
    return x >= left && x <= right && y >= top && y <= bottom ? (y - top) * width + x - left : undefined;
  }

  neighboursOf(node: number): number[] {
    const { centreOf, cellAt, steps } = this.projection;
    const centre = centreOf(this.cellOf(node));
    const around = steps.flatMap(({ x, y }) => [1, -1].map((way) => sum(centre, { x: x * way, y: y * way })));
    return around.flatMap((pixel) => this.nodeOf(cellAt(pixel)) ?? []);
  }

  /** Visits the nodes of the editor's cells. On a staggered map, the board has others in its corners. */
  eachNode(visit: (node: number) => void): void {
    const { left, top, right, bottom } = this.inEditor;
    for (let y = top; y <= bottom; y++) for (let x = left; x <= right; x++) visit(this.nodeOf({ x, y }) ?? 0);
  }

  /** Visits a layer's tiles, each with the cell that it is shown on and the one that it is stored in. */
  eachTile({ chunks, offset }: Layer, visit: (gid: number, cell: Cell, stored: Cell) => void): void {
    const { centreOf, cellAt } = this.projection;
    // A tile that is moved by just half a cell stays in its own.
    const [dx = 0, dy = 0] = [offset.x, offset.y].map((pixels) => pixels - Math.sign(pixels) / 100);
    const moved = (cell: Cell): Cell => {
      const { x, y } = centreOf(cell);
      return cellAt({ x: x + dx, y: y + dy });
    };
    for (const { x, y, width, ids } of chunks) {
      for (let index = 0; index < ids.length; index++) {
        const gid = ids[index] ?? 0;
        if ((gid & ID_MASK) === 0) continue;
        const stored = { x: x + (index % width), y: y + Math.floor(index / width) };
        visit(gid, dx === 0 && dy === 0 ? stored : moved(stored), stored);
      }
    }
  }

  /** Visits the cells of the map whose centres a polygon holds. */
  eachCellIn(polygon: readonly Point[], visit: (cell: Cell) => void): void {
    eachCellIn(polygon, this.searchArea, visit);
  }
}
