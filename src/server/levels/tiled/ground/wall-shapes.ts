/**
 * Walls that are drawn as shapes: objects, and tiles' collision shapes. A shape makes a wall of each cell whose centre it
 * holds. Where one then still lies between two floor cells, as a line or a thin shape does, the nearer becomes a wall.
 */
import type { Point } from "../../../../../shared/space/index.ts";
import type { Cell } from "../../problems/level-error.ts";
import type { Budget } from "../../problems/limits.ts";
import { declaredSizeOf } from "../file/tile-images.ts";
import type { Layer, TiledMap } from "../file/tiled-map.ts";
import type { TileOfSet } from "../file/tilesets.ts";
import { Box } from "../geometry/box.ts";
import type { Extent } from "../geometry/extent.ts";
import { type Footprint, footprintOf, type Outline } from "../geometry/footprint.ts";
import { type Pose, posed, poseOfObject, poseOnCell, sum } from "../geometry/pose.ts";
import { type Geometry, rectangle } from "../geometry/shapes.ts";
import type { MapObject } from "../roles.ts";
import type { Ground } from "./ground.ts";
import { BY_SHAPES, type TileMeanings, titleOf } from "./tile-meanings.ts";
import type { WallCount } from "./wall-tally.ts";

/** The footprint of one object, or of a tile wherever it is painted. */
interface Stamp extends Footprint {
  readonly count: WallCount;
  readonly object?: MapObject;
}

type Visit = (stamp: Stamp, shift: Cell) => void;

const ORIGIN: Point = { x: 0, y: 0 };
/** How many cells a tile's shapes can reach from it. */
const TILE_REACH = 64;
const SAME_PIXEL = 0.5;

export class WallShapes {
  readonly #map: TiledMap;
  readonly #extent: Extent;
  readonly #ground: Ground;
  readonly #meanings: TileMeanings;
  readonly #budget: Budget;
  readonly #tileStamps = new Map<Layer, Map<number, Stamp | null>>();

  constructor(map: TiledMap, extent: Extent, ground: Ground, meanings: TileMeanings, budget: Budget) {
    this.#map = map;
    this.#extent = extent;
    this.#ground = ground;
    this.#meanings = meanings;
    this.#budget = budget;
  }

