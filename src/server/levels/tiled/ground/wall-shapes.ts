/**
 * Walls that are drawn as shapes: objects, and tiles' collision shapes. A shape makes a wall of each cell whose centre it
 * holds. Where one then still lies between two floor cells, as a line or a thin shape does, the nearer becomes a wall.
 */
import type { Point } from "../../../../../shared/space/index.ts";
import type { Cell } from "../../problems/level-error.ts";
import type { Problems } from "../../problems/problems.ts";
import type { MapContext } from "../context.ts";
import { declaredSizeOf } from "../file/tile-images.ts";
import { isSlanted, type Layer, type TiledMap } from "../file/tiled-map.ts";
import type { TileOfSet } from "../file/tilesets.ts";
import { Box } from "../geometry/box.ts";
import { type Contour, type Footprint, footprintOf } from "../geometry/footprint.ts";
import { type Pose, posed, poseOfObject, poseOnCell } from "../geometry/pose.ts";
import { type Geometry, rectangle } from "../geometry/shapes.ts";
import { ORIGIN, sum } from "../geometry/vectors.ts";
import type { MapObject } from "../roles.ts";
import { BY_SHAPES, tileBlocking } from "./blocking.ts";
import type { Ground } from "./ground.ts";
import { titleOf } from "./tile-meanings.ts";
import type { WallCount } from "./wall-tally.ts";

/** Of one object, or of a tile wherever it is painted. */
interface WallFootprint extends Footprint {
  readonly count: WallCount;
  /** Only an object has its own. */
  readonly problems?: Problems;
}

/** Visits footprints, each with the cells by which it is moved. */
type Footprints = (visit: (footprint: WallFootprint, shift: Cell) => void) => void;

/** How many cells a tile's shapes can reach from it. */
const TILE_REACH = 64;
const SAME_PIXEL = 0.5;

export function addWallShapes(objects: readonly MapObject[], ground: Ground, context: MapContext): void {
  const { map, extent, budget } = context;
  const ofTiles = hasCollisionShapes(map)
    ? map.layers.map((layer) => tileFootprints(layer, ground, context))
    : [];
  const ofObjects = objects.flatMap((object) => objectFootprint(object, ground, context) ?? []);
  const eachFootprint: Footprints = (visit) => {
    for (const ofLayer of ofTiles) ofLayer(visit);
    for (const footprint of ofObjects) visit(footprint, ORIGIN);
  };
  const nodeOf = (cell: Cell, shift: Cell): number | undefined => extent.nodeOf(sum(cell, shift));

  eachFootprint(({ held, cuts, count }, shift) => {
    budget.spend("cells times corners in all its zones and shapes", held.length + cuts.length);
    for (const node of held.map((cell) => nodeOf(cell, shift)))
      if (node !== undefined) ground.addWall(node, count);
  });
  // All cuts are judged before any is applied, so that their order does not matter.
  const thin = new Map<number, WallCount>();
  eachFootprint((footprint, shift) => {
    const isFloor = (cell: Cell): boolean => ground.isFloor(nodeOf(cell, shift));
    const open = footprint.cuts.filter(({ near, far }) => isFloor(near) && isFloor(far));
    for (const { near } of open) thin.set(nodeOf(near, shift) ?? 0, footprint.count);
    checkThinWall(footprint, open);
  });
  for (const [node, count] of thin) ground.addWall(node, count);
}

function checkThinWall({ held, cuts, problems }: WallFootprint, open: Footprint["cuts"]): void {
  if (open.some(({ isTie }) => isTie)) {
    const fault =
      "It runs along the edge between floor cells. A wall fills a cell, so it takes those right of it or below.";
    problems?.warn("thin-wall", fault, "Move it into the cells that are to be walls.");
  } else if (held.length + cuts.length === 0) {
    const fault = "It covers the middle of no cell and lies between none, so it is left out.";
    problems?.warn("thin-wall", fault, "Make it larger, or move it.");
  }
}

