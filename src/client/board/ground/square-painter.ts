/** The stock look of a square grid: rooms, each with a floor of its own, seen from a little to the south. */
import type { Ground, SquareData, Terrain } from "../../../../shared/space/index.ts";
import { cellsIn, UNIT } from "../geometry.ts";
import { darker, faded, grain, INK, lighter, PAPER } from "../palette.ts";
import { block, fill, type Pen, stroke } from "../pen.ts";
import { paintRelief } from "./relief.ts";
import { NO_ROOM, roomsOf } from "./room-numbers.ts";
import { paintSurfaces, surfaceLookAt } from "./surfaces.ts";
import { cellSketch, type TerrainPainter } from "./terrain-painter.ts";

/** All are greyish and equally light, so that a mark looks the same on each. */
const FLOOR = {
  slate: "#6b7998",
  marble: "#787f98",
  wood: "#7f7374",
  carpet: "#5d7886",
  sill: "#626c88",
} as const;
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
/** Each cell is painted a little over the next, or the background would show between them. */
const LAP = UNIT + 2;

/** A cell, whose top left corner is the pen's origin. */
interface Cell {
  readonly node: number;
  readonly column: number;
  readonly row: number;
  beside(east: number, south: number): Ground;
}

type Flooring = (pen: Pen, cell: Cell) => void;

const FLOORINGS: readonly Flooring[] = [slate, planks, marble, carpet];

export function squarePainter(terrain: Terrain, data: SquareData): TerrainPainter {
  const rooms = roomsOf(data);

  function each(pen: Pen, nodes: readonly number[], paint: (pen: Pen, cell: Cell) => void): void {
    const base = pen.getTransform();
    for (const node of nodes) {
      const [column, row] = [node % data.width, Math.floor(node / data.width)];
      const beside = (east: number, south: number): Ground => {
        const other = terrain.nodeAt(column + east, row + south);
        return other === undefined ? "void" : terrain.ground(other);
      };
      pen.translate((column - 0.5) * UNIT, (row - 0.5) * UNIT);
      paint(pen, { node, column, row, beside });
      pen.setTransform(base);
    }
  }

  function floor(pen: Pen, cell: Cell): void {
    const room = rooms[cell.node] ?? NO_ROOM;
    const flooring = room === NO_ROOM ? sill : (FLOORINGS[(room - 1) % FLOORINGS.length] ?? slate);
    flooring(pen, cell);
    // Whatever the floor is made of, its cells can be counted.
    fill(pen, "M0 0H64V2H2V64H0Z", faded(INK, 0.2));
    shade(pen, cell);
  }

  return {
    sketch: cellSketch(terrain, data, { floor: FLOOR.slate, wall: WALL.top }),
    paint(pen, box) {
      const nodes = cellsIn(terrain, box);
      const floors = nodes.filter((node) => terrain.ground(node) === "floor");
      const walls = nodes.filter((node) => terrain.ground(node) === "wall");
      each(pen, [...floors, ...walls], foundation);
      const named = floors.filter((node) => surfaceLookAt(terrain, node));
      each(pen, floors, floor);
      paintSurfaces(pen, terrain, named);
      each(pen, named, shade);
      paintRelief(pen, terrain, floors);
      each(pen, walls, wall);
      each(pen, walls, rims);
    },
  };
}

function slate(pen: Pen, { node }: Cell): void {
  block(pen, 0, 0, LAP, LAP, lighter(FLOOR.slate, grain(node) * 0.06));
  fill(pen, "M2 2H64V4H4V64H2Z", faded(PAPER, 0.08));
  if (grain(node + 0.5) < 0.08) stroke(pen, "M44 62l4-9 8-3 6-8", faded(INK, 0.14), 1.5);
}

function marble(pen: Pen, { node, column, row }: Cell): void {
  block(pen, 0, 0, LAP, LAP, darker(FLOOR.marble, ((column + row) % 2) * 0.1));
  const vein = grain(node) < 0.5 ? "M10 46q12-4 18-16t22-14" : "M14 14q14 6 18 18t18 18";
  stroke(pen, vein, faded(PAPER, 0.07), 2);
}

function planks(pen: Pen, { node, column, row }: Cell): void {
  const isAcross = (column + row) % 2 === 0;
  for (const offset of [0, 16, 32, 48]) {
    const colour = darker(FLOOR.wood, grain(node + offset / UNIT) * 0.11);
    if (isAcross) block(pen, 0, offset, LAP, 18, colour);
    else block(pen, offset, 0, 18, LAP, colour);
  }
  stroke(pen, isAcross ? "M1 16H63M1 32H63M1 48H63" : "M16 1V63M32 1V63M48 1V63", faded(INK, 0.09), 1.5);
}

function carpet(pen: Pen): void {
  block(pen, 0, 0, LAP, LAP, FLOOR.carpet);
  stroke(pen, "M33 15 51 33 33 51 15 33Z", faded(PAPER, 0.07), 3);
  fill(pen, "M33 28l5 5-5 5-5-5Z", faded(PAPER, 0.08));
}

function sill(pen: Pen): void {
  block(pen, 0, 0, LAP, LAP, FLOOR.sill);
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
  const rim = (towards: Ground, x: number, y: number, across: number, down: number): void => {
    if (towards !== "wall") block(pen, x, y, across, down, towards === "floor" ? WALL.rim : WALL.edge);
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