  addWalls(objects: readonly MapObject[]): void {
    const ground = this.#ground;
    const ofObjects = objects.flatMap((object) => this.#objectStamp(object) ?? []);
    const eachStamp = (visit: Visit): void => {
      for (const layer of this.#map.layers) this.#eachTileStamp(layer, visit);
      for (const stamp of ofObjects) visit(stamp, ORIGIN);
    };
    const nodeOf = (cell: Cell, shift: Cell): number | undefined => this.#extent.nodeOf(sum(cell, shift));

    eachStamp(({ held, cuts, count }, shift) => {
      this.#budget.spend("cells times corners in all its zones", held.length + cuts.length);
      for (const node of held.map((cell) => nodeOf(cell, shift)))
        if (node !== undefined) ground.addWall(node, count);
    });
    // All cuts are judged before any is applied, so that their order does not matter.
    const thin = new Map<number, WallCount>();
    eachStamp(({ held, cuts, count, object }, shift) => {
      const open = cuts.filter(({ near, far }) =>
        [near, far].every((cell) => ground.isFloor(nodeOf(cell, shift))),
      );
      for (const { near, isTie } of open) if (!isTie) thin.set(nodeOf(near, shift) ?? 0, count);
      if (open.some(({ isTie }) => isTie)) {
        const fault =
          "It runs along the edge between two floor cells. A wall fills a cell, so there it is left out.";
        object?.problems.warn("thin-wall", fault, "Move it into the cells that are to be walls.");
      } else if (held.length + cuts.length === 0) {
        const fault = "It covers the middle of no cell and lies between none, so it is left out.";
        object?.problems.warn("thin-wall", fault, "Make it larger, or move it.");
      }
    });
    for (const [node, count] of thin) ground.addWall(node, count);
  }

  /** On a map that is seen at a slant, a picture's shapes stand upright, and do not tell what ground they cover. */
  get #isFlat(): boolean {
    return this.#map.orientation === "orthogonal" || this.#map.orientation === "hexagonal";
  }

  #objectStamp(object: MapObject): Stamp | undefined {
    const { wall, source, layer, place } = object;
    if (!wall) return undefined;
    const { tile, x = 0, y = 0 } = source;
    const count = this.#ground.tally.count(layer.title, wall.rule ?? BY_SHAPES, place.object ?? "an object");
    if (tile && !this.#isFlat) return { held: [object.cell], cuts: [], count, object };
    let outlines = [outlineOf(object)];
    if (tile && wall.shapes.length > 0) {
      const origin = sum({ x, y }, layer.offset);
      const pose = poseOfObject(source, origin, declaredSizeOf(tile), tile.tileset, this.#map);
      outlines = posedOutlines(wall.shapes, tile, pose);
    }
    return { ...this.#footprintOf(outlines, this.#extent.inEditor), count, object };
  }

  /** A tile has one footprint for each way in which lines of cells can be staggered at its place. */
  #eachTileStamp(layer: Layer, visit: Visit): void {
    const stamps = this.#tileStamps.get(layer) ?? new Map<number, Stamp | null>();
    this.#tileStamps.set(layer, stamps);
    if (!this.#meanings.hasShapes) return;
    const period = this.#map.orientation === "orthogonal" ? 0 : 1;
    this.#extent.eachTile(layer, (gid, _, { x, y }) => {
      const cell = { x: x & period, y: y & period };
      const key = gid * 4 + cell.x * 2 + cell.y;
      if (!stamps.has(key)) stamps.set(key, this.#tileStamp(gid, cell, layer));
      const stamp = stamps.get(key);
      if (stamp) visit(stamp, { x: x - cell.x, y: y - cell.y });
    });
  }

  #tileStamp(gid: number, cell: Cell, layer: Layer): Stamp | null {
    const tile = this.#map.tilesets.tile(gid);
    const { kind, ignored } = this.#meanings.of(tile);
    const shapes = kind || ignored ? [] : this.#meanings.blockingOf(tile, layer).shapes;
    if (!tile || shapes.length === 0) return null;
    const { centreOf, cellAt } = this.#extent.projection;
    const count = this.#ground.tally.count(layer.title, BY_SHAPES, titleOf(tile));
    const centre = sum(centreOf(cell), layer.offset);
    const home = cellAt(centre);
    if (!this.#isFlat) return { held: [home], cuts: [], count };
    const pose = poseOnCell(gid, declaredSizeOf(tile), tile.tileset, this.#map);
    const outlines = posedOutlines(shapes, tile, { ...pose, centre: sum(centre, pose.centre) });
    const reach = new Box([-TILE_REACH, TILE_REACH].map((cells) => sum(home, { x: cells, y: cells })));
    return { ...this.#footprintOf(outlines, reach), count };
  }

  #footprintOf(outlines: readonly Outline[], bounds: Box): Footprint {
    const grid = { projection: this.#extent.projection, budget: this.#budget, bounds };
    const parts = outlines.map((outline) => footprintOf(outline, grid));
    return { held: parts.flatMap(({ held }) => held), cuts: parts.flatMap(({ cuts }) => cuts) };
  }
}

/** A line that ends where it began is counted to the cells within it. */
function outlineOf({ shape, corners }: Geometry): Outline {
  const [first = ORIGIN, last = ORIGIN] = [corners[0], corners.at(-1)];
  const isOpen = shape === "polyline";
  const isLoop = isOpen && Math.hypot(first.x - last.x, first.y - last.y) < SAME_PIXEL;
  return { corners, isOpen, owner: isLoop ? corners : undefined };
}

/** A shape on a tile's very edge is counted to the tile. */
function posedOutlines(shapes: readonly Geometry[], tile: TileOfSet, pose: Pose): Outline[] {
  const picture = declaredSizeOf(tile);
  const laid = (pixels: readonly Point[]): Point[] => pixels.map((pixel) => posed(pose, picture, pixel));
  const owner = laid(rectangle(0, 0, picture.width, picture.height));
  return shapes.map(({ shape, corners }) => ({
    corners: laid(corners),
    isOpen: shape === "polyline",
    owner,
  }));
}