function objectFootprint(object: MapObject, ground: Ground, context: MapContext): WallFootprint | undefined {
  const { map, extent } = context;
  const { blocking, source, layer, place, problems } = object;
  if (!blocking) return undefined;
  const { tile, x = 0, y = 0 } = source;
  const count = ground.tally.count(layer.title, blocking.reason, place.object ?? "an object");
  // On a slanted map a picture's shapes stand upright, and do not tell what ground they cover.
  if (tile && isSlanted(map)) return { held: [object.cell], cuts: [], count };
  let contours = [contourOf(object)];
  if (tile && blocking.shapes.length > 0) {
    const pose = poseOfObject(source, sum({ x, y }, layer.offset), declaredSizeOf(tile), tile.tileset, map);
    contours = posedContours(blocking.shapes, tile, pose);
  }
  return { ...footprintOf(contours, extent.searchArea), count, problems };
}

/** A tile's footprint is worked out once, for each way in which lines of cells can be staggered at its place. */
function tileFootprints(layer: Layer, ground: Ground, context: MapContext): Footprints {
  const known = new Map<number, WallFootprint | undefined>();
  const stagger = context.map.orientation === "orthogonal" ? 0 : 1;
  return (visit) =>
    context.extent.eachTile(layer, (gid, _, { x, y }) => {
      const cell = { x: x & stagger, y: y & stagger };
      const key = gid * 4 + cell.x * 2 + cell.y;
      if (!known.has(key)) known.set(key, tileFootprint(gid, cell, layer, ground, context));
      const footprint = known.get(key);
      if (footprint) visit(footprint, { x: x - cell.x, y: y - cell.y });
    });
}

function tileFootprint(
  gid: number,
  cell: Cell,
  layer: Layer,
  ground: Ground,
  { map, extent, meanings }: MapContext,
): WallFootprint | undefined {
  const tile = map.tilesets.tile(gid);
  const meaning = meanings.of(tile);
  const { shapes } = tileBlocking(meaning, layer);
  if (!tile || meaning.kind || meaning.ignored || shapes.length === 0) return undefined;
  const count = ground.tally.count(layer.title, BY_SHAPES, titleOf(tile));
  const centre = sum(extent.projection.centreOf(cell), layer.offset);
  const shownOn = extent.projection.cellAt(centre);
  if (isSlanted(map)) return { held: [shownOn], cuts: [], count };
  const pose = poseOnCell(gid, declaredSizeOf(tile), tile.tileset, map);
  const contours = posedContours(shapes, tile, { ...pose, centre: sum(centre, pose.centre) });
  const bounds = new Box([-TILE_REACH, TILE_REACH].map((cells) => sum(shownOn, { x: cells, y: cells })));
  return { ...footprintOf(contours, { ...extent.searchArea, bounds }), count };
}

function hasCollisionShapes({ tilesets }: TiledMap): boolean {
  return tilesets.all.some(({ tileset }) =>
    [...tileset.tiles.values()].some(({ objectgroup }) => objectgroup.objects.length > 0),
  );
}

/** Where a line that ends where it began runs just between two cells, the one within it is the wall. */
function contourOf({ shape, corners }: Geometry): Contour {
  const [first = ORIGIN, last = ORIGIN] = [corners[0], corners.at(-1)];
  const isOpen = shape === "polyline";
  const isLoop = isOpen && Math.hypot(first.x - last.x, first.y - last.y) < SAME_PIXEL;
  return { corners, isOpen, owner: isLoop ? corners : undefined };
}

/** Where a tile's shape runs just between two cells, the one under its picture is the wall. */
function posedContours(shapes: readonly Geometry[], tile: TileOfSet, pose: Pose): Contour[] {
  const picture = declaredSizeOf(tile);
  const laid = (pixels: readonly Point[]): Point[] => pixels.map((pixel) => posed(pose, picture, pixel));
  const owner = laid(rectangle(0, 0, picture.width, picture.height));
  return shapes.map(({ shape, corners }) => ({
    corners: laid(corners),
    isOpen: shape === "polyline",
    owner,
  }));
}
