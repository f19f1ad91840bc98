/**
 * Grows a dungeon from a room in the middle: each new room lies in a straight line from an earlier one, and that line
 * is kept free. So the rooms can always be joined.
 */
import { pickFrom, rollBetween } from "../../engine/world/chance.ts";
import {
  type Area,
  checkGrid,
  checkWhole,
  type FloorPlan,
  fits,
  type GridOptions,
  nodesIn,
  withWalls,
} from "./floor-plan.ts";
import { joinRooms } from "./join-rooms.ts";

/** The least and the most. */
type Range = readonly [number, number];

interface DungeonOptions extends Partial<GridOptions> {
  /** The cells of floor along a room's side. */
  readonly roomSize?: Range;
  /** The cells between a room and the one that it is placed by. At 1, they share a wall. */
  readonly gap?: Range;
}

/** A room that has failed this often to get a neighbour is taken to have no space round it. */
const TRIES = 40;

/** Connected rooms that fill the grid. The first is in the middle, and later ones tend to lie further out. */
export function roomsAndCorridors(random: () => number, options: DungeonOptions = {}): FloorPlan {
  const { width = 40, height = 28, directions = 4, loops = 3, roomSize = [3, 7], gap = [1, 6] } = options;
  const grid = { width, height, directions, loops };
  checkGrid(random, grid);
  checkRange("roomSize", roomSize);
  checkRange("gap", gap);
  if (roomSize[0] + 2 > Math.min(width, height))
    throw new RangeError(
      `The smallest room takes ${roomSize[0] + 2} cells each way with its walls, and the grid is ${width}x${height}. Lower "roomSize", or enlarge the grid.`,
    );
  return joinRooms(random, placeRooms(random, grid, roomSize, gap), grid);
}

function checkRange(name: string, range: Range): void {
  if (!Array.isArray(range) || range.length !== 2)
    throw new RangeError(`"${name}" must be [least, most], but is ${JSON.stringify(range)}.`);
  checkWhole(`The least of "${name}"`, range[0], 1);
  checkWhole(`The most of "${name}"`, range[1], range[0]);
}

function placeRooms(random: () => number, grid: GridOptions, [least, most]: Range, gap: Range): Area[] {
  const roll = (from: number, to: number): number => rollBetween(from, to, random);
  const size = (): Size => ({
    width: roll(least, Math.min(most, grid.width - 2)),
    height: roll(least, Math.min(most, grid.height - 2)),
  });
  const isFloor = new Uint8Array(grid.width * grid.height);
  const isFree = (area: Area): boolean => nodesIn(area, grid.width).every((node) => !isFloor[node]);
  const take = (area: Area): void => {
    for (const node of nodesIn(area, grid.width)) isFloor[node] = 1;
  };

  const { width, height } = size();
  const first = {
    x: Math.floor((grid.width - width) / 2),
    y: Math.floor((grid.height - height) / 2),
    width,
    height,
  };
  const rooms: Area[] = [first];
  take(first);
  for (const parent of rooms) {
    for (let failures = 0; failures < TRIES; ) {
      const { room, line, margin } = beside(parent, size(), roll(...gap), random);
      if (fits(room, grid) && isFree(withWalls(room)) && isFree(margin)) {
        rooms.push(room);
        take(room);
        take(line);
      } else failures++;
    }
  }
  return rooms;
}

type Size = Pick<Area, "width" | "height">;

interface Neighbour {
  readonly room: Area;
  readonly line: Area;
  /** The line, with the cells on both sides of it. */
  readonly margin: Area;
}

function beside(parent: Area, size: Size, gap: number, random: () => number): Neighbour {
  if (pickFrom([true, false], random)) return eastOrWest(parent, size, gap, random);
  const { room, line, margin } = eastOrWest(
    transposed(parent),
    transposed({ x: 0, y: 0, ...size }),
    gap,
    random,
  );
  return { room: transposed(room), line: transposed(line), margin: transposed(margin) };
}

function eastOrWest(parent: Area, { width, height }: Size, gap: number, random: () => number): Neighbour {
  const row = parent.y + rollBetween(0, parent.height - 1, random);
  const isEast = pickFrom([true, false], random);
  const x = isEast ? parent.x + parent.width : parent.x - gap;
  return {
    room: { x: isEast ? x + gap : x - width, y: row - rollBetween(0, height - 1, random), width, height },
    line: { x, y: row, width: gap, height: 1 },
    margin: { x, y: row - 1, width: gap, height: 3 },
  };
}

function transposed({ x, y, width, height }: Area): Area {
  return { x: y, y: x, width: height, height: width };
}
