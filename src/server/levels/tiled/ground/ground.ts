/** Makes a grid of a map's tile layers: void where there is no tile, and otherwise what the rules say. */

import type { HexData, Point, SquareData } from "../../../../../shared/space/index.ts";
import type { GroundSettings } from "../../../engine/definition/import-rule.ts";
import type { Placement } from "../../../engine/definition/level.ts";
import type { Cell, Place } from "../../problems/level-error.ts";
import type { Problems } from "../../problems/problems.ts";
import { traitsOf } from "../../properties.ts";
import type { Context } from "../context.ts";
import type { Layer, TiledMap } from "../file/tiled-map.ts";
import type { TileOfSet } from "../file/tilesets.ts";
import type { Extent } from "../geometry/extent.ts";
import { facingOf, ID_MASK } from "../geometry/flips.ts";
import { checkedSettings, type TileMeaning, type TileMeanings, titleOf } from "./tile-meanings.ts";
import { type WallCount, WallTally } from "./wall-tally.ts";

/** What one tile does on one layer. */
interface Brush {
  readonly tile: TileOfSet | undefined;
  readonly meaning: TileMeaning;
  readonly isPadding: boolean;
  /** Only if it is a wall. */
  readonly count: WallCount | undefined;
}

const VOID = " ".charCodeAt(0);
const OPEN = ".".charCodeAt(0);
const WALL = "#".charCodeAt(0);

export class Ground {
  /** The filled cells of all layers. */
  tiles = 0;
  /** Whether any tile is no wall. A map without one is floor wherever it has no wall. */
  hasFloorTiles = false;
  readonly painted = new Map<Placement, Place>();
  readonly tally = new WallTally();
  readonly #map: TiledMap;
  readonly #extent: Extent;
  readonly #meanings: TileMeanings;
  readonly #context: Context;
  readonly #cells: Buffer;
  #weights: number[] | undefined;
  #heights: number[] | undefined;

  constructor(map: TiledMap, extent: Extent, meanings: TileMeanings, context: Context) {
    this.#map = map;
    this.#extent = extent;
    this.#meanings = meanings;
    this.#context = context;
    this.#cells = Buffer.alloc(extent.size, VOID);
    for (const layer of map.layers) this.#paint(layer, context.problems.at({ layer: layer.title }));
    if (!this.hasFloorTiles) extent.eachNode((node) => this.#addFloor(node));
  }

  get terrain(): SquareData | HexData {
    const { onBoard, projection } = this.#extent;
    const grid = {
      width: onBoard.width,
      height: onBoard.height,
      cells: this.#cells.toString("latin1"),
      ...(this.#weights && { weights: this.#weights }),
      ...(this.#heights && { heights: this.#heights }),
    };
    if (!projection.hexes)
      return { shape: "square", directions: this.#context.options.directions === 8 ? 8 : 4, ...grid };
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

  isFloor(node: number | undefined): boolean {
    return node !== undefined && this.#cells[node] === OPEN;
  }

  isWall(node: number): boolean {
    return this.#cells[node] === WALL;
  }

  addWall(node: number, count: WallCount): void {
    if (!this.isWall(node)) count.walls++;
    this.#cells[node] = WALL;
  }

  /** The floor that a zone holds, which takes on its cost and height. */
  cover(polygon: readonly Point[], settings: GroundSettings): number[] {
    const floor: number[] = [];
    this.#extent.eachCellIn(polygon, (cell) => {
      const node = this.#extent.nodeOf(cell) ?? 0;
      if (this.isFloor(node)) floor.push(node);
    });
    for (const node of floor) this.#set(node, settings);
    return floor;
  }

  #paint(layer: Layer, problems: Problems): void {
    const settings = checkedSettings(layer.settings, layer.properties, problems);
    const brushes = new Map<number, Brush>();
    let isStrayTold = false;
    this.#extent.eachTile(layer, (gid, cell) => {
      const id = gid & ID_MASK;
      const brush = brushes.get(id) ?? this.#brushOf(id, layer);
      brushes.set(id, brush);
      const { tile, meaning, isPadding, count } = brush;
      if (meaning.ignored) return;
      this.tiles++;
      if (!isStrayTold && !isInSet(tile)) {
        isStrayTold = true;
        problems
          .at({ cell })
          .warn("unknown-tile", `No tileset has tile ${id}.`, "Paint over it, or add its tileset.");
      }
      if (isPadding) return;
      const node = this.#extent.nodeOf(cell) ?? 0;
      this.hasFloorTiles ||= !count;
      if (count) this.addWall(node, count);
      else this.#addFloor(node);
      if (meaning.kind) this.#place(meaning, gid, cell, layer, problems);
      else {
        this.#set(node, settings);
        this.#set(node, meaning);
      }
    });
    checkPadding([...brushes.values()], problems);
  }

  #brushOf(id: number, layer: Layer): Brush {
    const tile = this.#map.tilesets.tile(id);
    const meaning = this.#meanings.of(tile);
    const { rule, isPadding = false } = meaning.kind ? {} : this.#meanings.blockingOf(tile, layer);
    const count = rule === undefined ? undefined : this.tally.count(layer.title, rule, titleOf(tile));
    return { tile, meaning, isPadding, count };
  }

  #place({ kind, properties }: TileMeaning, gid: number, cell: Cell, layer: Layer, problems: Problems): void {
    if (!kind) return;
    this.#context.budget.spend("objects");
    const turn = facingOf(gid, this.#map.orientation === "hexagonal");
    const inherited = { ...layer.properties, ...properties, ...turn };
    const traits = traitsOf(kind, { own: {}, inherited }, problems.at({ cell }));
    const at = this.#extent.nodeOf(cell) ?? 0;
    this.painted.set({ kind: kind.name, at, ...traits }, { layer: layer.title, cell });
  }

  #addFloor(node: number): void {
    if (this.#cells[node] === VOID) this.#cells[node] = OPEN;
  }

  #set(node: number, { cost, height }: GroundSettings): void {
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

function isInSet(tile: TileOfSet | undefined): boolean {
  return tile !== undefined && (tile.own !== undefined || tile.id < (tile.tileset.tilecount || Infinity));
}

/** With no wall to pad, a blank tile may well be meant as one that cannot be seen. */
function checkPadding(brushes: readonly Brush[], problems: Problems): void {
  const padding = brushes.find(({ isPadding, meaning }) => isPadding && !meaning.passable);
  if (!padding || brushes.some(({ count }) => count)) return;
  const fault = `The layer makes no walls, since ${titleOf(padding.tile)} is blank.`;
  problems.warn("blank-walls", fault, 'If that tile is a wall, give it the property "collides".');
}
