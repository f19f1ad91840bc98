/** The stock look of a square grid: rooms, each with a floor of its own, seen from a little to the south. */

import type { SquareData } from "../../../../shared/space/index.ts";
import type { GroundMap } from "../../../../shared/space/terrain/ground-map.ts";
import { cellsIn, UNIT } from "../geometry.ts";
import { groundAt, type KnownGround } from "../known-ground.ts";
import { darker, faded, INK } from "../palette.ts";
import { block, fill, type Pen, stroke } from "../pen.ts";
import { FLOORINGS, type Flooring, flooringOf, LAP } from "./floorings.ts";
import { paintRelief } from "./relief.ts";
import { NO_ROOM } from "./room-numbers.ts";
import { paintSurfaces, paintWallSurfaces, surfaceLookAt } from "./surfaces.ts";
import { cellSketch, type TerrainPainter } from "./terrain-painter.ts";
import { paintFringe, paintUnknown } from "./unknown.ts";

/** All are greyish and equally light, so that a mark looks the same on each. */
const SLATE = "#6b7998";
const SILL = "#626c88";
const ROOM_FLOORS: readonly (readonly [Flooring, string])[] = [
  [FLOORINGS.tiles, SLATE],
  [FLOORINGS.planks, "#7f7374"],
  [FLOORINGS.marble, "#787f98"],
  [FLOORINGS.carpet, "#5d7886"],
];
const WALL = {
  top: "#1b2346",
  rim: "#c3d0f5",
  face: "#4b5888",
  skirting: "#323c64",
  edge: "#3a4675",
  hatch: "#273058",
} as const;
const FACE_PIXELS = 26;
const RIM_PIXELS = 3;

/** A cell, whose top left corner is the pen's origin. */
interface Cell {
  readonly node: number;
  readonly column: number;
  readonly row: number;
  beside(east: number, south: number): KnownGround;
}

/** `rooms` are those of the level as it began, so that no floor changes its look when a wall is opened. */
export function squarePainter(map: GroundMap, data: SquareData, rooms: Uint32Array): TerrainPainter {
  const { terrain } = map;

  function each(pen: Pen, nodes: readonly number[], paint: (pen: Pen, cell: Cell) => void): void {
    const base = pen.getTransform();
    for (const node of nodes) {
      const [column, row] = [node % data.width, Math.floor(node / data.width)];
      const beside = (east: number, south: number): KnownGround =>
        groundAt(map, terrain.nodeAt(column + east, row + south));
      pen.translate((column - 0.5) * UNIT, (row - 0.5) * UNIT);
      paint(pen, { node, column, row, beside });
      pen.setTransform(base);
    }
  }

  function floor(pen: Pen, cell: Cell): void {
    const look = surfaceLookAt(terrain, cell.node);
    const own = flooringOf(look?.pattern);
    const [flooring, colour] = ROOM_FLOORS[((rooms[cell.node] ?? NO_ROOM) - 1) % ROOM_FLOORS.length] ?? [];
    if (look && own) own(pen, cell, look.colour);
    else if (flooring && colour) flooring(pen, cell, colour);
    else block(pen, 0, 0, LAP, LAP, SILL);
    // Whatever the floor is made of, its cells can be counted.
    fill(pen, "M0 0H64V2H2V64H0Z", faded(INK, 0.2));
    shade(pen, cell);
  }

  return {
    sketch: cellSketch(map, data, { floor: SLATE, wall: WALL.top }),
    paint(pen, box) {
      const nodes = cellsIn(terrain, box);
      const floors = nodes.filter((node) => groundAt(map, node) === "floor");
      const walls = nodes.filter((node) => terrain.ground(node) === "wall");
      // Piece by piece, and out of the fog's reach, it would not read as the side of a building.
      if (!map.isPartial) each(pen, [...floors, ...walls], foundation);
      const named = floors.filter((node) => {
        const look = surfaceLookAt(terrain, node);
        return look && !flooringOf(look.pattern);
      });
      each(pen, floors, floor);
      paintSurfaces(pen, terrain, named);
      each(pen, named, shade);
      paintRelief(pen, map, floors);
      paintUnknown(pen, map, nodes);
      paintFringe(pen, map, floors);
      each(pen, walls, wall);
      each(pen, walls, rims);
      paintWallSurfaces(pen, terrain, walls);
    },
  };
}

/** The shadows of the walls round a floor. */
function shade(pen: Pen, { beside }: Cell): void {
  for (const depth of [7, 15]) {
    if (beside(0, -1) === "wall") block(pen, 0, 0, UNIT, depth, faded(INK, 0.13));
    if (beside(-1, 0) === "wall") block(pen, 0, 0, depth * 0.7, UNIT, faded(INK, 0.11));
  }
}

/** Where the building ends to the south, its side shows. */
function foundation(pen: Pen, { beside }: Cell): void {
  if (beside(0, 1) === "void") block(pen, 0, UNIT - 2, UNIT + 1, 16, darker(WALL.skirting, 0.2));
}

function wall(pen: Pen, { beside }: Cell): void {
  const width = beside(1, 0) === "wall" ? LAP : UNIT;
  block(pen, 0, 0, width, beside(0, 1) === "wall" ? LAP : UNIT, WALL.top);
}

/** A wall's face, and the lines round its top. */
function rims(pen: Pen, { beside }: Cell): void {
  const hasFace = beside(0, 1) === "floor";
  const brow = UNIT - FACE_PIXELS;
  const width = beside(1, 0) === "wall" ? LAP : UNIT;
  const depth = hasFace ? brow : beside(0, 1) === "wall" ? LAP : UNIT;
  // Hatched, as a wall that is cut through is on a plan.
  stroke(pen, "M0 16 16 0M0 32 32 0M0 48 48 0M0 64 64 0M16 64 64 16M32 64 64 32M48 64 64 48", WALL.hatch, 2);
  const rim = (towards: KnownGround, x: number, y: number, across: number, down: number): void => {
    if (towards === "floor" || towards === "void")
      block(pen, x, y, across, down, towards === "floor" ? WALL.rim : WALL.edge);
  };
  if (hasFace) {
    block(pen, 0, brow, width, FACE_PIXELS, WALL.face);
    fill(pen, "M6 45h22v9H6ZM36 45h22v9H36Z", faded(INK, 0.14));
    block(pen, 0, UNIT - 6, width, 6, WALL.skirting);
  }
  rim(beside(0, -1), 0, 0, width, RIM_PIXELS);
  rim(beside(0, 1), 0, depth - RIM_PIXELS, width, RIM_PIXELS);
  for (const east of [-1, 1]) {
    const x = east < 0 ? 0 : UNIT - RIM_PIXELS;
    rim(beside(east, 0), x, 0, RIM_PIXELS, depth);
    // In an inner corner, the rim goes on up beside the next wall's face.
    if (!hasFace && beside(east, 1) === "floor")
      rim("floor", x, brow - RIM_PIXELS, RIM_PIXELS, depth - brow + RIM_PIXELS);
  }
}
